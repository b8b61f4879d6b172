"""The film of one run."""

from collections.abc import Sequence

import numpy as np

from ..clustering.trace import Floats, Labels, Rules
from ..examples.solved import Run
from ..formatting import count
from .arithmetic import Arithmetic
from .axes import LEAST_HEIGHT, Axes, fit
from .captions import CENTER_RULES
from .centers import STYLED_CLUSTERS
from .charts import cost_chart, restart_chart
from .dots import arrange, named_on_plot, remarks
from .film import Film, Still, selection
from .moments import Moment, moments
from .run_plot import RunPlot
from .scene import Node, node
from .worked import cost_name, needs_result, result, step

CODE_LINES = {"points": 0, "pick": 1, "start": 1, "assign": 2, "update": 3, "stop": 4}


def axes_for(
    run: Run,
    beside: Sequence[Run] = (),
    more: Floats | None = None,
    least_height: float = LEAST_HEIGHT,
) -> Axes:
    """Return axes that hold every center of this run, and of those beside it on the same points."""
    data = run.data
    traces = [
        run.trace,
        *(other.trace for other in beside if np.array_equal(other.data.space, data.space)),
    ]
    centers = [trace.centers_before(at) for trace in traces for at in range(len(trace.rounds) + 1)]
    names_are_numbers = len(data.axes) == 1 and data.names is None and named_on_plot(data)
    return fit(
        data, centers if more is None else [*centers, more], not names_are_numbers, least_height
    )


def describe(run: Run) -> str:
    return f"Plot of {count(len(run.data.points), 'point')} and {count(run.trace.k, 'center')}"


def history(timeline: Sequence[Moment]) -> list[Labels]:
    return [
        moment.labels
        for moment in timeline
        if moment.labels is not None and moment.kind != "assign"
    ]


def highlights(timeline: Sequence[Moment], most: int) -> list[int]:
    """Return the steps to draw on paper: the start and the first round whole, and some after."""
    if len(timeline) <= most:
        return list(range(len(timeline)))
    kinds = [moment.kind for moment in timeline]
    assign = kinds.index("assign")
    early = sorted({0, 1, assign - 1, assign})
    later = selection(len(timeline) - assign - 1, max(2, most - len(early)))
    return [*early, *(assign + 1 + index for index in later)]


def pseudocode(rules: Rules) -> Node:
    distance = " (Manhattan)" if rules.distance == "manhattan" else ""
    lines = (
        "Choose k starting centers",
        f"Assign each point to its nearest center{distance}",
        f"Move each center to {CENTER_RULES[rules.center]}",
        "Repeat from 2 until no center moves",
    )
    return node("ol", *(node("li", line) for line in lines), class_="pseudocode", part="code")


def run_film(run: Run, plot: RunPlot | None = None) -> Film:
    trace, sums = run.trace, Arithmetic(run)
    timeline = moments(trace)
    if plot is None:
        axes = axes_for(run)
        plot = RunPlot(trace, axes, arrange(axes, history(timeline)))
    frames = [plot.frame(moment) for moment in timeline]
    shown = {index: timeline[index] for index in highlights(timeline, plot.dots.most_stills)}
    paper = plot.for_paper(shown.values())
    drawing = (paper.scene(describe(run)),)
    charts: list[Node] = []
    if trace.k > 1:
        costs = [cost for done in trace.rounds for cost in (done.assigned_cost, done.cost)]
        curve = cost_chart(cost_name(trace.rules), costs)
        charts.append(curve.scene)
        for index, moment in enumerate(timeline):
            reached = 0 if moment.cost is None else moment.index + moment.moves + 1
            line = CODE_LINES[moment.kind]
            frames[index] = {**frames[index], **curve.frame(reached), "code.data-line": line}
    if run.restart_costs:
        charts.append(restart_chart(run.restart_costs, run.best_restart))
    return Film(
        kind="line" if plot.axes.is_line else "plane",
        plots=(plot.scene(describe(run)),),
        steps=tuple(step(sums, moment) for moment in timeline),
        frames=tuple(frames),
        stills={index: Still(drawing, paper.frame(moment)) for index, moment in shown.items()},
        charts=tuple(charts),
        code=pseudocode(trace.rules) if trace.k > 1 else None,
        gather=1 < trace.k <= STYLED_CLUSTERS,
        remarks=tuple(remarks(run.data)),
        results=(result(sums),) if needs_result(run.data) else (),
    )
