from .panel import Chart


class Cells(Chart): ...
