"""A Markdown table's cells as HTML."""

from collections.abc import Callable, Sequence
from itertools import repeat

from ..errors import Location, Problems
from .outline import cells
from .prose import is_plain

MAX_CELLS = 250_000
_ALIGNS = {(True, False): "left", (False, True): "right", (True, True): "center"}


class Tables:
    """The tables of one note. `convert` gives the HTML of a cell."""

    def __init__(self, convert: Callable[[str], str], problems: Problems) -> None:
        self._convert, self._problems = convert, problems
        self._cells = 0

    def html(self, lines: Sequence[str], at: Location) -> tuple[str, str]:
        """Return a table and just its cells, from lines whose code and math are lifted out."""
        rows = list(map(cells, lines))
        width = len(rows[0])
        self._cells += len(rows) * width
        if self._cells > MAX_CELLS:
            what = f"the note's tables are past the limit of {MAX_CELLS:,} cells"
            raise at.error(what, "split the note")
        for index, row in enumerate(rows):
            if len(row) > width and "".join(row[width:]).strip():
                self._problems.add(
                    at.below(index),
                    "the row has more cells than the header, so its end would be lost",
                    'add a column, or write a bar inside a cell as "\\|"',
                )
            row[:] = map(str.strip, row[:width], repeat(" "))
            if not is_plain(lines[index]):
                row[:] = map(self._convert, row)
        return _table(rows), " ".join(map(" ".join, (rows[0], *rows[2:])))


def _table(rows: Sequence[list[str]]) -> str:
    """The second row is the one of dashes, and the others hold HTML."""
    head, rules, *body = rows
    aligns = (_ALIGNS.get((rule[0] == ":", rule[-1] == ":")) for rule in map(str.strip, rules))
    styles = [f' style="text-align: {each};"' if each else "" for each in aligns]
    width = len(styles)

    def filled(tags: list[str], rows: list[list[str]]) -> str:
        cells = (f"<{tag}{style}>{{}}</{tag}>" for tag, style in zip(tags, styles, strict=False))
        row_html = f"<tr>{''.join(cells)}</tr>".format
        return "".join([row_html(*row, *[""] * (width - len(row))) for row in rows])

    # A screen reader wants no empty heading.
    tags = ["th" if html else "td" for html in (*head, *[""] * width)]
    rest = f"<tbody>{filled(['td'] * width, body)}</tbody>" if body else ""
    table = f"<table><thead>{filled(tags, [head])}</thead>{rest}</table>"
    return f'<div class="scroll" tabindex="0">{table}</div>'
