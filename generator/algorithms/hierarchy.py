"""Agglomerative clustering: merge the two nearest clusters until one is left.

It is written on the public names alone, as an author's algorithm would be.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import Ask, Data, Plain, Plot, Refusal, Result, Step, algorithm, number

Floats = NDArray[np.float64]
Linkage = Literal["single", "complete", "average", "ward"]
Distance = Literal["euclidean", "manhattan"]

MAX_POINTS = 300
MOST_LISTED = 4  # points, in the name of a cluster
MOST_NAMED = 30
MOST_LINES = 40
COLORS = 10
# Rounding can part two distances that are equal on paper by about this share of the numbers.
ROUNDING = 4 * np.finfo(np.float64).eps

MEASURES = {
    "single": "The nearest two merge next, by the distance between their nearest points.",
    "complete": "The nearest two merge next, by the distance between their farthest points.",
    "average": "The nearest two merge next, by the average distance between their points.",
    "ward": "The nearest two merge next, by Ward's distance, which grows with the squared error "
    "that a merge adds.",
}
LINES = {
    "single": "Each line joins the nearest points of two clusters that have merged.",
    "complete": "The line joins the farthest points of the two clusters that have just merged.",
    "average": "The lines are the distances that the latest merge averages.",
    "ward": "The line joins the means of the two clusters that have just merged.",
}
TIE = "Another pair is just as near; the one with the earlier point goes first."


class Merge(NamedTuple):
    """Clusters are numbered as SciPy does: the points first, then one for each merge."""

    a: int
    b: int
    height: float
    size: int
    won_a_tie: bool


@algorithm(clusters=True)
def hierarchy(
    data: Data, linkage: Linkage = "average", distance: Distance = "euclidean"
) -> Generator[Step, None, Result]:
    """Merge the two nearest clusters until one is left, beside a growing dendrogram."""
    n = len(data.points)
    _check(n, linkage, distance)
    apart = distances(data.points, distance)
    found = list(merges(apart, linkage, ROUNDING * np.abs(data.points).max()))
    members = [[at] for at in range(n)]  # of every cluster that ever exists
    for merge in found:
        members.append(members[merge.a] + members[merge.b])
    links = [_measured(data, apart, linkage, members[a], members[b]) for a, b, *_ in found]
    tree_links, branches = np.array([each[0] for each in links]), _branches(found, members[-1])
    leaves = [data.names[at] if data.are_named and n <= MOST_NAMED else "" for at in members[-1]]

    def panels(done: int, colors: NDArray[np.intp]) -> tuple[Plot, Plot]:
        of_merges = colors[[points[0] for points in members[n : n + done]]]
        plot = Plot(data)
        if linkage == "single":  # its lines add up to a tree, where others would be a tangle
            plot.line(tree_links[:done], of_merges)
        elif done:
            plot.line(links[done - 1], of_merges[-1], faded=linkage == "average", key=done)
        alt = f"Dendrogram with {done} of its {n - 1} merges"
        tree = Plot(x=leaves, labels=("", f"Height of each merge, {linkage} linkage"), alt=alt)
        return plot.points(data.points, colors), tree.line(branches[:done], of_merges)

    def called(cluster: int) -> str:
        points = sorted(members[cluster])
        if not data.are_named or len(points) > MOST_LISTED:
            return f"a cluster of {len(points)}" if len(points) > 1 else "a single point"
        names = ", ".join(data.names[at][:30] for at in points)
        return f"{{{names}}}" if len(points) > 1 else names

    caption = f"{n} points, each a cluster of its own. {MEASURES[linkage]}"
    yield Step(Plain(caption), *panels(0, np.full(n, -1)), title="The points", values={"n": n})
    for done, (merge, colors) in enumerate(zip(found, _colors(found, members), strict=True), 1):
        said = [
            f"At height {number(merge.height)}, {called(merge.a)} joins {called(merge.b)}.",
            *([TIE] if merge.won_a_tie else []),
            f"{n - done} clusters are left." if done < n - 1 else "One cluster holds them all.",
        ]
        yield Step(
            Plain(" ".join(said)),
            *panels(done, colors),
            title=f"Merge {done}",
            values={"merges": done, f"merge{done}": {"height": merge.height, "size": merge.size}},
            ask=Ask("At what height do the next two clusters merge?", merge.height),
        )
    remarks = [LINES[linkage]]
    if any(len(each) == MOST_LINES for each in links):
        remarks.append(f"At most {MOST_LINES} of them are drawn.")
    return Result(
        remarks=remarks,
        stills=[0, *range(max(1, n - 3), n)],  # the last merges decide the clusters
        statement=Plain(
            f"Merge the two nearest clusters of {_listed(data)} until one is left. "
            f"Use {distance.title()} distance and {linkage} linkage."
        ),
        json={"points": data.original, "merges": [merge[:4] for merge in found]},
    )


def _check(n: int, linkage: Linkage, distance: Distance) -> None:
    sources = ("points", "data", "n")
    if n > MAX_POINTS:
        what = f"{n:,} points for a hierarchy are past the limit of {MAX_POINTS}"
        raise Refusal(what, "use a sample", *sources)
    if n < 2:
        raise Refusal("one point has nothing to merge with", "add more", *sources)
    if linkage == "ward" and distance != "euclidean":
        fix = 'choose another "linkage" or "distance"'
        raise Refusal("Ward's linkage needs Euclidean distance", fix, "linkage")


def distances(points: Floats, distance: Distance) -> Floats:
    """Return the distance of each point to each other. One that is 0 on paper is exactly 0."""
    gaps = (np.abs(column[:, None] - column) for column in points.T)
    apart = np.sqrt(sum(gap * gap for gap in gaps)) if distance == "euclidean" else sum(gaps)
    return np.where(apart > ROUNDING * np.abs(points).max(), apart, 0.0)


def merges(apart: Floats, linkage: Linkage, slack: float) -> Iterator[Merge]:
    """Yield the merges. Distances within `slack` tie, and the earliest point then wins."""
    apart, n = apart.copy(), len(apart)
    power = 2 if linkage == "ward" else 1
    np.fill_diagonal(apart, np.inf)
    names, sizes = list(range(n)), np.ones(n)
    for name in range(n, 2 * n - 1):
        nearest = np.flatnonzero(apart <= apart.min() * (1 + ROUNDING) + slack)
        a, b = divmod(int(nearest[0]), n)
        first, second = sorted((names[a], names[b]))
        size = int(sizes[a] + sizes[b])
        is_tie = len(nearest) > 2  # each pair is there twice
        yield Merge(first, second, float(apart[a, b]), size, is_tie)
        others = np.flatnonzero(np.isfinite(apart[a] + apart[b]))
        to_a, to_b = apart[a, others] ** power, apart[b, others] ** power
        of_a, of_b, of_pair, of_gap = _weights(linkage, sizes[a], sizes[b], sizes[others])
        # The update of Lance and Williams.
        joined = of_a * to_a + of_b * to_b + of_pair * apart[a, b] ** power
        joined += of_gap * np.abs(to_a - to_b)
        apart[a, others] = apart[others, a] = joined ** (1 / power)
        apart[b, :] = apart[:, b] = np.inf
        names[a], sizes[a] = name, size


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


def _measured(
    data: Data, apart: Floats, linkage: Linkage, ones: list[int], others: list[int]
) -> Floats:
    """Return the two ends of each line that the linkage measures between two clusters."""
    if linkage == "ward":
        return np.array([[data.points[ones].mean(axis=0), data.points[others].mean(axis=0)]])
    between = apart[np.ix_(ones, others)]
    if linkage == "average":
        pairs = np.linspace(0, between.size - 1, min(between.size, MOST_LINES)).round().tolist()
    else:
        pairs = [between.argmin() if linkage == "single" else between.argmax()]
    ends = (divmod(int(pair), len(others)) for pair in pairs)
    return np.array([data.points[[ones[one], others[other]]] for one, other in ends])


def _branches(found: list[Merge], order: list[int]) -> Floats:
    """Return the four corners of each merge in the dendrogram."""
    tops = {point: (float(place), 0.0) for place, point in enumerate(order)}
    corners = []
    for a, b, height, *_ in found:
        corners.append([tops[a], (tops[a][0], height), (tops[b][0], height), tops[b]])
        tops[len(tops)] = ((tops[a][0] + tops[b][0]) / 2, height)
    return np.array(corners)


def _colors(found: list[Merge], members: list[list[int]]) -> Iterator[NDArray[np.intp]]:
    """Yield the points' colors after each merge. It takes the least used, or its larger part's."""
    colors = np.full(len(found) + 1, -1)
    in_use = Counter(dict.fromkeys(range(COLORS), 0))
    for a, b, *_ in found:
        larger, smaller = sorted((members[a], members[b]), key=len, reverse=True)
        parts = [int(colors[larger[0]]), int(colors[smaller[0]])]
        in_use.subtract(color for color in parts if color >= 0)
        rarest = min(in_use, key=in_use.__getitem__)
        color = parts[0] if parts[0] >= 0 and in_use[parts[0]] == in_use[rarest] else rarest
        in_use[color] += 1
        colors[larger + smaller] = color
        yield colors.copy()


def _listed(data: Data) -> str:
    if len(data.points) > 12:
        return f"these {len(data.points)} points"
    places = (", ".join(f"{each:.15g}" for each in row) for row in data.original.tolist())
    pairs = zip(data.names, places, strict=True)
    *rest, last = (name if name == place else f"{name} ({place})" for name, place in pairs)
    return f"{', '.join(rest)} and {last}"
