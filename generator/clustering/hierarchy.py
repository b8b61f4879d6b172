"""Agglomerative clustering: merge the two nearest clusters until one is left."""

from typing import Literal

import numpy as np

from .distance import distances, first_least, slack_of
from .trace import Distance, Floats

Linkage = Literal["single", "complete", "average", "ward"]
Merge = tuple[int, int, float, int]  # a, b, height and size, numbered as SciPy does


def merges(
    points: Floats, linkage: Linkage, distance: Distance
) -> tuple[tuple[Merge, ...], frozenset[int]]:
    """Return the merges in order, and which of them won a tie. Merge i makes the cluster n + i.

    A tie goes to the pair that holds the earliest point.
    """
    n = len(points)
    slack = slack_of(points)
    power = 2 if linkage == "ward" else 1
    apart = distances(points, points, distance)
    np.fill_diagonal(apart, np.inf)
    names, sizes = list(range(n)), np.ones(n)
    found, tied = [], set()
    for name in range(n, 2 * n - 1):
        a, b = divmod(first_least(apart.ravel(), slack), n)
        if np.count_nonzero(apart <= apart[a, b] + slack) > 2:  # each pair is there twice
            tied.add(name - n)
        first, second = sorted((names[a], names[b]))
        found.append((first, second, float(apart[a, b]), int(sizes[a] + sizes[b])))
        others = np.flatnonzero(np.isfinite(apart[a] + apart[b]))
        to_a, to_b = apart[a, others] ** power, apart[b, others] ** power
        of_a, of_b, of_pair, of_gap = _weights(linkage, sizes[a], sizes[b], sizes[others])
        # The update of Lance and Williams.
        joined = of_a * to_a + of_b * to_b + of_pair * apart[a, b] ** power
        joined += of_gap * np.abs(to_a - to_b)
        apart[a, others] = apart[others, a] = joined ** (1 / power)
        apart[b, :] = apart[:, b] = np.inf
        names[a] = name
        sizes[a] += sizes[b]
    return tuple(found), frozenset(tied)


def _weights(linkage: Linkage, a: float, b: float, others: Floats) -> tuple[float | Floats, ...]:
    """Return the four weights of the update, from the sizes of the clusters."""
    match linkage:
        case "single":
            return 0.5, 0.5, 0, -0.5
        case "complete":
            return 0.5, 0.5, 0, 0.5
        case "average":
            return a / (a + b), b / (a + b), 0, 0
        case "ward":
            total = a + b + others
            return (a + others) / total, (b + others) / total, -others / total, 0
