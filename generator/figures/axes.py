"""Where points go in a plot, and the axes around them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..clustering.trace import Floats
from ..examples.solved import Dataset
from ..formatting import typed
from .scene import Node, node, path, shared, text, unit

WIDTH = 400
# Text keeps its size on screen while a plot shrinks. These are its sizes on a phone, where it
# takes the most room.
LETTER = 8.6
LINE = 15.0
# Room between the outermost point and the edge, for a center's ring or a name.
PADDING = 28
LEAST_HEIGHT, MOST_HEIGHT = 150, 330
LINE_HEIGHT = 112
# On a line, points rest on the axis and centers hover this far above it.
LANE = 64

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Axes:
    data: Dataset
    box: Box  # the area inside the axes
    height: float
    middle: Floats  # of the drawn columns, in the clustered space
    zoom: float  # units of the drawing for each unit of that space, the same on both axes
    artwork: Node

    @property
    def is_line(self) -> bool:
        return len(self.data.axes) == 1

    @property
    def inner_height(self) -> float:
        return self.box[3] - self.box[1]

    def place(self, points: Floats) -> Floats:
        """Return (n, 2) places in the drawing for (n, d) points."""
        left, top, right, bottom = self.box
        places = np.zeros((len(points), 2))
        places[:, : len(self.middle)] = (points[:, self.data.axes] - self.middle) * self.zoom
        places *= (1, -1)
        places += ((left + right) / 2, bottom if self.is_line else (top + bottom) / 2)
        return places

    def place_centers(self, centers: Floats) -> Floats:
        places = self.place(centers)
        places[:, 1] -= LANE if self.is_line else 0
        return places


def fit(
    data: Dataset,
    others: Iterable[Floats] = (),
    numbered: bool = True,
    least_height: float = LEAST_HEIGHT,
) -> Axes:
    """Return axes that hold the data and these other points, such as centers."""
    drawn = [points[:, data.axes] for points in (data.space, *others) if len(points)]
    low = np.min([points.min(axis=0) for points in drawn], axis=0)
    high = np.max([points.max(axis=0) for points in drawn], axis=0)
    middle, span = (low + high) / 2, high - low
    if not span.any():
        span = np.full(len(span), max(float(np.abs(middle).max()), 1.0))
    titles = [shorten(data.columns[axis], 40) for axis in data.axes] if data.columns else []

    def ticks(axis: int, length: float, zoom: float) -> list[tuple[float, str]]:
        """Return the offset from the middle and the label of each tick, in the author's units."""
        mean, spread = (0.0, 1.0)
        if data.scale is not None:
            mean, spread = (float(values[data.axes[axis]]) for values in data.scale)
        center, per_unit = float(middle[axis]) * spread + mean, zoom / spread
        reach = (length / 2 - 8) / per_unit
        marks = round_values(center - reach, center + reach, per_unit, across=axis == 0)
        # Equal scales can stretch an axis far past its data, and ages are not negative.
        floor = 0 if low[axis] * spread + mean >= 0 else -math.inf
        return [((value - center) * per_unit, label) for value, label in marks if value >= floor]

    right = WIDTH - 2.0
    if len(span) == 1:
        box = (2.0, 2.0, right, float(LINE_HEIGHT))
        zoom = (right - 2 - 2 * PADDING) / float(span[0])
        rows = []
    else:
        top, left = (LINE + 8 if titles else 2.0), 0.0
        # The numbers on the y axis decide the margin, and the margin decides those numbers.
        for _ in range(2):
            room = np.array([right - left, MOST_HEIGHT]) - 2 * PADDING
            zoom = float(1 / (span / room).max())
            height = max(least_height, float(span[1]) * zoom + 2 * PADDING)
            rows = ticks(1, height, zoom)
            box = (left, top, right, top + height)
            left = 13 + LETTER * max((len(label) for _, label in rows), default=0)
    columns = ticks(0, box[2] - box[0], zoom) if numbered else []
    height = box[3] + LINE + (16 if len(span) == 1 else 8) + (LINE + 4 if titles else 0)
    return Axes(
        data,
        box,
        height,
        middle,
        zoom,
        _artwork(box, height, columns, rows, titles, len(span) == 1),
    )


def _artwork(
    box: Box,
    height: float,
    columns: list[tuple[float, str]],
    rows: list[tuple[float, str]],
    titles: list[str],
    is_line: bool,
) -> Node:
    left, top, right, bottom = box
    xs = [((left + right) / 2 + offset, label) for offset, label in columns]
    ys = [((top + bottom) / 2 - offset, label) for offset, label in rows]
    grid = [f"M{unit(x)} {unit(bottom)}V{unit(bottom + 9 if is_line else top)}" for x, _ in xs]
    grid += [f"M{unit(left)} {unit(y)}H{unit(right)}" for y, _ in ys]
    corners = (
        [(left, bottom), (right, bottom)]
        if is_line
        else [(left, top), (left, bottom), (right, bottom)]
    )
    below = bottom + (20 if is_line else 12)
    labels = [
        text(label, x, below, "tick")
        for x, label in xs
        if len(label) * LETTER / 2 <= min(x, WIDTH - x)
    ]
    labels += [text(label, left - 6, y, "tick end") for y, label in ys]
    labels += [text(f"{title} →", right, height - 9, "tick end") for title in titles[:1]]
    labels += [text(f"↑ {title}", 0, 9, "tick start") for title in titles[1:]]
    return shared(
        node("path", d="".join(grid), class_="axis" if is_line else "grid"),
        node("path", d=path(corners), class_="axis"),
        *labels,
    )


def round_values(low: float, high: float, zoom: float, across: bool) -> list[tuple[float, str]]:
    """Return round numbers from `low` to `high`, far enough apart to be read at this zoom."""
    least = 44 / zoom
    power = math.floor(math.log10(least))
    for step in (
        factor * 10.0**exponent for exponent in (power, power + 1) for factor in (1, 2, 5)
    ):
        values = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        marks = [(value, _tick(value, step)) for value in values]
        widest = max((len(label) for _, label in marks), default=0) * LETTER + 14
        if step >= least and (not across or step * zoom >= widest):
            break
    return marks


def _tick(value: float, step: float) -> str:
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if value and 10_000 <= step * 10 >= size and step < size * 1000:
            return typed(value / size) + letter
    return typed(value)


def shorten(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"
