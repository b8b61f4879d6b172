"""Seeded problems that are pleasant to work by hand."""

from random import Random
from string import ascii_uppercase

import numpy as np

from ..clustering import draws
from ..clustering.distance import distances
from ..clustering.lloyd import run
from ..clustering.trace import Floats, Rules, Start, Trace
from .limits import MAX_PRACTICE, check
from .solved import Dataset, Run
from .spec import Spec

MAX_CLUSTERS = 4
# The nearest center is nearer than the next by this much, so that rounding cannot mislead.
MARGIN = 0.2


def problems(spec: Spec, variant: int | None) -> tuple[Run, ...]:
    """Return `spec.variants` different problems, for the site, or the one of a `variant`."""
    k = spec.k or 2
    n = spec.n or 2 * k + 2
    check(spec.at("n"), n, "points to work by hand", MAX_PRACTICE, "ask for fewer")
    if not 2 <= k <= MAX_CLUSTERS:
        raise spec.at("k").error(f"an exercise cannot have k = {k}", f"use 2 to {MAX_CLUSTERS}")
    if n <= k:
        raise spec.at("n").error(f"{n} points are too few for {k} clusters", f"use {k + 1} or more")
    side = max(20, 4 * n) if spec.dimensions == 1 else 9
    # A worksheet's problem has a coordinate that none of the site's can have, whatever the seed.
    grid, least_reach, stream = (side + 1, side + 1, "/sheet") if variant else (side, 0, "")
    numbers = [*range(1, min(variant, spec.variants + 1)), variant] if variant else []
    found: dict[bytes, Trace] = {}
    for number in numbers or range(1, spec.variants + 1):
        random = Random(f"{spec.seed}/{number}{stream}")
        while True:
            points = _points(random, n, grid, spec.dimensions)
            picks = sorted(draws.sample(random, n, k).tolist())
            if points.max() < least_reach or points.tobytes() in found:
                continue
            start = Start("given", points[picks], tuple(picks))
            [trace] = run(points, [start], Rules(spec.distance))
            if _is_pleasant(trace):
                found[points.tobytes()] = trace
                break
    axes, names = tuple(range(min(spec.dimensions, 2))), (*ascii_uppercase[:n],)
    runs = [Run(Dataset(each.points, each.points, axes, names), each) for each in found.values()]
    return tuple(runs[-1:] if variant else runs)


def _points(random: Random, n: int, side: int, d: int) -> Floats:
    """Return different points with coordinates from 1 to `side`, from left to right."""
    cells = np.sort(draws.sample(random, side**d, n))
    return np.column_stack(np.unravel_index(cells, (side,) * d)).astype(np.float64) + 1


def _is_pleasant(trace: Trace) -> bool:
    """In three or four rounds a point changes cluster, and the work is still short."""
    if trace.stopped != "converged" or len(trace.rounds) not in (3, 4):
        return False
    for index, step in enumerate(trace.rounds):
        apart = np.sort(distances(trace.points, trace.centers_before(index), trace.rules.distance))
        if (apart[:, 1] - apart[:, 0]).min() < MARGIN or len(set(step.labels)) < trace.k:
            return False
    return True
