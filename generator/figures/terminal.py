"""The worked steps of an example, as text for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from ..examples.solved import ChooseK, Example, Exercise, Hierarchy, Painting, Run
from ..formatting import number
from .arithmetic import Arithmetic
from .choose_k import choose_k_table, sampling
from .dots import SCALED
from .hierarchy import hierarchy_steps
from .moments import moments
from .steps import Cell, Passage, Step, Table
from .worked import result, step

WIDTH = 88
INDENT = "  "
MARKS = {"": "", "least": "*", "tie": "="}


def report(example: Example) -> str:
    paragraphs = [f"{example.title}\n{'=' * len(example.title)}"] if example.title else []
    return "\n\n".join([*paragraphs, *_paragraphs(example)])


def _paragraphs(example: Example) -> Iterator[str]:
    if isinstance(example, ChooseK):
        yield _table(choose_k_table(example))
        yield from sampling(example)
    elif isinstance(example, Hierarchy):
        yield "\n".join(f"{merge.title}: {merge.caption}" for merge in hierarchy_steps(example))
    elif isinstance(example, Painting):
        from .painting import sizes

        yield from _run(example.run)
        yield sizes(example)
    elif isinstance(example, Exercise):
        yield from _run(example.problems[0])
    else:
        for view in example.views:
            chosen = zip(example.choices.items(), view.choice, strict=True)
            choice = [f"{name} {labels[at]}" for (name, labels), at in chosen]
            for run in view.runs:
                if heading := ", ".join(filter(None, [*choice, run.label])):
                    yield f"{heading}\n{'-' * len(heading)}"
                yield from _run(run)


def _run(run: Run) -> Iterator[str]:
    sums = Arithmetic(run)
    if run.data.scale is not None:
        yield _wrapped(SCALED, "")
    if run.restart_costs:
        yield _wrapped(
            f"Final cost of each restart: {', '.join(map(number, run.restart_costs))}", ""
        )
    for moment in moments(run.trace):
        yield _step(step(sums, moment))
    yield _table(result(sums))


def _wrapped(words: str, indent: str) -> str:
    return textwrap.fill(words, WIDTH, initial_indent=indent, subsequent_indent=indent * 2)


def _step(told: Step) -> str:
    blocks = [f"{told.title}\n{textwrap.indent(_wrapped(told.caption, ''), INDENT)}"]
    for item in told.work:
        written = _table(item) if isinstance(item, Table) else _passage(item)
        blocks.append(textwrap.indent(written, INDENT))
    return "\n\n".join(blocks)


def _passage(passage: Passage) -> str:
    return "\n".join(
        [f"{passage.title}:", *(_wrapped(line.text, INDENT) for line in passage.lines)]
    )


def _table(table: Table) -> str:
    rows: list[Sequence[Cell]] = [table.head, *(row.cells for row in table.rows)]
    texts = [[cell.text + MARKS[cell.mark] for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    lines = (INDENT + "  ".join(map(str.ljust, row, widths)).rstrip() for row in texts)
    marks = {cell.mark for row in rows for cell in row}
    legend = [f"{MARKS[mark]} {mark}" for mark in ("least", "tie") if mark in marks]
    return "\n".join([table.title + (f" ({', '.join(legend)}):" if legend else ":"), *lines])
