"""Says what just happened."""

from collections import defaultdict
from math import isclose

import numpy as np

from ..clustering.distance import distances, nearest
from ..clustering.starts import chances
from ..clustering.trace import Trace
from ..formatting import count, listing, number, point, typed
from .arithmetic import Arithmetic
from .axes import shorten
from .dots import MOST_WORKED
from .moments import Moment

# A caption lists up to this many things, and counts them past that.
MOST_LISTED = 4

CENTER_RULES = {
    "mean": "the mean of its points",
    "median": "the median of its points",
    "medoid": "the medoid of its points",
    "closest": "the point closest to its mean",
}


def caption(sums: Arithmetic, moment: Moment) -> str:
    trace = sums.trace
    if moment.kind == "points":
        goal = "summed up by one center" if trace.k == 1 else f"split into {trace.k} clusters"
        return f"{count(len(trace.points), 'point')}, to be {goal}."
    if trace.k == 1:
        rule = CENTER_RULES[trace.rules.center].replace("its", "the")
        cost = verdict(trace, None, sums.cost_word)
        return f"The center is {rule}: {_where(sums, 0, 0)}. {cost}"
    tell = {"pick": _pick, "start": _start, "assign": _assign, "update": _update, "stop": _stop}
    return " ".join(filter(None, tell[moment.kind](sums, moment.index)))


def _name(sums: Arithmetic, at: int) -> str:
    return shorten(sums.names[at], 30)


def _where(sums: Arithmetic, index: int, cluster: int) -> str:
    trace, data = sums.trace, sums.run.data
    points = trace.rounds[index].center_points if index >= 0 else trace.start.picks
    if sums.names and points and (at := points[cluster]) is not None:
        return _name(sums, at)
    if len(data.points) <= MOST_WORKED and data.scale is None:
        return sums.center(index, cluster)
    return point(sums.place(index, cluster))


def _fits(trace: Trace, centers: int) -> bool:
    return centers <= MOST_LISTED and centers * trace.points.shape[1] <= 2 * MOST_LISTED


def _restarts(sums: Arithmetic) -> str:
    tries = len(sums.run.restart_costs)
    return f"This is restart {sums.run.best_restart + 1}, the best of {tries}." if tries else ""


def _pick(sums: Arithmetic, index: int) -> list[str]:
    trace = sums.trace
    at, earlier = trace.start.picks[index], trace.start.centers[:index]
    picked = f"c{index + 1} is " + (
        _where(sums, -1, index) if _fits(trace, 1) else f"point {at + 1}"
    )
    by_chance = trace.start.method == "k-means++"
    if index == 0:
        how = f"{picked}, picked at random."
    elif by_chance:
        chance = chances(trace.points, earlier, trace.rules.distance)[at]
        how = f"{picked}, which had a chance of {number(100 * chance)}%."
    else:
        gap = distances(trace.points[at : at + 1], earlier, trace.rules.distance).min()
        how = f"{picked}, the point farthest from any center, at {number(gap)}."
    more = by_chance and index + 1 < trace.k
    ahead = "The farther a point is from every center, the greater its chance to be next."
    return [_restarts(sums) if index == 0 else "", how, ahead if more else ""]


def _start(sums: Arithmetic, _: int) -> list[str]:
    trace = sums.trace
    how = {
        "given": "The centers start where they were put",
        "labels": "The groups are given, and each gets its center",
        "partition": "The points are dealt into groups at random, and each group gets its center",
        "random": "The centers start on points picked at random",
        "k-means++": "The centers start on points picked by k-means++",
        "farthest": "Each center starts on the point farthest from those before it",
    }[trace.start.method]
    if not _fits(trace, trace.k):
        return [_restarts(sums), f"{how}."]
    places = listing(_where(sums, -1, cluster) for cluster in range(trace.k))
    given = trace.start.method == "given"
    return [_restarts(sums), f"The centers start at {places}." if given else f"{how}: {places}."]


def _assign(sums: Arithmetic, index: int) -> list[str]:
    trace = sums.trace
    labels = trace.rounds[index].labels
    before = trace.rounds[index - 1].labels if index else trace.start.labels
    moved = np.flatnonzero(labels != before)
    if before is None:
        sizes = np.bincount(labels, minlength=trace.k)
        said = "Each point joins its nearest center."
        if trace.k <= MOST_LISTED:
            said += f" The clusters have {listing(f'{size:,}' for size in sizes)} points."
    elif len(moved) == 0:
        said = "No point changes cluster."
    elif sums.names and len(moved) <= MOST_LISTED:
        movers = defaultdict(list)
        for at in moved.tolist():
            movers[int(labels[at])].append(_name(sums, at))
        said = " ".join(
            f"{listing(names)} {'moves' if len(names) == 1 else 'move'} to cluster {cluster + 1}."
            for cluster, names in sorted(movers.items())
        )
    else:
        verb = "moves" if len(moved) == 1 else "move"
        said = f"{count(len(moved), 'point')} {verb} to another cluster."
    return [said, _ties(sums, index), _empty(trace, index, "is left empty", "are left empty")]


def _ties(sums: Arithmetic, index: int) -> str:
    trace = sums.trace
    if len(trace.points) > MOST_WORKED:
        return ""
    closest = nearest(trace.points, trace.centers_before(index), trace.rules.distance)
    tied = np.flatnonzero(closest.sum(axis=1) > 1)
    if len(tied) == 0:
        return ""
    names = listing(_name(sums, at) for at in tied.tolist())
    return f"For {names} it is a tie, which goes to the earlier center."


def _empty(trace: Trace, index: int, one: str, several: str) -> str:
    empty = np.flatnonzero(np.bincount(trace.rounds[index].labels, minlength=trace.k) == 0) + 1
    if len(empty) > MOST_LISTED:
        return f"{len(empty)} clusters {several}."
    if len(empty) > 1:
        return f"Clusters {listing(map(str, empty))} {several}."
    return f"Cluster {empty[0]} {one}." if len(empty) else ""


def _update(sums: Arithmetic, index: int) -> list[str]:
    trace, step = sums.trace, sums.trace.rounds[index]
    rule = CENTER_RULES[trace.rules.center]
    moved = np.flatnonzero((step.centers != trace.centers_before(index)).any(axis=1))
    empty = _empty(
        trace, index, "is empty and keeps its center", "are empty and keep their centers"
    )
    if len(moved) == 0:
        return ["No center moves." if empty else f"No center moves: each is already {rule}.", empty]
    if len(trace.points) <= MOST_WORKED and _fits(trace, len(moved)):
        places = listing(f"c{at + 1} to {_where(sums, index, at)}" for at in moved.tolist())
        said = f"Each center goes to {rule}: {places}."
    else:
        said = f"Each center goes to {rule}."
    old, new = number(step.assigned_cost), number(step.cost)
    verb = "falls" if step.cost < step.assigned_cost else "rises"
    about = "" if isclose(step.cost, step.assigned_cost) else "about "
    change = f"stays at {about}{new}" if old == new else f"{verb} from {old} to {new}"
    return [said, empty, f"The {sums.cost_word} {change}."]


def why_stopped(trace: Trace) -> str:
    rounds = count(len(trace.rounds), "round")
    return {
        "converged": f"No center moved, so the run has converged, after {rounds}.",
        "max_rounds": f"The run stops at its limit of {rounds}. It has not converged.",
        "cycle": f"After {rounds} the centers repeat: a cycle, which never converges.",
    }[trace.stopped]


def verdict(trace: Trace, optimum: float | None, word: str = "cost") -> str:
    """Return the final cost, and how it compares with the optimum where that is proven."""
    cost, rules = trace.final.cost, trace.rules
    is_kmeans = (rules.distance, rules.center, trace.stopped) == ("euclidean", "mean", "converged")
    if optimum is None or not is_kmeans:
        return f"The {word} is {number(cost)}."
    if cost <= optimum:
        return f"The {word} is {number(cost)}, the least possible."
    write = typed if number(cost) == number(optimum) else number
    return f"This is a local minimum: {write(cost)}, where {write(optimum)} is possible."


def _stop(sums: Arithmetic, _: int) -> list[str]:
    return [why_stopped(sums.trace), verdict(sums.trace, sums.run.optimum, sums.cost_word)]
