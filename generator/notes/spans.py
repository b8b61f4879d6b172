"""Finds the stretches of a text in which Markdown's own marks mean nothing.

One pass from the left settles what wins: a dollar in code is code, a bar in math is math. Each
pattern gives up at the next place where it could start again, which keeps the pass linear.
"""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ..examples import NAME
from .comments import comment_at

ATTRIBUTE = r"""\s+([^\s"'<>/=]++)(?>(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'<>`]++))?)"""
TAG = rf"<(?P<name>/?[a-zA-Z][a-zA-Z0-9-]*+)(?P<attributes>(?>(?:{ATTRIBUTE})*))\s*+/?>"
REFERENCE = rf"\{{\{{[^\S\n]*+(?P<reference>(?=\w){NAME}(?>(?:\.{NAME})*))[^\S\n]*+\}}\}}"
_TITLE = r"""(?P<title>"(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'|\([^()]*+\))"""
DEFINITION = (
    r" {0,3}\[(?P<label>[^\[\]]++)\]:\s*+(?:<(?P<angled>[^<>]*+)>|(?P<address>\S++))"
    rf"(?:\s++{_TITLE})?\s*$"
)
# The text inside these elements is not the author's prose.
SCRIPTS = ("script", "style", "textarea")
_VERBATIM = (*SCRIPTS, "pre", "code", "math", "iframe", "video", "audio", "object")
# Named in a sentence and never closed, these would hide the rest of the page.
_HIDING = ("title", "template", "select", "iframe", "noscript", "dialog", "xmp", "plaintext")
_ENVIRONMENT = (
    r"(?:equation|align(?:at|ed)?|flalign|gather(?:ed)?|multline|eqnarray|displaymath|split"
    r"|[pbBvV]?matrix|array|cases)\*?"
)
_LONGEST_TICKS = 16

_STARTS = {
    "prose": re.compile(r"[$\\`<{\]!\[:%]"),
    "html": re.compile(r"[$\\<{%]"),
    "title": re.compile(r"[$\\{]"),
}

_DISPLAY = re.compile(rf"\$\$(?!\$)|\\\[|\\begin\{{{_ENVIRONMENT}\}}")
_RUN = r"(?>(?:[^$\\`]++|\\(?!text\w*\{[^{}$]*+\$).)*)"
_DOLLARS = re.compile(
    rf"\$`(?P<ticked>[^`]++)`\$|\$(?P<tex>{_RUN}(?:\\text\w*\{{[^{{}}]*+\}}{_RUN}){{0,8}})\$",
    re.DOTALL,
)
_PARENTHESES = re.compile(r"\\\((?P<tex>(?>(?:[^\\]++|\\[^()])+))\\\)")
_LOOKS_LIKE_MATH = re.compile(r"\\[a-zA-Z]|[\^_=<>+]|^\s*[a-zA-Z]\s*$")
# Both dollars end a number, or both stand inside a name. That spares 10$^3$ and H$_2$O.
_TWO_SUFFIXES = re.compile(r"(?as)\d\$[^\w\\^{][^\\]*\d\$.?|\w\$[a-zA-Z][^\\]*[\w)\]]\$[a-zA-Z]")
_LOOKS_LIKE_WORDS = re.compile(r"(?>(?:[^\W\d_]{2,}+|[\d\s.,:;!?'’–-])*)")
_ADDRESS = r"(?:[^\s()\\]++|\\.|\([^\s()]*+\))"
# The rest of a raw link that shows its address, which must not be linked again.
_LINKED_ADDRESS = r"(?=[^\s<]*?(?:://|www\.|@))[^\s<]*+</a>"
# A name without a letter is more likely an array, as in [[1, 2]]. A heading may have math.
WIKI = (
    r"(?<![\w\[\]])(?P<embed>!)?\[\[(?=[^\[\]\n]*?[^\W\d_]|#\^|\d{4}-\d\d)"
    r"(?P<target>[^\[\]|\\$`\n#]*+(?:#(?>(?:[^\[\]|\\\n]|\\(?!\|))+))?)(?<!\[)"
    r"(?:\\?\|(?P<words>[^\[\]\n]++))?\]\]"
    r"""(?!\([^\s\[]*(?:\)|\s+["'])|\[(?!\[))"""  # or else it is the words of a plain link
)
_OTHERS = {
    "\\": (
        r"(?P<equation>\\(?:eq)?ref\{[^{}\n]*+\})"
        # Inside a word these signs mean nothing to Markdown, and may be part of an address.
        r"|(?P<needless>(?<=[^\W_])(?>(?:\\[_+-])+)(?=[^\W_]))"
        r"|(?P<escape>\\[!-/:-@\[-`{-~\n])"
    ),
    "{": rf"(?P<value>{REFERENCE})|(?P<braces>(?<!\{{)\{{\{{?\s*+(?P<example>{NAME}) ?\. ?{NAME})",
    "[": rf"(?P<footnote>\[\^(?P<label>[^\s\[\]]++)\])|(?P<wiki>{WIKI})",
    "]": (
        rf"(?P<destination>\]\(\s*+(?:<(?P<angled>[^<>\n]*+)>|(?P<address>(?>{_ADDRESS}*)"
        # A file's name may hold spaces, though GitHub wants them written as %20.
        rf"(?:(?>(?: ++(?![\"'])(?>{_ADDRESS}+))+)(?:(?<=\.\w\w)|(?<=\.\w\w\w)|(?<=\.\w{{4}})))?))"
        rf"(?:\s++{_TITLE})?\s*+\))|(?P<bracket>\]\()"
    ),
    "!": rf"(?P<kept>!\[(?>(?:(?!%%|<!|\{{%)[^\[\]])*)(?=\][(\[]))|(?P<wiki>{WIKI})",
    ":": r"(?P<kept>://[^\s<>`\\{\]]*+)",
    "<": rf"(?P<tag>{TAG})",
}


class Span(Struct, frozen=True, gc=False):
    kind: str
    start: int
    end: int
    body: str = ""
    match: re.Match[str] | None = None


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile on first use: most notes need few of the patterns."""
    return re.compile(source)


def closer_of(opener: str) -> str:
    return {"$$": "$$", "\\[": "\\]"}.get(opener) or opener.replace("\\begin", "\\end")


def may_have_spans(text: str, context: str) -> bool:
    return _STARTS[context].search(text) is not None


def spans(text: str, context: str = "prose") -> Iterator[Span]:
    """Yield the spans of "prose", of raw "html", or of a "title" that is otherwise plain text."""
    missing: set[str] = set()

    def find(closer: str, position: int) -> re.Match[str] | None:
        found = None if closer in missing else pattern(closer).search(text, position)
        if not found:
            missing.add(closer)
        return found

    position, next_start = 0, _STARTS[context].search
    while start := next_start(text, position):
        at, sign = start.start(), start[0]
        span = _math(text, at) if sign in "$\\" else None
        if sign == "`":
            ticks = pattern("`+").match(text, at)
            assert ticks
            size = len(ticks[0])
            end = find(f"(?<!`){ticks[0]}(?!`)", at + size) if size <= _LONGEST_TICKS else None
            body = text[at + size : end.start()] if end else ""
            span = Span("code", at, end.end(), body) if end else Span("kept", at, at + size)
        elif sign in "<%{[!:" and (comment := comment_at(text, at)):
            end = find(comment.end, at + 2)
            unclosed = Span("unclosed comment", at, at + len(comment.typed), comment.typed)
            span = Span("comment", at, end.end()) if end else unclosed
        elif not span and sign in _OTHERS and (match := pattern(_OTHERS[sign]).match(text, at)):
            span = Span(match.lastgroup or "", at, match.end(), match[0], match)
            name = match["name"].lower() if sign == "<" else ""
            if name in _HIDING and context == "prose" and not find(f"(?i)</{name}", span.end):
                span = replace(span, kind="unclosed")
            elif name in _VERBATIM:
                if end := find(rf"(?i)</{name}\s*>", span.end):
                    span = Span("element", at, end.end(), text[at : end.end()], match)
                elif name in SCRIPTS:
                    span = replace(span, kind="unclosed")
            elif sign == "<" and (end := pattern(_LINKED_ADDRESS).match(text, span.end)):
                span = Span("element", at, end.end(), text[at : end.end()], match)
        position = span.end if span else at + 1
        if span and span.kind != "kept":
            yield span


def _math(text: str, at: int) -> Span | None:
    if opening := _DISPLAY.match(text, at):
        return _display(text, opening)
    if text[at] == "\\":
        match = _PARENTHESES.match(text, at)
        return Span("inline", at, match.end(), match["tex"]) if match else None
    if text.startswith("$$$", at):
        return Span("kept", at, at + 3)
    match = _DOLLARS.match(text, at)
    if not match:
        return None
    preceding, following = text[at - 1 : at], text[match.end() : match.end() + 1]
    if match["ticked"] or _is_math(match["tex"], preceding, following):
        return Span("inline", at, match.end(), match["ticked"] or match["tex"])
    return None


def _is_math(tex: str, preceding: str, following: str) -> bool:
    """Tell a formula from what lies between two prices, or two of R's names such as km$size."""
    if not tex or following.isdigit() or tex[0] == ")" or tex[-1] == "(" or "://" in tex:
        return False
    if preceding not in " \n" and _TWO_SUFFIXES.fullmatch(f"{preceding}${tex}${following}"):
        return False
    if tex[0].isspace() or (tex[-1].isspace() and tex[-2:] != "\\ "):
        return not (tex[0].isdigit() or following.isalpha()) and bool(_LOOKS_LIKE_MATH.search(tex))
    return True


@cache
def _up_to_closer(opener: str) -> re.Pattern[str]:
    """Return a pattern that fails at the next opening of the same kind."""
    closer, opener = re.escape(closer_of(opener)), re.escape(opener)
    other = rf"(?!{closer}|{opener})(?:\\.|[$\\])"
    return re.compile(rf"(?s)((?>(?:[^$\\]++|{other})*)){closer}")


def _display(text: str, opening: re.Match[str]) -> Span | None:
    opener, at = opening[0], opening.start()
    end = _up_to_closer(opener).match(text, opening.end())
    if not end:
        return Span("unclosed", at, opening.end(), opener)
    if opener.startswith("\\begin"):
        return Span("display", at, end.end(), text[at : end.end()])
    tex = end[1]
    # Markdown escapes brackets the same way, as in \[1\] and \[see below\].
    if opener == "\\[" and "\n" not in tex and _LOOKS_LIKE_WORDS.fullmatch(tex):
        return None
    return Span("display", at, end.end(), tex)


def without_comments(text: str) -> str:
    """Return a text that is not converted as Markdown, such as an answer, without its comments."""
    chunks, position = [], 0
    for span in spans(text):
        if span.kind == "comment":
            chunks.append(text[position : span.start])
            position = span.end
        elif span.kind == "unclosed comment":
            return "".join([*chunks, text[position : span.start]])
    return "".join([*chunks, text[position:]])
