"""Quotes that open with `[!KIND]`: GitHub's alerts, with Obsidian's titles and folding."""

import re
from dataclasses import dataclass, replace

from .outline import Block

MARKER = re.compile(r"\[!([\w-]++)(?:\|[^\[\]\n]*+)?\](?!\()([+-]?):?[ \t]*+(.*)\n?")
# A title adds to the name of these, as in a textbook. For other kinds it replaces the name.
_STATEMENTS = ("definition", "theorem", "lemma", "proposition", "corollary")
_STYLES = {
    **dict.fromkeys(_STATEMENTS[1:], "theorem"),
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), "tip"),
    **dict.fromkeys(("important", "question", "help", "faq"), "important"),
    **dict.fromkeys(("warning", "attention"), "warning"),
    **dict.fromkeys(("caution", "danger", "error", "failure", "fail", "bug"), "caution"),
    **dict.fromkeys(("solution", "solutions"), "solution"),
    **{style: style for style in ("definition", "proof", "example")},
}


@dataclass(frozen=True)
class Callout:
    style: str
    fold: str  # "-" for folded, "+" for unfolded, "" for one that does not fold
    title: Block
    children: list[Block]

    def html(self, title: str, body: str, *, unfolded: bool) -> str:
        classes = f'class="callout callout-{self.style}"'
        if not self.fold:
            return f'<div {classes}><p class="callout-title">{title}</p>\n{body}</div>'
        state = " open" if unfolded or self.fold == "+" else ""
        summary = f'<summary class="callout-title">{title}</summary>'
        return f"<details {classes}{state}>{summary}\n{body}</details>"


def callout(quote: Block) -> Callout | None:
    first, *children = quote.children or [quote]
    if first.kind != "paragraph" or not (marker := MARKER.match(first.text)):
        return None
    kind, fold, title = marker[1].lower(), marker[2], marker[3].rstrip()
    if not title:
        title = kind.capitalize()
    elif kind in _STATEMENTS and kind not in title.lower():
        title = f"{kind.capitalize()}: {title}"
    if text := first.text[marker.end() :]:
        children.insert(0, replace(first, text=text, line=first.line + 1))
    return Callout(_STYLES.get(kind, "note"), fold, replace(first, text=title), children)
