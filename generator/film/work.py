"""The worked numbers of a step, as plain records. The page and the terminal both show these."""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Term:
    """A cell of a table, or a line of a passage."""

    text: str
    mark: Literal["", "least", "tie"] = ""
    group: int | None = None  # counted from 0; the page shows its symbol beside the text

    @property
    def stages(self) -> list[str]:
        """The text, cut before each equals sign but the first: a long sum wraps best there."""
        stages = re.split(" (?=[=≈] )", self.text)
        return [" ".join(stages[:2]), *stages[2:]]


@dataclass(frozen=True)
class WorkRow:
    terms: tuple[Term, ...]  # the first names the row
    point: int | None = None  # the point that lights up with this row


@dataclass(frozen=True)
class WorkTable:
    title: str
    head: tuple[Term, ...]
    rows: tuple[WorkRow, ...]


@dataclass(frozen=True)
class WorkLines:
    title: str
    lines: tuple[Term, ...]


Work = WorkTable | WorkLines | str  # a text is Markdown


def terms(*texts: str) -> tuple[Term, ...]:
    return tuple(map(Term, texts))
