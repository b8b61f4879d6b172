"""A Markdown table's cells as HTML."""

from collections.abc import Sequence

_ALIGNS = {(True, False): "left", (False, True): "right", (True, True): "center"}


def table_html(rows: Sequence[list[str]]) -> str:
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
