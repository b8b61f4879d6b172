"""Seeded problems that are pleasant to work by hand."""

from random import Random
from string import ascii_uppercase

import numpy as np

from ..clustering import draws
from ..clustering.distance import distances
from ..clustering.lloyd import run
from ..clustering.trace import Rules, Start, Trace
from .limits import MAX_PRACTICE, check
from .solved import Dataset, Run
from .spec import Spec

MAX_CLUSTERS = 4
# The nearest center is nearer than the next by this much, so that rounding cannot mislead.
MARGIN = 0.2


def problems(spec: Spec, variant: int | None) -> tuple[Run, ...]:
    """Return `spec.variants` different problems, with the one numbered `variant` first."""
    k = spec.k or 2
    n = spec.n or 2 * k + 2
    check(spec.at("n"), n, "points to work by hand", MAX_PRACTICE, "ask for fewer")
    if not 2 <= k <= MAX_CLUSTERS:
        raise spec.at("k").error(f"an exercise cannot have k = {k}", f"use 2 to {MAX_CLUSTERS}")
    if n <= k:
        raise spec.at("n").error(f"{n} points are too few for {k} clusters", f"use {k + 1} or more")
    first = variant or 1
    found: dict[int, Run] = {}
    for number in sorted({*range(1, spec.variants + 1), first}):
        random = Random(f"{spec.seed}/{number}")
        taken = {problem.data.points.tobytes() for problem in found.values()}
        trace = _candidate(random, n, k, spec)
        while not _is_pleasant(trace) or trace.points.tobytes() in taken:
            trace = _candidate(random, n, k, spec)
        axes = tuple(range(min(spec.dimensions, 2)))
        found[number] = Run(
            Dataset(trace.points, trace.points, axes, (*ascii_uppercase[:n],)), trace
        )
    return (found.pop(first), *found.values())[: spec.variants]


def _candidate(random: Random, n: int, k: int, spec: Spec) -> Trace:
    """Return a run on different points with small whole coordinates, named from left to right."""
    d = spec.dimensions
    side = max(20, 4 * n) if d == 1 else 9
    cells = np.sort(draws.sample(random, side**d, n))
    points = np.column_stack(np.unravel_index(cells, (side,) * d)).astype(np.float64) + 1
    picks = sorted(draws.sample(random, n, k).tolist())
    [trace] = run(points, [Start("given", points[picks], tuple(picks))], Rules(spec.distance))
    return trace


def _is_pleasant(trace: Trace) -> bool:
    """In three or four rounds a point changes cluster, and the work is still short."""
    if trace.stopped != "converged" or len(trace.rounds) not in (3, 4):
        return False
    for index, step in enumerate(trace.rounds):
        apart = np.sort(distances(trace.points, trace.centers_before(index), trace.rules.distance))
        if (apart[:, 1] - apart[:, 0]).min() < MARGIN or len(set(step.labels)) < trace.k:
            return False
    return True
