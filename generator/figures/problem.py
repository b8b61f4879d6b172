"""An example as a problem on paper: what is given, and nothing of how it goes on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..clustering.trace import Floats, Rules
from ..examples.limits import MAX_PRACTICE
from ..examples.solved import ChooseK, Dataset, Example, Exercise, Hierarchy, Painting, Run
from ..formatting import count, listing, point, typed
from .arithmetic import Arithmetic
from .axes import WIDTH, fit
from .captions import CENTER_RULES
from .centers import center_layer, center_styles
from .dots import arrange, name_layer, named_on_plot, remarks
from .film import Still
from .scene import Frame, picture

TIE_RULE = "A tie goes to the earlier center."
POINT_TIE_RULE = "If several points are equally good, take the one that is listed first."
# A blank worksheet has a multiple of this many rounds, so that it does not tell when to stop.
BLANK_ROUNDS = 4


@dataclass(frozen=True)
class Sheet:
    """What is given, and the shape of the tables to fill in."""

    statement: str
    plot: Still
    remarks: Sequence[str] = ()
    points: tuple[str, ...] = ()  # the rows of each table
    k: int = 0
    rounds: int = 0  # the number of tables


def sheets(example: Example, *, with_start: bool) -> list[Sheet]:
    """Return the problem that an example solves, or one for each run that it compares."""
    match example:
        case Hierarchy():
            statement = (
                f"Merge the two nearest clusters of {_the_points(example.data)} until one is left. "
                f"Use {example.distance.title()} distance and {example.linkage} linkage."
            )
            return [_of_points(statement, example.data)]
        case ChooseK():
            data, most = example.runs[0].data, len(example.runs)
            return [_of_points(f"Cluster {_the_points(data)} for k = 1 to {most}.", data)]
        case Painting():
            from .painting import original

            width, height = example.size
            colors = count(example.run.trace.k, "color")
            statement = f"Repaint this picture of {width} × {height} pixels in {colors}."
            return [Sheet(statement, Still((original(example),), {}))]
    runs = example.problems[:1] if isinstance(example, Exercise) else example.views[0].runs
    found = [sheet(run) if with_start else _without_start(run) for run in runs]
    return [
        replace(each, statement=f"{run.label}: {each.statement}") if run.label else each
        for run, each in zip(runs, found, strict=True)
    ]


def sheet(run: Run) -> Sheet:
    """Return a run as a problem, with blank tables if it is small enough to do by hand."""
    trace, sums = run.trace, Arithmetic(run)
    is_small = len(trace.points) <= MAX_PRACTICE
    points = tuple(map(sums.located, range(len(trace.points)))) if is_small else ()
    which = listing(points) if is_small else _the_points(run.data)
    distance, rule = trace.rules.distance.title(), CENTER_RULES[trace.rules.center]
    point_tie = f" {POINT_TIE_RULE}" if trace.rules.center_is_point else ""
    if trace.k == 1:
        statement = f"One cluster holds {which}. Find {rule}, by {distance} distance.{point_tie}"
        return replace(_of_points(statement, run.data), k=1)
    starts = listing(f"c{at + 1} = {sums.center(-1, at)}" for at in range(trace.k))
    statement = (
        f"Cluster {which}, starting from {starts}. Use {distance} "
        f"distance, and move each center to {rule}.{point_tie} {TIE_RULE} "
        "Stop after the first round in which no center moves"
    )
    most = trace.rules.max_rounds
    statement += "." if most == Rules.max_rounds else f", or after {count(most, 'round')}."
    rounds = -(-len(trace.rounds) // BLANK_ROUNDS) * BLANK_ROUNDS if is_small else 0
    plot = _plot(run.data, trace.start.centers)
    return Sheet(statement, plot, remarks(run.data), points, trace.k, min(rounds, most))


def _without_start(run: Run) -> Sheet:
    statement = f"Split {_the_points(run.data)} into {count(run.trace.k, 'cluster')}."
    return _of_points(statement, run.data)


def _of_points(statement: str, data: Dataset) -> Sheet:
    return Sheet(statement, _plot(data, data.space[:0]), remarks(data))


def _the_points(data: Dataset) -> str:
    if len(data.points) > MAX_PRACTICE:
        return f"these {count(len(data.points), 'point')}"
    places = (point(map(typed, each)) for each in data.points)
    if data.names is None:
        return listing(places)
    return listing(f"{name} {place}" for name, place in zip(data.names, places, strict=True))


def _plot(data: Dataset, start: Floats) -> Still:
    names_are_numbers = len(data.axes) == 1 and data.names is None and named_on_plot(data)
    axes = fit(data, [start], not names_are_numbers)
    dots = arrange(axes, [np.zeros(len(data.points), np.uint8)])
    names, taken = name_layer(axes, dots, axes.place_centers(start))
    centers = center_layer(len(start), "center", hollow=True)
    label = f"Plot of {count(len(data.points), 'point')}"
    if len(start):
        label += f" and {count(len(start), 'center')}"
    layers = (axes.artwork, dots.layer("dots"), names, centers)
    scene = picture(*layers, size=(WIDTH, axes.height), label=label, kind="plot")
    frame: Frame = {"dots.data-c": 0, "center.style": tuple(center_styles(axes, start, taken))}
    return Still((scene,), frame)
