"""What a step says, as plain records. The page and the terminal both show these."""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Cell:
    text: str
    mark: Literal["", "least", "tie"] = ""
    cluster: int | None = None  # counted from 0; the page shows its symbol beside the text

    @property
    def stages(self) -> list[str]:
        """The text, cut before each equals sign but the first: a long sum wraps best there."""
        stages = re.split(" (?=[=≈] )", self.text)
        return [" ".join(stages[:2]), *stages[2:]]


@dataclass(frozen=True)
class Row:
    cells: tuple[Cell, ...]  # the first names the row
    point: int | None = None  # the point that lights up with this row


@dataclass(frozen=True)
class Table:
    title: str
    head: tuple[Cell, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Passage:
    title: str
    lines: tuple[Cell, ...]


@dataclass(frozen=True)
class Step:
    title: str
    caption: str
    work: tuple[Table | Passage, ...] = ()


def cells(*texts: str) -> tuple[Cell, ...]:
    return tuple(map(Cell, texts))
