"""Tokens that stand in the text for what Markdown must not touch, or what is not known yet."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape, unescape

from ..latex import as_text
from .page import Asset, Link, Part

TOKEN = re.compile("\x02h([0-9]+)\x03")
_FORMULA_STARTS = ("<math", '<span class="long-formula">')
_TAG = re.compile("<[^<>]*>")
_BREAK = re.compile(r"</t[dh]>|<br\b[^<>]*>|</p>")
_LINK_OR_ID = re.compile(r'</?a\b[^<>]*>|<img\b[^<>]*>| (?:id|href)=""')


@dataclass(slots=True)
class Piece:
    """What a token stands for: HTML with more tokens, finished parts, or a maker of either.

    A maker runs only if its token reaches the page, so what an edition omits leaves no trace.
    """

    html: str | tuple[Part, ...] | Callable[[], str | tuple[Part, ...]]
    text: str = ""  # for titles and search
    tex: str = ""  # a formula as typed
    shown: bool = False


class Stash:
    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._literals: dict[tuple[str, str], str] = {}

    def hold(self, piece: Piece) -> str:
        self._pieces.append(piece)
        return f"\x02h{len(self._pieces) - 1}\x03"

    def part(self, part: Part) -> str:
        return self.hold(Piece((part,)))

    def literal(self, text: str, html: str | None = None) -> str:
        """Hold fixed text. Equal texts share a token, so that the labels of links still match."""
        key = (text, escape(text) if html is None else html)
        if key not in self._literals:
            self._literals[key] = self.hold(Piece(key[1], text))
        return self._literals[key]

    def has_math(self, html: str) -> bool:
        return any(self._pieces[int(index)].tex for index in TOKEN.findall(html))

    def links(self) -> tuple[Link | Asset, ...]:
        """Return every link and shown file that is held, whether or not it reaches the page."""
        held = (piece.html[0] for piece in self._pieces if isinstance(piece.html, tuple))
        return tuple(part for part in held if isinstance(part, Link | Asset))

    def parts(self, html: str) -> tuple[Part, ...]:
        """Return HTML with every token exchanged, and with neighboring strings joined."""
        parts: list[Part] = []
        strings = []
        for part in self._expand(html, make=True):
            if isinstance(part, str):
                strings.append(part)
            else:
                parts += ["".join(strings), part]
                strings.clear()
        return (*parts, "".join(strings))

    def label(self, html: str) -> str:
        """Return HTML that can be repeated anywhere: without links, ids, images and footnotes."""
        parts = self._expand(html, make=False)
        return _LINK_OR_ID.sub("", "".join(part for part in parts if isinstance(part, str)))

    def readable(self, html: str) -> str:
        """Return plain text with the powers and fractions of its formulas, which is slower."""

        def spelled(token: re.Match[str]) -> str:
            mathml = self._pieces[int(token[1])].html
            is_math = isinstance(mathml, str) and mathml.startswith(_FORMULA_STARTS)
            return escape(as_text(str(mathml))) if is_math else token[0]

        return self.plain(TOKEN.sub(spelled, html))

    def plain(self, html: str, *, typed: bool = False) -> str:
        """Return the text of some HTML on one line, or with its formulas and spaces as `typed`."""
        if "<" in html:
            html = _TAG.sub("", _BREAK.sub(" ", html))
        chunks = TOKEN.split(unescape(html))
        pieces = (self._pieces[int(index)] for index in chunks[1::2])
        chunks[1::2] = [(typed and each.tex) or each.text for each in pieces]
        text = "".join(chunks)
        return text.strip() if typed else " ".join(text.split())

    def _expand(self, html: str, *, make: bool) -> Iterator[Part]:
        chunks = iter(TOKEN.split(html))
        yield next(chunks)
        for index, after in zip(chunks, chunks, strict=True):
            piece = self._pieces[int(index)]
            piece.shown = True
            content = piece.html
            if callable(content):
                content = content() if make else ()
            if not isinstance(content, str):
                yield from content
            elif "\x02" in content:
                yield from self._expand(content, make=make)
            else:
                yield content
            yield after
