"""Tokens that stand in the text for what Markdown must not touch, or what is not known yet."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from html import escape, unescape

from msgspec import Struct

from ..latex import as_text
from .page import Asset, Drawn, Feature, FoldedAnswer, Id, Link, Part, Question

TOKEN = re.compile("\x02h([0-9]+)\x03")
_TAG = re.compile("<[^<>]*>")
_BREAK = re.compile(r"</t[dh]>|<br\b[^<>]*>|</p>")
# These would run, load or clash if they stood on a page twice, or cannot be read on paper.
_ONLY_ONCE = re.compile(
    r"(?i)<(?:script|style|iframe|object|embed|video|audio|canvas|svg|form|details)\b"
)
_MORE = "<p><i>For its figures and the like, see this note on a screen.</i></p>"


def without_token_marks(text: str) -> str:
    """Return an author's text without the two control characters that enclose a token."""
    return text.replace("\x02", "").replace("\x03", "")


def folds_opened(html: str) -> int:
    """Return how many more <details> this HTML opens than it closes."""
    lower = html.lower()
    return lower.count("<details") - lower.count("</details")


class LinkEdge(Enum):
    START = auto()
    END = auto()


# What the page learns when a token reaches it. A fact adds nothing to the HTML.
Fact = Drawn | Question | FoldedAnswer | Feature | LinkEdge
Content = str | tuple[Part | Fact, ...]


class Piece(Struct):
    """What a token stands for: HTML with more tokens, finished parts, or a maker of either.

    A maker runs only if its token reaches the page, so what an edition omits leaves no trace.
    """

    html: Content | Callable[[], Content]
    text: str = ""  # for titles and search
    tex: str = ""  # a formula as typed
    mathml: str = ""  # a formula as typeset, without tokens
    fact: Fact | None = None
    in_labels: bool = True  # false for a link's tag, an id or an image, which `label` leaves out
    shown: bool = False


class Stash:
    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._literals: dict[tuple[str, str], str] = {}
        self._links: set[str] = set()
        self.link_end = self.hold(Piece("</a>", fact=LinkEdge.END, in_labels=False))

    def hold(self, piece: Piece) -> str:
        self._pieces.append(piece)
        return f"\x02h{len(self._pieces) - 1}\x03"

    def part(self, part: Part) -> str:
        return self.hold(Piece((part,)))

    def fact(self, fact: Fact) -> str:
        return self.hold(Piece("", fact=fact))

    def folded_answer(self, title: str, blocks: Sequence[str]) -> str:
        """Hold the fact that these blocks are an answer, which paper cannot unfold."""
        if not any(blocks):
            return ""
        return self.hold(Piece(lambda: (FoldedAnswer(self.label(title), self.repeated(blocks)),)))

    def outside_labels(self, html: str, fact: Fact | None = None) -> str:
        """Hold HTML that stands on the page, but not where its heading or option is repeated."""
        return self.hold(Piece(html, fact=fact, in_labels=False))

    def id_attribute(self, name: str) -> str:
        """Hold ` id="…"`, which is left out wherever its element is repeated."""
        return self.outside_labels(f' id="{self.part(Id(name))}"')

    def link_start(self, attributes: str) -> str:
        """Hold an opening `<a>`. The token `link_end` closes it."""
        return self.outside_labels(f"<a {attributes}>", LinkEdge.START)

    def literal(self, text: str, html: str | None = None) -> str:
        """Hold fixed text. Equal texts share a token, so that the labels of links still match."""
        key = (text, escape(text) if html is None else html)
        if key not in self._literals:
            self._literals[key] = self.hold(Piece(key[1], text))
        return self._literals[key]

    def with_link(self, piece: Piece) -> str:
        """Hold a link that may come to stand inside another."""
        self._links.add(token := self.hold(piece))
        return token

    def inside_link(self, token: str) -> str:
        """Return a token for the same words without their own link, as links cannot nest."""
        if token not in self._links:
            return token
        return self.hold(Piece(lambda: self.label(token), self.plain(token)))

    def has_math(self, html: str) -> bool:
        return any(self._pieces[int(index)].tex for index in TOKEN.findall(html))

    def links(self) -> tuple[Link | Asset, ...]:
        """Return every link and shown file that is held, whether or not it reaches the page."""
        held = (piece.html[0] for piece in self._pieces if isinstance(piece.html, tuple))
        return tuple(part for part in held if isinstance(part, Link | Asset))

    def label(self, html: str) -> str:
        """Return HTML that can be repeated anywhere: without links, ids, images and footnotes."""
        return "".join(part for part in self.expand(html, as_label=True) if isinstance(part, str))

    def repeated(self, blocks: Sequence[str], more: str = _MORE) -> str:
        """Return the blocks that are only text and math, with a word on any others."""
        labels, kept, folds = [self.label(each) for each in blocks if each], [], 0
        for html in labels:
            if folds <= 0 and _TAG.sub("", html).strip() and not _ONLY_ONCE.search(html):
                kept.append(html)
            folds += folds_opened(html)
        return "".join(kept) + (more if len(kept) < len(labels) else "")

    def readable(self, html: str) -> str:
        """Return plain text with the powers and fractions of its formulas, which is slower."""

        def spelled(token: re.Match[str]) -> str:
            mathml = self._pieces[int(token[1])].mathml
            return escape(as_text(mathml)) if mathml else token[0]

        return self.plain(TOKEN.sub(spelled, html))

    def plain(self, html: str, *, typed: bool = False) -> str:
        """Return the text of some HTML on one line, or with its formulas and spaces as `typed`."""
        if "<" in html:
            html = _TAG.sub("", _BREAK.sub(" ", html))
        chunks = TOKEN.split(unescape(html))
        pieces = (self._pieces[int(index)] for index in chunks[1::2])
        chunks[1::2] = [(typed and each.tex) or each.text for each in pieces]
        text = "".join(chunks)
        if typed:
            return text.strip()
        text = text.replace("\n", " ").strip()
        return " ".join(text.split()) if "  " in text or not text.isprintable() else text

    def expand(self, html: str, *, as_label: bool = False) -> Iterator[Part | Fact]:
        """Yield HTML with every token exchanged for its parts and facts."""
        chunks = iter(TOKEN.split(html))
        yield next(chunks)
        for index, after in zip(chunks, chunks, strict=True):
            piece = self._pieces[int(index)]
            piece.shown = True
            content = piece.html
            if as_label and (callable(content) or not piece.in_labels):
                content = ()
            elif callable(content):
                content = content()
            if piece.fact:
                yield piece.fact
            if not isinstance(content, str):
                yield from content
            elif "\x02" in content:
                yield from self.expand(content, as_label=as_label)
            else:
                yield content
            yield after
