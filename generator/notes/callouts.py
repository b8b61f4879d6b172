"""Quotes that open with `[!KIND]`: GitHub's alerts, with Obsidian's titles and folding."""

import re

from msgspec import Struct
from msgspec.structs import replace

from ..errors import AuthorError, Location
from .anchors import split_anchor
from .labels import SOLUTIONS, names_solution
from .numbers import kind_of
from .outline import Block
from .slips import is_slip
from .spans import pattern, spans

_STRAY_SOLUTION = (
    r"(?i)(?:\[ ?! ?|::: *\{?\.?|\\begin\{)(?:solution|answer)s?\b"  # also Pandoc's, LaTeX's
)
_MISTYPED_SOLUTION = r"(?i)[\s*_!\\]*+\[[! ]*+solutions?\\?\](?![(\[])"
MARKER = re.compile(r"\[!([\w-]++)(?:\|[^\[\]\n]*+)?\](?!\()([+-]?):?[ \t]*+(.*)\n?")
# A title adds to the name of these, as in a textbook. For other kinds it replaces the name.
_STATEMENTS = ("definition", "theorem", "lemma", "proposition", "corollary")
_STYLES = {
    **dict.fromkeys(_STATEMENTS[1:], "theorem"),
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), "tip"),
    **dict.fromkeys(("important", "question", "help", "faq"), "important"),
    **dict.fromkeys(("warning", "attention"), "warning"),
    **dict.fromkeys(("caution", "danger", "error", "failure", "fail", "bug"), "caution"),
    **dict.fromkeys(SOLUTIONS, "solution"),
    **dict.fromkeys(
        ("note", "info", "todo", "abstract", "summary", "tldr", "quote", "cite"), "note"
    ),
    **dict.fromkeys(("missing", "exercise", "problem", "remark", "algorithm"), "note"),
    **{style: style for style in ("definition", "proof", "example")},
}


class Callout(Struct, frozen=True):
    kind: str  # as typed, in lower case
    style: str
    fold: str  # "-" for folded, "+" for unfolded, "" for one that does not fold
    title: Block
    children: list[Block]
    label: str = ""  # from "{#thm-ends}"; the title of one that gets a number is only as typed

    @property
    def is_solution(self) -> bool:
        return self.style == "solution" or (self.is_known and names_solution(self.title.text))

    @property
    def is_known(self) -> bool:
        return self.kind in _STYLES

    def html(self, title: str, body: str, attributes: str, *, unfolded: bool) -> str:
        classes = f'class="callout callout-{self.style}"{attributes}'
        if not self.fold:
            return f'<div {classes}><p class="callout-title">{title}</p>\n{body}</div>'
        state = " open" if unfolded or self.fold == "+" else ""
        summary = f'<summary class="callout-title">{title}</summary>'
        return f"<details {classes}{state}>{summary}\n{body}</details>"


def check_no_solution(block: Block, at: Location) -> None:
    """Refuse the mark of a solution in a block that a student's copy would show."""
    text, start = block.text, 0
    if "[!" not in text and "[ !" not in text and ":::" not in text and "\\begin" not in text:
        return
    if not pattern(_STRAY_SOLUTION).search(text):
        return
    for end, following in (*((span.start, span.end) for span in spans(text)), (len(text), 0)):
        if mark := pattern(_STRAY_SOLUTION).search(text, start, end):
            raise _exposed(at.below(text.count("\n", 0, mark.start())))
        start = following


def check_quote(quote: Block, found: Callout | None, at: Location) -> None:
    """Refuse a quote that is meant as a solution, but would hide nothing."""
    text = quote.children[0].text if quote.children else ""
    if not found:
        if "[" in text[:8] and pattern(_MISTYPED_SOLUTION).match(text):
            raise _exposed(at)
    elif found.style == "solution":
        if not found.children and (found.fold or found.title.text.lower() == found.kind):
            raise at.doubt("the solution is empty", 'start each of its lines with ">"')
    elif any(is_slip(found.kind, word) for word in SOLUTIONS):
        raise _exposed(at)


def _exposed(at: Location) -> AuthorError:
    return at.doubt(
        "this does not open a solution, so students would see what follows",
        'write "> [!SOLUTION]" at the start of a line, with a blank line above it',
    )


def callout(quote: Block) -> Callout | None:
    first, *children = quote.children or [quote]
    if first.kind != "paragraph" or not (marker := MARKER.match(first.text)):
        return None
    kind, fold, title = marker[1].lower(), marker[2], marker[3].rstrip()
    title, label = split_anchor(title)
    style = _STYLES.get(kind, "note")
    if style == "note" and kind_of(label) == "Algorithm":
        style = "algorithm"
    if kind_of(label):
        title = "" if title.lower() == kind else title
    elif not title:
        title = kind.capitalize()
    elif kind in _STATEMENTS and kind not in title.lower():
        title = f"{kind.capitalize()}: {title}"
    if text := first.text[marker.end() :]:
        children.insert(0, replace(first, text=text, line=first.line + 1))
    if style == "algorithm":  # its paragraphs keep their lines
        children = [
            replace(it, kind="lines of code") if it.kind == "paragraph" else it for it in children
        ]
    return Callout(kind, style, fold, replace(first, text=title), children, label)
