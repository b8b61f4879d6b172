"""The small charts beside a plot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..clustering.trace import Floats
from ..formatting import number
from .axes import LETTER, WIDTH
from .scene import UNSEEN, Frame, Node, drawn_to, node, path, picture, shared, text, translate, unit

TOP = 36.0


def chart(title: str, *children: Node, height: float, label: str = "") -> Node:
    heading = text(title, 0, 11, "heading start")
    return picture(heading, *children, size=(WIDTH, height), label=label or title, kind="chart")


def spread(values: Sequence[float], first: float, last: float) -> Floats:
    """Return values laid out from `first`, for the least, to `last`, for the greatest."""
    low, high = min(values), max(values)
    shares = (np.array(values) - low) / (high - low) if high > low else np.full(len(values), 0.5)
    return np.asarray(first + shares * (last - first))


def value_axis(
    values: Sequence[float], bottom: float, reach: Sequence[float] = ()
) -> tuple[float, Floats, list[Node]]:
    """Return where the area starts, each value's height, and rules at both ends of the scale.

    The scale spans the values, and those in `reach`.
    """
    spanned = [*values, *reach]
    ys = spread(spanned, bottom, TOP)
    ends = {number(spanned[at]): float(ys[at]) for at in (int(ys.argmax()), int(ys.argmin()))}
    left = min(14 + LETTER * 1.15 * max(map(len, ends)), WIDTH / 2)
    rules = "".join(f"M{unit(left)} {unit(y)}H{WIDTH}" for y in ends.values())
    labels = [text(words, left - 8, y, "tick end") for words, y in ends.items()]
    return left, ys[: len(values)], [node("path", d=rules, class_="grid"), *labels]


@dataclass(frozen=True, eq=False)
class CostChart:
    """The cost after each assign and each update, drawn as far as the replay has come."""

    scene: Node
    costs: Sequence[float]
    places: Floats

    def frame(self, reached: int) -> Frame:
        """`reached` counts the costs that are known by now."""
        places = self.places[: max(reached, 1)]
        length = float(np.hypot(*np.diff(places, axis=0).T).sum())
        return {
            "curve.stroke-dasharray": drawn_to(length),
            "now.style": translate(*places[-1]) + ("" if reached else UNSEEN),
            "cost.text": number(self.costs[reached - 1]) if reached else "",
        }


def cost_chart(name: str, costs: Sequence[float]) -> CostChart:
    bottom = 128 if max(costs) > min(costs) else TOP
    left, ys, axis = value_axis(costs, bottom)
    places = np.column_stack([np.linspace(left + 10, WIDTH - 10, len(costs)), ys])
    line = shared(node("path", d=path(places.tolist())))
    scene = chart(
        f"Cost ({name.lower()})",
        text("", WIDTH, 11, "heading reading end", part="cost"),
        shared(*axis),
        node("g", line, class_="curve ahead"),
        node("g", line, class_="curve", part="curve"),
        node("circle", r=5.5, class_="now", part="now"),
        height=bottom + 12,
        label=f"The cost at each step, from {number(costs[0])} to {number(costs[-1])}",
    )
    return CostChart(scene, costs, places)


def restart_chart(costs: Sequence[float], best: int) -> Node:
    left, ys, axis = value_axis(costs, 92)
    xs = np.linspace(left + 12, WIDTH - 12, len(costs))
    radius = float(np.clip(120 / len(costs), 1.5, 5.5))
    marks = (
        node(
            "circle",
            node("title", f"Restart {at + 1}: {number(cost)}"),
            cx=xs[at],
            cy=ys[at],
            r=5.5 if at == best else radius,
            class_="now" if at == best else "other",
        )
        for at, cost in enumerate(costs)
    )
    label = f"The final cost of each restart: {', '.join(map(number, costs))}"
    return chart("Final cost of each restart", shared(*axis, *marks), height=104, label=label)
