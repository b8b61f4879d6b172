"""Centers: each a large copy of its group's symbol, with its name and the trail that led there."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, Self

import numpy as np

from ..data.points import Floats
from ..formatting import count
from .axes import Axes, Box
from .labels import RING, find_room, square
from .mark import Ground, Mark
from .points import STYLED_GROUPS
from .scene import UNSEEN, Each, Node, drawn_to, node, path, shared, translate

# Past this many centers, their names would hide the plot.
MOST_NAMED = 16


@dataclass(frozen=True, eq=False)
class Centers(Mark):
    layer: ClassVar[int] = 2
    xy: Floats
    key: Hashable = None
    is_rough: bool = False  # in whole units, with its names on one side: far fewer bytes

    def extent(self) -> Floats:
        return self.xy

    def description(self) -> str:
        return count(len(self.xy), "center") if len(self.xy) else ""

    @classmethod
    def drawn(cls, marks: Sequence[Self], ground: Ground) -> Sequence[Node]:
        most = max(len(mark.xy) for mark in marks)
        symbols = tuple(_symbol(at, is_named=most <= MOST_NAMED) for at in range(most))
        # One that is not there yet waits where it will first be.
        firsts = [next(mark.xy[at] for mark in marks if len(mark.xy) > at) for at in range(most)]
        waiting = [translate(*ground.axes.place_centers(xy).tolist()) + UNSEEN for xy in firsts]
        # A hollow center lets the point under it show. In a crowd only a solid one stands out.
        kind = "centers hollow" if ground.has_few_points else "centers"
        layers: dict[tuple[bytes, int, bool], tuple[Node, list[Box]]] = {}
        steps = []
        for mark, taken in zip(marks, ground.taken, strict=True):
            if (key := (mark.xy.tobytes(), len(taken), mark.is_rough)) not in layers:
                styles, boxes = _styles(mark, ground.axes, taken, most <= MOST_NAMED)
                each = Each((*styles, *waiting[len(styles) :]))
                layers[key] = Node("g", {"class": kind, "style": each}, symbols), boxes
            steps.append(layers[key][0])
            taken += layers[key][1]
        return steps


def _symbol(index: int, is_named: bool) -> Node:
    name = [node("text", f"c{index + 1}")] if is_named else []
    use = node("use", href=f"#symbol:{index % STYLED_GROUPS + 1}")
    return node("g", use, *name, data_c=index + 1)


def _styles(
    centers: Centers, axes: Axes, taken: Sequence[Box], are_named: bool
) -> tuple[list[str], list[Box]]:
    """Return CSS that puts each center in its place and its name clear, and the room they take."""
    exact = axes.place_centers(centers.xy)
    places = (exact.round() if centers.is_rough else exact).tolist()
    if centers.is_rough or not are_named:
        return [translate(*place) for place in places], []
    boxes = [square(place, RING * 0.7) for place in places]
    styles = []
    for at, place in enumerate(places):
        offset, box = find_room(f"c{at + 1}", place, RING, [*taken, *boxes], axes.box[3])
        boxes.append(box)
        styles.append(f"{translate(*place)};--label:{offset}")
    return styles, boxes


@dataclass(frozen=True, eq=False)
class Trails(Mark):
    """The way of each center up to this step. The whole way is written once, and revealed."""

    layer: ClassVar[int] = 0
    xy: Floats
    key: Hashable = None

    @classmethod
    def drawn(cls, marks: Sequence[Self], ground: Ground) -> Sequence[Node]:
        most = max(len(mark.xy) for mark in marks)
        whole = [at for at, mark in enumerate(marks) if len(mark.xy) == most]
        stops = ground.axes.place_centers(np.array([marks[at].xy for at in whole]))
        routes = (path(place for place, _ in groupby(way)) for way in stops.swapaxes(0, 1).tolist())
        trails = tuple(
            node("g", shared(node("path", d=route)), data_c=number)
            for number, route in enumerate(routes, 1)
        )
        lengths = np.zeros((len(marks), most))
        lengths[whole[1:]] = np.linalg.norm(np.diff(stops, axis=0), axis=2)
        dashes = (Each(tuple(map(drawn_to, row))) for row in lengths.cumsum(axis=0).tolist())
        return [Node("g", {"class": "trails", "stroke-dasharray": it}, trails) for it in dashes]
