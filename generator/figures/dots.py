"""The points of a plot. Those that are always in the same cluster share one element."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from unicodedata import bidirectional

import numpy as np
from numpy.typing import NDArray

from ..clustering.draws import sample
from ..clustering.trace import Floats, Labels
from ..examples.solved import Dataset
from ..formatting import count, listing, typed
from .axes import LANE, Axes, Box, shorten
from .labels import ABOVE, BELOW, DOT, RING, find_room, is_clear, square
from .scene import EACH, Node, Value, node, path, shared

MOST_DRAWN = 5_000
MOST_WORKED = 12
MOST_NAMED = 30
MOST_SYMBOLS = 600
SCALED = (
    "Scaling turns each column into z-scores. Distances, costs and the working are then in scaled "
    "units; the axes and the final centers are in the original ones."
)


def point_names(data: Dataset) -> tuple[str, ...] | None:
    """Return what captions and tables call the points, if they are few or named."""
    if data.names is not None:
        return tuple(map(_left_to_right, data.names))
    if len(data.points) > MOST_WORKED:
        return None
    if data.points.shape[1] == 1:
        return tuple(typed(value) for value in data.points[:, 0])
    return tuple(f"P{index + 1}" for index in range(len(data.points)))


def _left_to_right(name: str) -> str:
    """Keep a name in Arabic or Hebrew from turning the coordinates after it around."""
    turns = not name.isascii() and any(bidirectional(sign) in ("R", "AL") for sign in name)
    return name + "\N{LEFT-TO-RIGHT MARK}" * turns


def named_on_plot(data: Dataset) -> bool:
    return len(data.points) <= (MOST_WORKED if data.names is None else MOST_NAMED)


def remarks(data: Dataset) -> list[str]:
    """Return what a reader must be told to read a plot of this data rightly."""
    size, dimensions = data.points.shape
    said = []
    if data.announced:
        columns = [shorten(name, 40) for name in data.announced]
        if len(columns) > MOST_NAMED:
            columns[MOST_NAMED - 1 :] = [f"{len(columns) - MOST_NAMED + 1} more"]
        said.append(f"Columns used: {listing(columns)}.")
    if dimensions > 2:
        drawn = listing(data.headings[axis] for axis in data.axes)
        said.append(
            f"Clustered in all {dimensions} columns. The plot shows only {drawn}, "
            "so what is nearest may not look nearest."
        )
    if data.scale is not None:
        said.append(SCALED)
    if size > MOST_DRAWN:
        said.append(
            f"The plot draws {MOST_DRAWN:,} of the {count(size, 'point')}; the numbers use all."
        )
    return said


@dataclass(frozen=True, eq=False)
class Dots:
    drawn: NDArray[np.intp]  # which points
    places: Floats  # where each of those is
    groups: list[list[int]]  # positions in `drawn`

    @property
    def radius(self) -> float:
        return float(np.interp(np.log10(len(self.drawn)), [1.1, 2.3, 3, 3.7], [5.5, 3.4, 2.3, 1.5]))

    @property
    def is_few(self) -> bool:
        return len(self.drawn) <= MOST_WORKED

    @property
    def most_stills(self) -> int:
        return 9 if self.is_few else 5

    @cached_property
    def marks(self) -> list[Node]:
        """A path for each group. The style sheet puts a symbol on each of its corners.

        Thousands of symbols are slow to paint and too small to tell apart, so there each point is
        a stroke of hardly any length, with a round or a square cap.
        """
        places = (self.places[group].tolist() for group in self.groups)
        if len(self.drawn) <= MOST_SYMBOLS:
            return [shared(node("path", d=path(group) + "h0", class_="dot")) for group in places]
        strokes = ("".join(path([place]) + "h.1" for place in group) for group in places)
        return [shared(node("path", d=stroke, class_="speck")) for stroke in strokes]

    def layer(self, part: str) -> Node:
        groups = (node("g", mark, part=part) for mark in self.marks)
        return node("g", *groups, class_="dots", style=f"--r:{self.radius:.2g}px")

    def clusters(self, labels: Labels | None) -> Value:
        """Return each group's cluster, counted from 1, or 0 while there are none."""
        if labels is None:
            return 0
        own = labels[self._leaders]
        if own.max() < 9:
            return EACH + (own + ord("1")).tobytes().decode()
        return tuple((own.astype(int) + 1).tolist())

    @cached_property
    def _leaders(self) -> NDArray[np.intp]:
        return self.drawn[[group[0] for group in self.groups]]


def arrange(axes: Axes, history: Sequence[Labels] | None) -> Dots:
    """Group the points by their labels in all these steps. Without any, each stands alone."""
    size = len(axes.data.space)
    drawn = np.arange(size)
    if size > MOST_DRAWN:
        drawn = np.sort(sample(Random(0), size, MOST_DRAWN))
    places = axes.place(axes.data.space[drawn])
    if axes.is_line:
        places[:, 1] -= _piles(places[:, 0])
    if history is None or size <= MOST_WORKED:
        return Dots(drawn, places, [[index] for index in range(len(drawn))])
    groups: dict[bytes, list[int]] = defaultdict(list)
    for index, labels in enumerate(np.column_stack([labels[drawn] for labels in history])):
        groups[labels.tobytes()].append(index)
    return Dots(drawn, places, [groups[labels] for labels in sorted(groups)])


def _piles(xs: Floats) -> Floats:
    """Return heights that pile up the points of a line where they would hide each other."""
    seen: Counter[int] = Counter()
    levels = []
    for column in (xs // 5).astype(int).tolist():
        levels.append(seen[column])
        seen[column] += 1
    return np.array(levels, dtype=np.float64) * min(11.0, (LANE - RING - 6) / (max(levels) or 1))


def name_layer(axes: Axes, dots: Dots, centers: Floats) -> tuple[Node, list[Box]]:
    """Return the points' names, clear of these places of centers, and the room that is taken."""
    names = point_names(axes.data) if named_on_plot(axes.data) else None
    if names is None:
        return node("g"), []
    places = dots.places.tolist()
    taken = [square(place, DOT) for place in places]
    rings = [square(place, RING * 0.7) for place in np.unique(centers.round(), axis=0).tolist()]
    # On a line, points without names of their own are the axis's numbers, and stand under it.
    under = axes.is_line and axes.data.names is None
    floor = axes.height if under else axes.box[3]
    walls = [] if axes.is_line else [(0.0, 0.0, axes.box[0], floor)]
    labels = []
    for name, (x, y) in zip(names, places, strict=True):
        ringed = len(centers) and np.hypot(*(centers - (x, y)).T).min() < DOT
        around = ((0, 1), (0, -1), *BELOW[1:5]) if under else ABOVE
        gap = RING + 2 if ringed else DOT + 3
        # A long name must keep well away from other points, or it would seem to be theirs.
        others = [square(place, 2 * DOT) for place in places if place != [x, y]]
        for words in dict.fromkeys(
            shorten(name, most) for most in ((14,) if under else (14, 7, 3))
        ):
            busy = [*taken, *rings, *walls, *(others if len(words) > 3 and not under else [])]
            offset, box = find_room(words, (x, y), gap, busy, floor, around)
            if is_clear(box, [*others, *busy[len(places) :]]):
                break
        # A center passes, but a name on a name is never readable.
        if is_clear(box, taken[len(places) :]):
            taken.append(box)
            labels.append(node("text", words, x=x, y=y, class_="name", style=f"translate:{offset}"))
    return node("g", shared(*labels), class_="names"), [*taken, *walls]
