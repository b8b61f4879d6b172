"""The film of several runs side by side, under one control."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from .charts import Curve
from .film import Column, Film, Told, Words, assembled, columns_of, heading, layout_of, told_of
from .scene import node
from .show import Show, selection
from .step import Step
from .typeset import phrase
from .work import Work


def compared_film(shows: Mapping[str, Show], words: Words) -> Film:
    """Return the film of runs with these labels. One that has ended waits for the others."""
    count = max(len(show.steps) for show in shows.values())
    first = next(iter(shows.values()))
    is_worked = any(step.work for show in shows.values() for step in show.steps)
    printed = selection(count, 6 if is_worked else 4)
    every = [show.steps for show in shows.values()]
    columns = [_column(label, show.steps, count, printed, every) for label, show in shows.items()]
    panels = [panel for steps in every for panel in steps[-1].panels if not panel.is_aside]
    together = Show(
        steps=[step for steps in every for step in steps],
        verb=first.verb,
        remarks=[remark for show in shows.values() for remark in show.remarks],
        tables=[
            replace(table, title=f"{table.title} · {label}")
            for label, show in shows.items()
            for table in show.tables
        ],
        opening=first.opening,
        picker=first.picker,
    )
    layout = layout_of({panel.shape for panel in panels}, len(columns), panels)
    return assembled(together, layout, _told(shows, count, words), columns, printed, [range(count)])


def _column(
    label: str,
    steps: Sequence[Step],
    count: int,
    printed: Sequence[int],
    every: Sequence[Sequence[Step]],
) -> Column:
    """Return a run's panels under its label, with its chart or else the number that it reads."""
    last = len(steps) - 1
    drawn = columns_of(steps, [min(index, last) for index in printed], beside=every)
    # Charts stay only if every run has one, so that the runs look alike.
    is_charted = all(
        any(isinstance(it, Curve) and not it.short_name for it in run[-1].panels) for run in every
    )
    nodes = []
    for index, step in enumerate(steps):
        readings = [panel.reading for panel in step.panels if isinstance(panel, Curve)]
        panels = [column.nodes[index] for column in drawn if is_charted or not column.is_aside]
        top = heading(label, readings[0] if readings and not is_charted else "")
        nodes.append(node("div", top, *panels, class_="compared", role="group", aria_label=label))
    return Column([nodes[min(index, last)] for index in range(count)])


def _told(shows: Mapping[str, Show], count: int, words: Words) -> list[Told]:
    told = {
        label: [told_of(step, index, words) for index, step in enumerate(show.steps)]
        for label, show in shows.items()
    }
    longest = max(told.values(), key=len)
    steps = []
    for index, leading in enumerate(longest):
        now = {label: own[min(index, len(own) - 1)] for label, own in told.items()}
        step = leading
        if len({own[index].title for own in told.values() if index < len(own)}) > 1:
            step = replace(step, title=f"Step {index}" if index else "Start")
        if len({each.caption for each in now.values()}) > 1:
            lines = (Markup("{} — {}").format(label, now[label].caption) for label in now)
            source = "\n".join(f"{label} — {now[label].source}" for label in now)
            tall = sum(each.tall_lines for each in now.values())
            step = replace(step, caption=Markup("\n").join(lines), source=source, tall_lines=tall)
        if len({each.work for each in now.values()}) > 1:
            # The last step shows how every run ended.
            running = [label for label in now if index < len(told[label]) or index == count - 1]
            work = (_labeled(item, label) for label in running for item in now[label].work)
            step = replace(step, work=tuple(work))
        steps.append(step)
    return steps


def _labeled(work: Work, label: str) -> Work:
    if isinstance(work, str):
        return Markup('<p class="work-title">{}</p>{}').format(label, work)
    return replace(work, title=phrase("{} · {}", work.title, label))
