"""What an algorithm yields."""

import math
from collections.abc import Mapping, Sequence
from copy import deepcopy

from ..errors import Location
from .ask import Ask, Task
from .panel import Panel
from .work import Work

MAX_MARKS = 20_000


class Plain(str):
    """A caption that is shown just as it is, such as one with names from a data file."""


class Step:
    """One step of a replay: what the reader is told, and the panels that are shown.

    caption: Markdown with math. Raw HTML stays text.
    panels: `Plot`, `Cells`, `Table`, `Graph` or `Picture`, each drawn afresh for every step.
    title: a few words above the caption; "Step 3" by default.
    line: the line of the algorithm's `code` to light, counted from 1.
    values: names for `{{ id.name }}` in prose and quizzes, and for `chart`.
    work: the worked numbers, as Markdown with math.
    ask: an `Ask`, put to the reader under `practice: true` while the step before is shown.

    A step copies what it is given, so changing an array later changes no earlier step.
    """

    def __init__(
        self,
        caption: str,
        *panels: Panel,
        title: str = "",
        line: int | None = None,
        values: Mapping[str, object] | None = None,
        work: str | Sequence[Work] = (),
        ask: Ask | Sequence[Ask | Task] | None = None,
    ) -> None:
        if not isinstance(caption, str):
            raise ValueError('a step has no caption; write Step("What happens.", panel)')
        for panel in panels:
            if not isinstance(panel, Panel):
                raise ValueError(
                    f"a {type(panel).__name__} is no panel; "
                    "put it in a Plot, Cells, Table, Graph or Picture"
                )
        if (marks := sum(panel.size for panel in panels)) > MAX_MARKS:
            raise ValueError(
                f"{marks:,} marks in one step are past the limit of {MAX_MARKS:,}; draw fewer"
            )
        if line is not None and not (hasattr(line, "__index__") and line >= 1):
            raise ValueError(f"line cannot be {line!r}; give one line's number, counted from 1")
        self.caption, self.title, self.line = caption, str(title), line
        self.panels = tuple(panel.snapshot() for panel in panels)
        self.values = _copied(values) if values else {}
        self.work: tuple[Work, ...] = tuple(filter(None, [work] if isinstance(work, str) else work))
        asks = () if ask is None else ask if isinstance(ask, Sequence) else [ask]
        self.asks: tuple[Ask | Task, ...] = tuple(asks)
        if not all(isinstance(each, Ask | Task) for each in self.asks):
            raise ValueError('ask is no question; write ask=Ask("Which one?", answer)')
        self.origin: Location | None = None  # the line that yielded it

    def title_at(self, index: int) -> str:
        """Return its title as the step with this number."""
        return self.title or (f"Step {index}" if index else "Start")

    def __repr__(self) -> str:
        return f"Step({self.caption!r})"


def _copied(values: Mapping[str, object]) -> dict[str, object]:
    if not isinstance(values, Mapping):
        raise ValueError('values have no names; write values={"name": value}')
    for name, value in values.items():
        if isinstance(value, float) and math.isnan(value):
            raise ValueError(f'the value "{name}" is NaN; check the arithmetic that gives it')
    return {str(name): deepcopy(value) for name, value in values.items()}
