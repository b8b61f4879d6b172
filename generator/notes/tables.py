"""A Markdown table's cells as HTML."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

_ALIGNS = {(True, False): "left", (False, True): "right", (True, True): "center"}


def table_html(rows: Sequence[Sequence[str]], inline: Callable[[str], str]) -> str:
    """The second row is the one of dashes. `inline` converts a cell."""
    aligns = (_ALIGNS.get((rule[0] == ":", rule[-1] == ":")) for rule in map(str.strip, rows[1]))
    styles = [f' style="text-align: {each};"' if each else "" for each in aligns]

    def row(index: int) -> str:
        cells = []
        for style, text in zip_longest(styles, rows[index][: len(styles)], fillvalue=""):
            html = inline(text.strip(" "))
            tag = "th" if html and not index else "td"  # a screen reader wants no empty heading
            cells.append(f"<{tag}{style}>{html}</{tag}>")
        return f"<tr>{''.join(cells)}</tr>"

    body = f"<tbody>{''.join(map(row, range(2, len(rows))))}</tbody>" if rows[2:] else ""
    return f'<div class="scroll" tabindex="0"><table><thead>{row(0)}</thead>{body}</table></div>'
