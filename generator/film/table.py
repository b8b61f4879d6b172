from .panel import Chart


class Table(Chart): ...
