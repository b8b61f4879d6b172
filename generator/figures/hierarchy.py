"""Merges, replayed beside a growing dendrogram."""

from collections import Counter

import numpy as np

from ..clustering.distance import distances
from ..clustering.trace import Floats
from ..examples.solved import Hierarchy
from ..formatting import count, number
from .axes import LETTER, LINE, WIDTH, fit, round_values, shorten
from .captions import MOST_LISTED
from .centers import STYLED_CLUSTERS
from .dots import Dots, arrange, name_layer, named_on_plot, point_names, remarks
from .film import Film, Still, selection
from .scene import Frame, Node, node, path, picture, shared, text, unit
from .steps import Step

MEASURES = {
    "single": "the distance between their nearest points",
    "complete": "the distance between their farthest points",
    "average": "the average distance between their points",
    "ward": "Ward's distance, which grows with the squared error that a merge adds",
}
LINES = {
    "single": "Each line joins the nearest points of two clusters that have merged.",
    "complete": "The line joins the farthest points of the two clusters that have just merged.",
    "average": "The lines are the distances that the latest merge averages.",
    "ward": "The line joins the means of the two clusters that have just merged.",
}
MOST_LINES = 40
TIE = "Another pair is just as near; the one with the earlier point goes first."


def _members(example: Hierarchy) -> list[list[int]]:
    """Return the points of every cluster that ever exists, in the dendrogram's order."""
    members = [[at] for at in range(len(example.data.points))]
    for a, b, _, _ in example.merges:
        members.append(members[a] + members[b])
    return members


def hierarchy_steps(example: Hierarchy) -> list[Step]:
    size, names, members = len(example.data.points), point_names(example.data), _members(example)

    def called(cluster: int) -> str:
        points = sorted(members[cluster])
        if names is None or len(points) > MOST_LISTED:
            return f"a cluster of {len(points)}" if len(points) > 1 else "a single point"
        listed = ", ".join(shorten(names[at], 30) for at in points)
        return f"{{{listed}}}" if len(points) > 1 else listed

    rule = f"The nearest two merge next, by {MEASURES[example.linkage]}."
    steps = [Step("The points", f"{count(size, 'point')}, each a cluster of its own. {rule}")]
    for done, (a, b, height, _) in enumerate(example.merges, 1):
        left = (
            "One cluster holds them all."
            if done == size - 1
            else f"{size - done} clusters are left."
        )
        joined = f"At height {number(height)}, {called(a)} joins {called(b)}."
        said = [joined, TIE, left] if done - 1 in example.tied else [joined, left]
        steps.append(Step(f"Merge {done}", " ".join(said)))
    return steps


def hierarchy_film(example: Hierarchy) -> Film:
    axes, members = fit(example.data), _members(example)
    dots = arrange(axes, None)
    links = (
        node(
            "path",
            d="".join(
                _line(ends, axes.is_line)
                for ends in _measured(example, dots, members[a], members[b])
            ),
            part="link",
        )
        for a, b, _, _ in example.merges
    )
    names, _ = name_layer(axes, dots, np.empty((0, 2)))
    layers = (
        axes.artwork,
        node("g", *links, class_=f"merges {example.linkage}"),
        dots.layer("dots"),
        names,
    )
    plot = picture(*layers, size=(WIDTH, axes.height), label="Plot of the points", kind="plot")
    plots = (plot, _dendrogram(example, members, max(axes.height, 240)))
    frames = _frames(example, members)
    # The last merges decide the clusters, so paper shows more of them.
    shown = sorted(len(frames) - 1 - index for index in selection(len(frames), 4))
    return Film(
        kind="pair named" if named_on_plot(example.data) else "pair",
        plots=plots,
        steps=tuple(hierarchy_steps(example)),
        frames=tuple(frames),
        stills={index: Still(plots, frames[index]) for index in shown},
        remarks=(_about_lines(example), *remarks(example.data)),
    )


def _about_lines(example: Hierarchy) -> str:
    sizes = [1] * len(example.data.points) + [size for *_, size in example.merges]
    most = max(sizes[a] * sizes[b] for a, b, _, _ in example.merges)
    if example.linkage == "average" and most > MOST_LINES:
        return f"{LINES['average']} At most {MOST_LINES} of them are drawn."
    return LINES[example.linkage]


def _measured(example: Hierarchy, dots: Dots, ones: list[int], others: list[int]) -> list[Floats]:
    """Return the two ends of each line that the linkage measures between two clusters."""
    if example.linkage == "ward":
        return [np.array([dots.places[ones].mean(axis=0), dots.places[others].mean(axis=0)])]
    space = example.data.space
    apart = distances(space[ones], space[others], example.distance)
    if example.linkage == "average":
        pairs = np.linspace(0, apart.size - 1, min(apart.size, MOST_LINES)).round().tolist()
    else:
        pairs = [apart.argmin() if example.linkage == "single" else apart.argmax()]
    ends = (divmod(int(pair), len(others)) for pair in pairs)
    return [dots.places[[ones[one], others[other]]] for one, other in ends]


def _line(ends: Floats, arched: bool) -> str:
    (x0, y0), (x1, y1) = ends
    if not arched:
        return path([(x0, y0), (x1, y1)])
    top = y0 - min(abs(x1 - x0) * 0.7, 120)
    return f"{path([(x0, y0)])}Q{unit((x0 + x1) / 2)} {unit(top)} {unit(x1)} {unit(y1)}"


def _frames(example: Hierarchy, members: list[list[int]]) -> list[Frame]:
    """A merged cluster takes the least used color, and of those the color of its larger part."""
    size = len(example.data.points)
    colors = np.zeros(size, dtype=int)
    in_use = Counter(dict.fromkeys(range(1, STYLED_CLUSTERS + 1), 0))
    firsts = [points[0] for points in members[size:]]
    frames: list[Frame] = [{"dots.data-c": 0, "link.data-c": 0, "branch.data-c": 0}]
    for done, (a, b, _, _) in enumerate(example.merges, 1):
        parts = [
            int(colors[members[part][0]]) for part in sorted((a, b), key=lambda c: -len(members[c]))
        ]
        in_use.subtract(filter(None, parts))
        rarest = min(in_use, key=in_use.__getitem__)
        color = parts[0] if parts[0] and in_use[parts[0]] == in_use[rarest] else rarest
        in_use[color] += 1
        colors[members[size + done - 1]] = color
        merges = (*colors[firsts[:done]].tolist(), *[0] * (size - 1 - done))
        # Under single linkage the lines add up to a tree. Under the others they would be a tangle.
        latest = (*[0] * (done - 1), *merges[done - 1 :])
        links = merges if example.linkage == "single" else latest
        frames.append(
            {"dots.data-c": tuple(colors.tolist()), "link.data-c": links, "branch.data-c": merges}
        )
    return frames


def _dendrogram(example: Hierarchy, members: list[list[int]], height: float) -> Node:
    order = members[-1]
    names = [shorten(name, 10) for name in point_names(example.data) or ()]
    longest = LETTER * max(map(len, names), default=0)
    pitch = (WIDTH - 50) / len(order)
    upright, labeled = longest + 4 <= pitch, bool(names) and pitch >= LINE * 0.9
    bottom = height - (4 if not labeled else LINE + 8 if upright else longest + 8)
    tallest = max((merge[2] for merge in example.merges), default=0) or 1
    zoom = (bottom - 36) / tallest
    ticks = round_values(0, tallest, zoom, across=False)
    left = 10 + LETTER * max(len(label) for _, label in ticks)
    places = {
        at: (left + (WIDTH - left) * (rank + 0.5) / len(order), bottom)
        for rank, at in enumerate(order)
    }
    artwork = [
        text(f"Height of each merge, {example.linkage} linkage", 0, 11, "heading start"),
        node(
            "path",
            d="".join(f"M{unit(left)} {unit(bottom - at * zoom)}H{WIDTH}" for at, _ in ticks),
            class_="grid",
        ),
        *(text(label, left - 6, bottom - at * zoom, "tick end") for at, label in ticks),
    ]
    for at, (x, _) in places.items() if labeled else ():
        turn = f"translate({unit(x)} {unit(bottom + 6)})rotate(-90)"
        sideways = node("text", names[at], transform=turn, class_="name end")
        artwork.append(text(names[at], x, bottom + 13, "name") if upright else sideways)
    branches = []
    for a, b, level, _ in example.merges:
        (xa, ya), (xb, yb), y = places[a], places[b], bottom - level * zoom
        places[len(places)] = ((xa + xb) / 2, y)
        branches.append(node("path", d=path([(xa, ya), (xa, y), (xb, y), (xb, yb)]), part="branch"))
    layers = (shared(*artwork), node("g", *branches, class_="merges"))
    return picture(*layers, size=(WIDTH, height), label="Dendrogram", kind="plot")
