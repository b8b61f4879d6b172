"""The film of several runs side by side, under one control."""

from collections.abc import Sequence
from dataclasses import replace

from ..examples.solved import Run
from ..formatting import number
from .arithmetic import Arithmetic
from .centers import STYLED_CLUSTERS
from .dots import arrange, named_on_plot, remarks
from .film import Film, stills
from .moments import moments
from .replay import axes_for, describe, history
from .run_plot import RunPlot
from .scene import Value, node
from .steps import Step
from .worked import result, step


def compared_steps(runs: Sequence[Run]) -> list[Step]:
    """Return the steps of runs side by side. One that has stopped waits for the others."""
    told: list[list[Step]] = []
    for run in runs:
        sums = Arithmetic(run)
        told.append([step(sums, moment) for moment in moments(run.trace, pick_by_pick=False)])
    steps = []
    longest: list[Step] = max(told, key=len)
    for index, leading in enumerate(longest):
        now = [
            (run.label, own[min(index, len(own) - 1)], index < len(own))
            for run, own in zip(runs, told, strict=True)
        ]
        if len({own.caption for _, own, _ in now}) == 1:
            caption = leading.caption
        else:
            caption = "\n".join(
                f"{label[:1].upper()}{label[1:]} — {own.caption}" for label, own, _ in now
            )
        work = [
            replace(item, title=f"{item.title} · {label}")
            for label, own, running in now
            for item in own.work
            if running
        ]
        steps.append(Step(leading.title, caption, tuple(work)))
    return steps


def compare_film(runs: Sequence[Run]) -> Film:
    steps = compared_steps(runs)
    plots = []
    frames: list[dict[str, Value]] = [{} for _ in steps]
    for at, run in enumerate(runs):
        timeline = moments(run.trace, pick_by_pick=False)
        axes = axes_for(run, runs)
        plot = RunPlot(run.trace, axes, arrange(axes, history(timeline)), f"r{at}-")
        unit = "SSE" if run.trace.rules.cost_is_sse else "distance"
        heading = node(
            "p", node("b", run.label), node("span", part=f"r{at}-cost"), class_="plot-heading"
        )
        plots.append(node("div", heading, plot.scene(f"{run.label}: {describe(run)}")))
        for index, frame in enumerate(frames):
            moment = timeline[min(index, len(timeline) - 1)]
            cost = "" if moment.cost is None else f"{unit} {number(moment.cost)}"
            frame.update(plot.frame(moment), **{f"r{at}-cost.text": cost})
    tabled = [run for run in runs if run.data.columns is not None]
    return Film(
        kind="pair named" if named_on_plot(runs[0].data) else "pair",
        plots=tuple(plots),
        steps=tuple(steps),
        frames=tuple(frames),
        stills=stills(tuple(plots), frames, most=6),
        gather=all(1 < run.trace.k <= STYLED_CLUSTERS for run in runs),
        remarks=tuple(dict.fromkeys(remark for run in runs for remark in remarks(run.data))),
        results=tuple(replace(result(Arithmetic(run)), title=run.label) for run in tabled),
    )
