"""From an example's settings and points to its runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from random import Random
from typing import cast

import numpy as np

from ..clustering.distance import slack_of
from ..clustering.restarts import best_run
from ..clustering.scaling import z_scores
from ..clustering.starts import drawn, from_labels
from ..clustering.trace import Floats, Start, StartMethod
from ..errors import Problems, suggest
from ..formatting import count
from ..progress import progress
from .inline import LARGEST, Entry, clean_name, is_number
from .limits import MAX_K, MAX_MEDOID_WORK, MAX_RUNS, MAX_WORK, check
from .solved import Dataset, Run
from .spec import METHODS, Spec

# From this many points, or this much work in one round of every run, there is a progress bar.
_MANY_POINTS = 100_000
_MUCH_WORK = 10_000_000


@dataclass(frozen=True, eq=False)
class Plan:
    """A run that has been checked, and not yet computed."""

    spec: Spec
    data: Dataset
    k: int
    start: Start | None = None  # None when it is drawn at random

    @property
    def work(self) -> int:
        """About how many steps one round of all its restarts takes."""
        return self.data.space.size * self.k * self.spec.restarts


def plan(spec: Spec, data: Dataset) -> Plan:
    start = _given_start(spec, data)
    k = len(start.centers) if start else spec.k
    if k is None:
        raise spec.location.error(
            "the number of clusters is missing", 'add "k", or the centers in "start"'
        )
    if spec.k not in (None, k):
        raise spec.at("k").error(
            f'"k" is {spec.k}, but the start has {count(k, "center")}', 'remove "k"'
        )
    if start and spec.restarts > 1:
        raise spec.at("restarts").error(
            "restarts from a given start would all be the same", 'use "start: k-means++" and "k"'
        )
    if spec.center == "medoid":
        n, d = data.space.shape
        what = f"points for medoids in {count(d, 'column')}"
        check(spec.at("center"), n, what, isqrt(MAX_MEDOID_WORK // d), 'use "center: closest"')
    if (different := distinct(data.space, k)) < k:
        raise spec.at("k", "max_k", "start", "labels").error(
            f"{k} clusters asked, {count(different, 'distinct point')}",
            "ask for fewer, or add points (they must differ within 14 digits of the largest)",
        )
    return Plan(spec, data, k, start)


def distinct(points: Floats, enough: int) -> int:
    """Return how many points can be told apart, counting no further than `enough`."""
    grain = 4 * slack_of(points) or 1
    seen: set[bytes] = set()
    for first in range(0, len(points), 1024):
        seen.update(map(bytes, np.rint(points[first : first + 1024] / grain) + 0.0))
        if len(seen) >= enough:
            return enough
    return len(seen)


def check_work(plans: Sequence[Plan], more_runs: int = 0) -> None:
    """Refuse plans that would take too long, with so many more runs of each."""
    location = plans[0].spec.at("choices", "restarts", "k", "max_k", "start")
    runs = sum(each.spec.restarts + more_runs for each in plans)
    check(location, runs, "runs", MAX_RUNS, "ask for fewer restarts or choices")
    work = sum(each.work * each.spec.max_rounds * (1 + more_runs) for each in plans)
    what = "steps (points × columns × k × runs × max_rounds)"
    check(location, work, what, MAX_WORK, 'lower one of them, such as "max_rounds"')


def compute(plans: Sequence[Plan]) -> list[Run]:
    check_work(plans)
    is_long = sum(each.work for each in plans) >= _MUCH_WORK
    is_long |= len(plans[0].data.points) >= _MANY_POINTS
    total = sum(each.spec.restarts * each.spec.max_rounds for each in plans)
    runs = []
    with progress(f"Clustering {plans[0].spec.location}", total, shown=is_long) as advance:
        for each in plans:
            trace, best, costs = best_run(each.data.space, _starts(each), each.spec.rules, advance)
            tries = costs if len(costs) > 1 else ()
            runs.append(Run(each.data, trace, restart_costs=tries, best_restart=best))
    return runs


def _starts(plan: Plan) -> Iterator[Start]:
    spec = plan.spec
    random = Random(str(spec.seed))
    for _ in range(spec.restarts):
        method = cast(StartMethod, spec.start)
        yield plan.start or drawn(plan.data.space, plan.k, method, spec.rules, random)


def _given_start(spec: Spec, data: Dataset) -> Start | None:
    if spec.labels:
        return _labeled_start(spec, data)
    if isinstance(spec.start, str):
        return None
    check(spec.at("start"), len(spec.start), "centers", MAX_K, "give fewer")
    problems = Problems()
    centers, picks = [], []
    for entry in spec.start:
        with problems.collect():
            if (pick := _named_point(entry, data)) is not None:
                picks.append(pick)
            centers.append(_place(entry, data) if pick is None else data.points[pick])
    problems.raise_any()
    places = np.array(centers) if data.scale is None else z_scores(np.array(centers), data.points)
    if np.abs(places).max() > LARGEST:
        raise spec.at("start").error("a center is too far from the points", "move it nearer")
    return Start("given", places, tuple(picks) if len(picks) == len(centers) else ())


def _named_point(entry: Entry, data: Dataset) -> int | None:
    name, names = clean_name(entry.cells[0]), data.names or ()
    is_coordinate = is_number(name) and (data.points.shape[1] == 1 or name not in names)
    if len(entry.cells) > 1 or is_coordinate:
        return None
    if names.count(name) > 1:
        raise entry.location.error(f'several points are named "{name}"', "give its coordinates")
    if name not in names:
        otherwise = f"give names of points, coordinates, or one of {', '.join(METHODS)}"
        advice = suggest(name, [*names[:1000], *METHODS], otherwise)
        raise entry.location.error(f'there is no point or way to start named "{name}"', advice)
    return names.index(name)


def _place(entry: Entry, data: Dataset) -> Floats:
    place, d = np.array(entry.numbers()), data.points.shape[1]
    if len(place) != d:
        example = ", ".join(f"[{', '.join([digit] * min(d, 5))}]" for digit in "14")
        raise entry.location.error(
            f"a center has {count(len(place), 'coordinate')}, and the points have {d}",
            f'write as in "start: [{example if d > 1 else "1, 4"}]"',
        )
    return place


def _labeled_start(spec: Spec, data: Dataset) -> Start:
    location = spec.at("labels")
    if "start" in spec.lines:
        raise location.error('"start" and "labels" each give the start', "keep one of them")
    words = [entry.word for entry in spec.labels]
    if len(words) != len(data.points):
        raise location.error(
            f"there are {count(len(words), 'label')} for {count(len(data.points), 'point')}",
            "give one for each point",
        )
    if any(entry.name for entry in spec.labels):
        by_name = dict(zip((entry.name for entry in spec.labels), words, strict=True))
        if set(by_name) != set(data.names or ()):
            raise location.error("the labels do not name the points", "write as in [1, 1, 2, 2]")
        words = [by_name[name] for name in data.names or ()]
    groups = list(dict.fromkeys(words))
    check(location, len(groups), "clusters", MAX_K, "use fewer")
    if all(map(str.isdecimal, groups)):
        groups.sort(key=float)
    order = {group: index for index, group in enumerate(groups)}
    return from_labels(data.space, np.array([order[word] for word in words], np.uint8), spec.rules)
