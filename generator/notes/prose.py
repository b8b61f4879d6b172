"""Python-Markdown, set up for the paragraphs and table cells of a note."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from itertools import accumulate
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import ReferenceInlineProcessor, SimpleTagInlineProcessor
from markdown.treeprocessors import Treeprocessor

from ..errors import Location
from .bare_links import BareLinks
from .outline import MAX_DEPTH
from .stash import TOKEN

# Python-Markdown copies a paragraph once for each mark in it.
LONGEST_PARAGRAPH = 100_000

_MARKUP = re.compile(r"[*_~\[<&@]|  \n|://|www\.")
_BARE_LINK = re.compile(r"@|://|www\.")
# Only around whole words, which spares "~5 to ~10" and LaTeX's "Fig.~1".
_ONE_TILDE = r"(?<![^\s(\[*_])(~)([^\s~][^~]*+)(?<!\s)~(?![\w~\x02])"
# GitHub's rule for a run of asterisks: with punctuation on its inner side, it needs a space or
# punctuation on its outer side. Chinese and Japanese have no spaces, so their marks do not count.
_PUNCTUATION = r"(?:_|[^\w\s*\u3000-\u303f\uff00-\uffef])"
_OPENS = rf"(?!(?<=[^\W_])\*++{_PUNCTUATION})(?=\*++\S)"
_CLOSES = rf"(?!(?<={_PUNCTUATION})\*++[^\W_])(?<=[^\s*])"
_ASTERISKS = re.compile(
    rf"(?P<ambiguous>{_OPENS}{_CLOSES}\*+)|(?P<end>{_CLOSES}\*+)|(?P<start>{_OPENS}\*+)"
)
_LINKS = (
    "reference",
    "link",
    "image_link",
    "image_reference",
    "short_reference",
    "short_image_ref",
)
_LABEL = re.compile(r"\[([^\[\]]*+)\]")


class _Finish(Treeprocessor):
    def __init__(self, finish: Callable[[Element], None]) -> None:
        self._finish = finish

    def run(self, root: Element) -> None:
        self._finish(root)


@cache
def _converter(links: bool, bare_links: bool, tildes: bool) -> Markdown:
    """Return a converter with only the patterns that a text can need: each costs a pass."""
    markdown = Markdown(output_format="html")
    # Blocks are found by `outline`; code, escapes and raw HTML by `spans`, along with math.
    for name in ("normalize_whitespace", "html_block"):
        markdown.preprocessors.deregister(name)
    blocks = markdown.parser.blockprocessors
    paragraph = blocks["paragraph"]
    markdown.parser.blockprocessors = type(blocks)()
    markdown.parser.blockprocessors.register(paragraph, "paragraph", 10)
    unused = ["backtick", "escape", "html", "entity"]
    if not links:
        unused += _LINKS
    if not bare_links:
        unused += ["autolink", "automail"]
    for name in unused:
        markdown.inlinePatterns.deregister(name)
    markdown.treeprocessors.deregister("prettify")
    assert markdown.delimiters
    markdown.delimiters.delimiters["*"].boundary = _ASTERISKS
    if tildes:
        markdown.delimiters.add("~", "del", double=True)
        # Just before emphasis, at 60, which would take a lone tilde for text.
        markdown.inlinePatterns.register(SimpleTagInlineProcessor(_ONE_TILDE, "del"), "tilde", 65)
    for each in markdown.inlinePatterns:
        if isinstance(each, ReferenceInlineProcessor):
            vars(each)["RE_LINK"] = _LABEL  # "[a] [b]" is two links, not one
    if bare_links:
        BareLinks().extendMarkdown(markdown)
    return markdown


class Prose:
    """Converts text from which code, math, addresses and raw HTML have been lifted."""

    def __init__(self, finish: Callable[[Element], None]) -> None:
        self._finish = _Finish(finish)
        self._references: dict[str, tuple[str, str | None]] = {}

    def define(self, label: str, address: str) -> None:
        self._references.setdefault(" ".join(label.lower().split()), (address, None))

    def inline(self, text: str, location: Location) -> str:
        if not _MARKUP.search(text):
            return escape(text, quote=False)
        _check(text, location)
        return self._convert(text).removeprefix("<p>").removesuffix("</p>")

    def _convert(self, text: str) -> str:
        markdown = _converter("[" in text, bool(_BARE_LINK.search(text)), "~" in text)
        markdown.references = self._references
        markdown.treeprocessors.register(self._finish, "finish", -10)  # after "unescape", at 0
        return markdown.convert(text)


def _check(text: str, location: Location) -> None:
    if len(text) > LONGEST_PARAGRAPH and len(TOKEN.sub(".", text)) > LONGEST_PARAGRAPH:
        raise location.error(
            f"the paragraph is past the limit of {LONGEST_PARAGRAPH:,} characters",
            "split it with blank lines",
        )
    if text.count("[") > MAX_DEPTH:
        steps = (1 if sign == "[" else -1 for sign in re.findall(r"[\[\]]", text))
        if max(accumulate(steps, lambda depth, step: max(0, depth + step))) > MAX_DEPTH:
            raise location.error(
                f"brackets are past the limit of {MAX_DEPTH} levels",
                "close them, or nest them less",
            )
