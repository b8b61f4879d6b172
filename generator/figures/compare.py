"""The film of several runs side by side, under one control."""

from collections.abc import Sequence
from dataclasses import replace

from ..examples.solved import Run
from ..formatting import number
from .arithmetic import Arithmetic
from .centers import STYLED_CLUSTERS
from .dots import arrange, named_on_plot, remarks
from .film import Film, Still, selection
from .moments import Moment, moments
from .replay import axes_for, describe, history
from .run_plot import RunPlot
from .scene import Frame, Node, Value, headed, node
from .steps import Step
from .worked import cost_name, needs_result, result, step


def _arithmetic(runs: Sequence[Run]) -> list[Arithmetic]:
    """Two kinds of cost must not look comparable, so then each goes by its own name."""
    is_mixed = len({run.trace.rules.cost_is_sse for run in runs}) > 1
    return [
        Arithmetic(run, cost_name(run.trace.rules).lower() if is_mixed else "cost") for run in runs
    ]


def _steps(runs: Sequence[Run], timelines: Sequence[Sequence[Moment]]) -> list[Step]:
    """Return the steps of runs side by side. One that has stopped waits for the others."""
    told = [
        [step(sums, moment) for moment in timeline]
        for sums, timeline in zip(_arithmetic(runs), timelines, strict=True)
    ]
    steps = []
    longest: list[Step] = max(told, key=len)
    for index, leading in enumerate(longest):
        now = [
            (run.label, own[min(index, len(own) - 1)], index < len(own) or leading is longest[-1])
            for run, own in zip(runs, told, strict=True)
        ]
        if len({own.caption for _, own, _ in now}) == 1:
            caption = leading.caption
        else:
            caption = "\n".join(f"{label} — {own.caption}" for label, own, _ in now)
        work = [
            replace(item, title=f"{item.title} · {label}")
            for label, own, running in now
            for item in own.work
            if running
        ]
        if len({own.work for _, own, _ in now}) == 1:
            work = list(leading.work)
        steps.append(Step(leading.title, caption, tuple(work)))
    return steps


def _scene(run: Run, plot: RunPlot) -> Node:
    cost = node("span", part=f"{plot.prefix}cost")
    return headed(run.label, plot.scene(f"{run.label}: {describe(run)}"), cost)


def _frame(plots: Sequence[RunPlot], now: Sequence[Moment]) -> Frame:
    frame: dict[str, Value] = {}
    kinds = {plot.trace.rules.cost_is_sse for plot in plots}
    for plot, moment in zip(plots, now, strict=True):
        name = "cost" if len(kinds) == 1 else "SSE" if plot.trace.rules.cost_is_sse else "distance"
        cost = "" if moment.cost is None else f"{name} {number(moment.cost)}"
        frame |= {**plot.frame(moment), f"{plot.prefix}cost.text": cost}
    return frame


def compare_film(runs: Sequence[Run]) -> Film:
    timelines = [moments(run.trace, pick_by_pick=False) for run in runs]
    steps = _steps(runs, timelines)
    together = [[own[min(at, len(own) - 1)] for own in timelines] for at in range(len(steps))]
    heights = [axes_for(run, runs).inner_height for run in runs]
    plots = []
    for at, (run, timeline) in enumerate(zip(runs, timelines, strict=True)):
        axes = axes_for(run, runs, least_height=min(max(heights), 1.5 * heights[at]))
        plots.append(RunPlot(run.trace, axes, arrange(axes, history(timeline)), f"r{at}-"))
    shown = selection(len(steps), 6 if plots[0].dots.is_few else 4)
    paper = [
        plot.for_paper(together[index][at] for index in shown) for at, plot in enumerate(plots)
    ]
    drawings = tuple(map(_scene, runs, paper))
    return Film(
        kind="pair named" if named_on_plot(runs[0].data) else "pair",
        plots=tuple(map(_scene, runs, plots)),
        steps=tuple(steps),
        frames=tuple(_frame(plots, now) for now in together),
        stills={index: Still(drawings, _frame(paper, together[index])) for index in shown},
        gather=all(1 < run.trace.k <= STYLED_CLUSTERS for run in runs),
        remarks=tuple(dict.fromkeys(remark for run in runs for remark in remarks(run.data))),
        results=tuple(
            replace(result(sums), title=f"Final clusters · {sums.run.label}")
            for sums in _arithmetic(runs)
            if needs_result(sums.run.data)
        ),
    )
