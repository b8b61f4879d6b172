from .panel import Chart


class Graph(Chart): ...
