"""The elbow and the silhouette over k, and the clusters for the k that the reader picks."""

from collections.abc import Sequence

import numpy as np

from ..examples.solved import ChooseK, Run, Silhouettes
from ..formatting import count, number
from .axes import WIDTH, fit
from .centers import center_layer, center_styles
from .charts import TOP, chart, value_axis
from .dots import arrange, name_layer, remarks
from .film import Film, Still
from .scene import UNSEEN, Frame, Node, node, path, picture, shared, text, translate, unit
from .steps import Row, Step, Table, cells

# A silhouette plot has at most this many bars; each then stands for several points.
MOST_BARS = 120
BOTTOM = 150.0


def choose_k_steps(example: ChooseK) -> list[Step]:
    steps = []
    for k, (run, found) in enumerate(zip(example.runs, example.silhouettes, strict=True), 1):
        said = f"The cost is {number(run.trace.final.cost)}"
        before = example.runs[k - 2].trace.final.cost if k > 1 else 0
        if run.trace.final.cost < before:
            said += f", down from {number(before)} with {count(k - 1, 'cluster')}"
        if found is None:
            said += ". The silhouette is not defined here."
        else:
            best = ", the highest of all" if k == example.best_k else ""
            said += f". The mean silhouette is {number(found.mean)}{best}."
        steps.append(Step(f"k = {k}", said))
    return steps


def choose_k_table(example: ChooseK) -> Table:
    rows = (
        Row(
            cells(
                str(run.trace.k),
                number(run.trace.final.cost),
                number(found.mean) if found else "none",
            )
        )
        for run, found in zip(example.runs, example.silhouettes, strict=True)
    )
    return Table("Cost and silhouette", cells("k", "Cost", "Mean silhouette"), tuple(rows))


def sampling(example: ChooseK) -> list[str]:
    size = len(example.runs[0].data.points)
    measured = min((len(found.points) for found in example.silhouettes if found), default=size)
    said = f"The silhouette is measured on a sample of {measured:,} of the {count(size, 'point')}."
    return [said] if measured < size else []


def choose_k_film(example: ChooseK) -> Film:
    runs, data = example.runs, example.runs[0].data
    axes = fit(data)
    dots = arrange(axes, [run.trace.final.labels for run in runs])
    centers = np.concatenate([axes.place_centers(run.trace.final.centers) for run in runs])
    names, taken = name_layer(axes, dots, centers)
    layers = (
        axes.artwork,
        dots.layer("dots"),
        names,
        center_layer(len(runs), "center", dots.is_few),
    )
    clusters = picture(
        *layers, size=(WIDTH, axes.height), label="Plot of the clusters", kind="plot"
    )
    profile = _Profile(example, max(axes.height, 220))
    # A scale that hugged the values would make a peak of mere noise.
    costs = [run.trace.final.cost for run in runs]
    charts = {"elbow": _curve("elbow", "Cost: look for the elbow", costs, reach=[0])}
    if example.best_k is not None:
        means = [found.mean if found else None for found in example.silhouettes]
        charts["peak"] = _curve("peak", "Mean silhouette: look for the peak", means, reach=[0, 1])
    frames: list[Frame] = []
    for at, (run, found) in enumerate(zip(runs, example.silhouettes, strict=True)):
        styles = center_styles(axes, run.trace.final.centers, taken)
        frames.append(
            {
                "dots.data-c": dots.clusters(run.trace.final.labels),
                "center.style": (*styles, *[UNSEEN] * (len(runs) - len(styles))),
                **profile.frame(run, found),
                **{f"{part}.style": cursors[at] for part, (_, cursors) in charts.items()},
            }
        )
    plots, best = (clusters, profile.scene), (example.best_k or 1) - 1
    shown = sorted(range(len(runs)), key=lambda at: abs(at - best))[:4]
    return Film(
        kind="pair choose",
        plots=plots,
        steps=tuple(choose_k_steps(example)),
        frames=tuple(frames),
        stills={at: Still(plots, frames[at]) for at in sorted(shown)},
        charts=tuple(scene for scene, _ in charts.values()),
        opening=best,
        remarks=(*remarks(data), *sampling(example)),
    )


def _curve(
    part: str, title: str, values: Sequence[float | None], reach: Sequence[float]
) -> tuple[Node, list[str]]:
    """Return a chart over k whose columns can be picked, and its cursor's style for each k."""
    known = {at: value for at, value in enumerate(values) if value is not None}
    left, ys, axis = value_axis(list(known.values()), BOTTOM, reach)
    width = (WIDTH - left) / len(values)
    xs = (left + width * (np.arange(len(values)) + 0.5)).tolist()
    places = {at: (xs[at], y) for at, y in zip(known, ys.tolist(), strict=True)}
    every = int(np.ceil(26 / width))
    artwork = shared(
        *axis,
        node("path", d=path(places.values()), class_="curve"),
        *(node("circle", cx=x, cy=y, r=3.5, class_="other") for x, y in places.values()),
        *(text(str(at + 1), x, BOTTOM + 22, "tick") for at, x in enumerate(xs) if at % every == 0),
        text("k", left - 8, BOTTOM + 22, "tick end"),
    )
    columns = (
        node("rect", x=x - width / 2, y=TOP - 10, width=width, height=BOTTOM + 6, data_step=at)
        for at, x in enumerate(xs)
    )
    cursor = node("circle", r=6.5, class_="now", part=part)
    label = f"{title}. " + ", ".join(
        f"k = {at + 1}: {number(value)}" for at, value in known.items()
    )
    scene = chart(
        title,
        node("g", *columns, class_="columns"),
        artwork,
        cursor,
        height=BOTTOM + 34,
        label=label,
    )
    return scene, [translate(*places[at]) if at in places else UNSEEN for at in range(len(values))]


class _Profile:
    """The silhouette plot: a bar for each point, by cluster, longest first."""

    def __init__(self, example: ChooseK, height: float) -> None:
        self._most = len(example.runs)
        least = min(
            (float(found.values.min()) for found in example.silhouettes if found), default=0
        )
        self._low, self._bottom = min(0.0, float(np.floor(least * 4) / 4)), height - 24
        ticks = [value for value in (-1, -0.5, 0, 0.5, 1) if value >= self._low]
        grid = "".join(f"M{unit(self._x(value))} 26V{unit(self._bottom)}" for value in ticks)
        self.scene = picture(
            shared(
                text("Silhouette of each point", 14, 11, "heading start"),
                node("path", d=grid, class_="grid"),
                *(
                    text(number(value), self._x(value), self._bottom + 13, "tick")
                    for value in ticks
                ),
            ),
            *(node("path", class_="bars", data_c=at + 1, part="bars") for at in range(self._most)),
            node("path", class_="mean", part="mean"),
            text("", WIDTH - 14, 11, "tick end", part="average"),
            size=(WIDTH, height),
            label="Silhouette plot",
            kind="plot",
        )

    def _x(self, value: float) -> float:
        return 20 + (WIDTH - 34) * (value - self._low) / (1 - self._low)

    def frame(self, run: Run, found: Silhouettes | None) -> Frame:
        if found is None:
            return {"bars.d": "", "mean.d": "", "average.text": "not defined"}
        labels, y, bars = run.trace.final.labels[found.points], 30.0, [""] * self._most
        gap = min(5.0, 60 / run.trace.k)
        thickness = (self._bottom - y - gap * run.trace.k) / len(labels)
        for cluster in np.unique(labels).tolist():
            values = np.sort(found.values[labels == cluster])[::-1]
            bars[cluster] = f"M{unit(self._x(0))} {unit(y)}"
            for bar in np.array_split(
                values, min(len(values), -(-MOST_BARS * len(values) // len(labels)))
            ):
                y += thickness * len(bar)
                bars[cluster] += f"H{round(self._x(bar.mean()))}V{unit(y)}"
            bars[cluster] += f"H{unit(self._x(0))}z"
            y += gap
        line = f"M{unit(self._x(found.mean))} 24V{unit(self._bottom)}"
        return {"bars.d": tuple(bars), "mean.d": line, "average.text": f"mean {number(found.mean)}"}
