"""The worked solution of a run, step by step."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...data.points import Data
from ...film.work import Term, Work, WorkLines, WorkRow, WorkTable, terms
from ...formatting import Real, listing, number, point
from .arithmetic import Arithmetic, Stage, added, equation, outcome, summed, total
from .captions import why_stopped
from .cost import cluster_costs
from .distance import distances, nearest
from .moments import Moment
from .starts import chances
from .trace import Rules


def cost_name(rules: Rules) -> str:
    return "Squared error" if rules.cost_is_sse else "Summed distance"


def work_of(sums: Arithmetic, moment: Moment) -> list[Work]:
    """Return a moment worked out in full, which takes a run of only a few points."""
    work = {
        "points": _points,
        "pick": _pick,
        "start": _start,
        "assign": _assign,
        "update": _update,
        "stop": _stop,
    }[moment.kind]
    return list(work(sums, moment.index))


def result(sums: Arithmetic) -> WorkTable:
    """Return the final clusters, with their centers in the author's units."""
    trace = sums.trace
    sizes = np.bincount(trace.final.labels, minlength=trace.k)
    costs = cluster_costs(trace.points, trace.final.labels, trace.final.centers, trace.rules)
    rows = []
    for cluster in range(trace.k):
        center = sums.place(len(trace.rounds) - 1, cluster)
        figures = terms(f"{sizes[cluster]:,}", *center, number(costs[cluster]))
        rows.append(WorkRow((cluster_cell(cluster), *figures)))
    head = terms("Cluster", "Points", *sums.run.data.columns, sums.cost_word.capitalize())
    return WorkTable("The final clusters and their centers", head, tuple(rows))


def needs_result(data: Data) -> bool:
    """Whether the final centers say more than the plot does."""
    return data.given_columns is not None or data.points.shape[1] > 2 or data.scale is not None


def cluster_cell(cluster: int) -> Term:
    return Term(str(cluster + 1), group=cluster)


def centers_passage(sums: Arithmetic, index: int, title: str) -> WorkLines:
    lines = (
        Term(f"c{cluster + 1} {outcome(center)}", group=cluster)
        for cluster, center in enumerate(sums.centers(index))
    )
    return WorkLines(title, tuple(lines))


def _points(sums: Arithmetic, _: int) -> Iterator[Work]:
    rows = (WorkRow(terms(name, *sums.coordinates(at)), at) for at, name in enumerate(sums.names))
    if any(row != point(sums.coordinates(at)) for at, row in enumerate(sums.names)):
        title = "Coordinates" if sums.run.data.scale is None else "Scaled coordinates"
        yield WorkTable(title, terms("Point", *sums.run.data.columns), tuple(rows))
    else:
        yield WorkLines("The points", terms(", ".join(sums.names)))
    distance = {
        "euclidean": "Euclidean: the root of the summed squares of the differences.",
        "manhattan": "Manhattan: the sum of the differences, without their signs.",
    }[sums.rules.distance]
    is_line = sums.trace.points.shape[1] == 1
    yield WorkLines("Distance", terms("d(x, c) = |x − c|" if is_line else distance))
    cost = "J is the sum of the distances from each point to its center."
    if sums.rules.cost_is_sse:
        cost = "J is the sum of the squared distances from each point to its center."
    yield WorkLines("Cost", terms(cost))


def _pick(sums: Arithmetic, index: int) -> Iterator[Work]:
    trace = sums.trace
    so_far = trace.start.centers[: index + 1]
    if index + 1 < trace.k:
        gaps = distances(trace.points, so_far, trace.rules.distance).min(axis=1)
        columns = {"Nearest center": [number(gap) for gap in gaps]}
        if trace.start.method == "k-means++":
            odds = chances(trace.points, so_far, trace.rules.distance)
            columns["Squared"] = [number(gap * gap) for gap in gaps]
            columns["Chance"] = [f"{number(100 * chance)}%" for chance in odds]
        rows = (
            WorkRow(terms(name, *(column[at] for column in columns.values())), at)
            for at, name in enumerate(sums.names)
        )
        yield WorkTable(f"Choosing c{index + 2}", terms("Point", *columns), tuple(rows))
    yield WorkLines("Centers so far", centers_passage(sums, -1, "").lines[: index + 1])


def _start(sums: Arithmetic, _: int) -> Iterator[Work]:
    if sums.trace.start.labels is not None:
        yield _clusters(sums, -1, "The starting groups")
    yield centers_passage(sums, -1, "The starting centers")


def _assign(sums: Arithmetic, index: int) -> Iterator[Work]:
    trace, centers = sums.trace, sums.centers(index - 1)
    labels = trace.rounds[index].labels.tolist()
    closest = nearest(trace.points, trace.centers_before(index), trace.rules.distance)
    rows = []
    for at, label in enumerate(labels):
        tied = closest[at].sum() > 1
        gaps = (
            Term(number(sums.distance(at, center)), ("tie" if tied else "least") if least else "")
            for center, least in zip(centers, closest[at], strict=True)
        )
        rows.append(WorkRow((Term(sums.located(at)), *gaps, cluster_cell(label)), at))
    head = terms("Point", *(f"To c{cluster + 1}" for cluster in range(trace.k)), "Cluster")
    yield WorkTable("Distances", head, tuple(rows))
    yield centers_passage(sums, index - 1, "The centers")
    # The distance worth writing out is that of a point that changes sides, and is not zero.
    before = trace.rounds[index - 1].labels.tolist() if index else labels
    shown = max(
        range(len(labels)),
        key=lambda at: (labels[at] != before[at], sums.squared(at, centers[labels[at]]) > 0),
    )
    yield WorkLines(
        "One distance in full", terms(sums.written_distance(shown, index - 1, labels[shown]))
    )
    written = added(_term(sums, at, label) for at, label in enumerate(labels))
    yield WorkLines(cost_name(sums.rules), terms(_sum("J", _assigned(sums, index), (written, ()))))


def _assigned(sums: Arithmetic, index: int) -> list[Real]:
    """Return what each point adds to the cost after a round's assign step."""
    measure = sums.squared if sums.rules.cost_is_sse else sums.distance
    centers, labels = sums.centers(index - 1), sums.trace.rounds[index].labels.tolist()
    return [measure(at, centers[label]) for at, label in enumerate(labels)]


def _term(sums: Arithmetic, at: int, cluster: int) -> str:
    distance = f"d({sums.names[at]}, c{cluster + 1})"
    return f"{distance}²" if sums.rules.cost_is_sse else distance


def _update(sums: Arithmetic, index: int) -> Iterator[Work]:
    lines = (
        Term(line, group=cluster)
        for cluster in range(sums.trace.k)
        for line in new_center(sums, index, cluster)
    )
    yield WorkLines("New centers" if sums.trace.k > 1 else "Finding it", tuple(lines))
    errors = _errors(sums, index)
    if sums.trace.k > 1 and (sums.centers(index) != sums.centers(index - 1)):
        before = Term(_sum("Before the move, J", _assigned(sums, index)))
        errors = WorkLines(errors.title, (*errors.lines, before))
    yield errors


def new_center(sums: Arithmetic, index: int, cluster: int) -> list[str]:
    name, members = f"c{cluster + 1}", sums.members(index, cluster)
    center, rule = sums.centers(index)[cluster], sums.rules.center
    if not members:
        return [f"{name} has no points and stays at {sums.center(index, cluster)}"]
    if rule in ("mean", "median") or len(members) == 1:
        write = sums.written_median if rule == "median" else sums.written_mean
        return [equation(name, [write(members)], center)]
    if rule == "medoid":
        lines = [
            _sum(
                f"Sum from {sums.names[at]}",
                [sums.distance(at, sums.points[to]) for to in members if to != at],
            )
            for at in members
        ]
        reason = "the least sum"
    else:
        mean = sums.mean(members)
        gaps = (f"{sums.names[at]} is {number(sums.distance(at, mean))}" for at in members)
        lines = [equation("Mean", [sums.written_mean(members)], mean), f"From it, {listing(gaps)}"]
        reason = "the closest"
    chosen = sums.trace.rounds[index].center_points[cluster]
    assert chosen is not None
    return [*lines, f"{name} = {sums.located(chosen)}, {reason}"]


def _sum(left: str, parts: Sequence[Real], *before: Stage) -> str:
    return equation(left, [*before, summed(parts)], [total(parts)])


def _errors(sums: Arithmetic, index: int) -> WorkLines:
    lines, totals = [], []
    squares = sums.rules.cost_is_sse
    for cluster, center in enumerate(sums.centers(index)):
        members = sums.members(index, cluster)
        parts = [(sums.squared if squares else sums.distance)(at, center) for at in members]
        numbers = []
        if len(center) == 1:
            numbers = [*sums.numbers(members), *center]
            form = "({})²" if squares else "|{}|"
            written = [form.format(*sums.differences(at, center)) for at in members]
        else:
            written = [_term(sums, at, cluster) for at in members]
        name = f"J{cluster + 1}" if sums.trace.k > 1 else "J"
        line = _sum(name, parts, (added(written), numbers)) if members else f"{name} = 0"
        lines.append(Term(line, group=cluster))
        totals.append(total(parts))
    if len(totals) > 1:
        lines.append(Term(_sum("J", totals)))
    return WorkLines(cost_name(sums.rules), tuple(lines))


def _clusters(sums: Arithmetic, index: int, title: str) -> WorkTable:
    rows = []
    for cluster in range(sums.trace.k):
        names = ", ".join(sums.names[at] for at in sums.members(index, cluster))
        rows.append(
            WorkRow((cluster_cell(cluster), *terms(names or "none", sums.center(index, cluster))))
        )
    center = "Center" if sums.run.data.scale is None else "Scaled center"
    return WorkTable(title, terms("Cluster", "Points", center), tuple(rows))


def _stop(sums: Arithmetic, index: int) -> Iterator[Work]:
    yield _clusters(sums, index, "Result")
    reason = why_stopped(sums.trace)
    if sums.trace.stopped == "converged":
        reason = (
            f"The update of round {index + 1} left every center where it was. Another round would "
            "find the same distances, and so the same clusters."
        )
    yield WorkLines("Why it stopped", terms(reason))
    yield _errors(sums, index)
