"""Emphasis, links and images in a paragraph or a table's cell. pulldown-cmark finds them."""

import re
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from pyromark import Markdown, Options

from .bare_links import bare_links
from .stash import TOKEN, Stash, without_token_marks

_PARSER = Markdown(options=Options.ENABLE_STRIKETHROUGH)
_TAGS = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_SIGN = re.compile(r"[*_~\[<>&@]")
_LABEL = re.compile(r"\[([^\[\]]*+)\]")
# A single tilde strikes only whole words, which spares "~5 to ~10" and LaTeX's "Fig.~1".
_TILDE = r"~~|(?<![^\s(\[*_])~[^\s~][^~]*+(?<!\s)~(?![\w~\x02])|(~)"
# Obsidian's highlight, but not the comparisons in "x==1 or y==2".
_HIGHLIGHT = (
    r"(?<![a-zA-Z0-9=)\]\x03])==(?=[^\s=])((?>(?:[^=]++|=(?!=))*))(?<!\s)==(?![a-zA-Z0-9=])"
)
# Punctuation inside asterisks asks for a space outside them, which Chinese, Japanese and Korean do
# not write. So beside their letters and marks, the asterisks get a letter on both sides.
_WIDE = "[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]"
_BESIDE_WIDE = rf"(?<={_WIDE})\*++(?=\S)|(?<=[^\s*\\])\*++(?={_WIDE})"
_LETTER = "\x03"  # to the parser, and in no note


def is_plain(text: str) -> bool:
    """Tell whether a text is its own HTML. Most is."""
    return not (
        _SIGN.search(text) or "  \n" in text or "==" in text or "://" in text or "www." in text
    )


class Prose:
    """Converts text from which code, math, addresses and raw HTML have been lifted.

    The parser gets each token as a tag such as `<t7>`, which it passes on and treats like the
    punctuation that it stands for.
    """

    def __init__(
        self, stash: Stash, link: Callable[[str], str], image: Callable[[str, str], str]
    ) -> None:
        """`link` gives the attributes for a destination's token, and `image` the whole tag."""
        self._stash, self._link, self._image = stash, link, image
        self._definitions: dict[str, str] = {}
        self._bare: dict[tuple[str, str], str] = {}  # the token of each address and its words
        self._words: dict[str, str] = {}  # what such a token is inside another link

    def define(self, label: str, destination: str) -> None:
        label = self._for_parser(label)
        line = f"\n\n[{label}]: {self._for_parser(destination)}"
        self._definitions.setdefault(_folded(label), line)

    def inline(self, text: str) -> str:
        if is_plain(text):
            return text
        source = self._for_parser(text)
        labels = _LABEL.findall(source) if self._definitions else ()
        definitions = "".join(self._definitions.get(_folded(each), "") for each in labels)
        # The first word and the indents keep any line from opening a block.
        events = _PARSER.events("x " + source.replace("\n", "\n    ") + definitions)
        return self._html(events)[2:]

    def _for_parser(self, text: str) -> str:
        literal = self._stash.literal
        if "@" in text or "://" in text or "www." in text:
            text = bare_links(text, self._bare_link)
        if "~" in text:
            text = re.sub(_TILDE, lambda found: r"\~" if found[1] else found[0], text)
        if "==" in text:
            text = re.sub(_HIGHLIGHT, rf"{literal('', '<mark>')}\1{literal('', '</mark>')}", text)
        text = text.replace("\\<", "<").replace("<", r"\<")
        text = text.replace("\\\x02", "\\\\\x02").replace("\x02h", "<t").replace("\x03", ">")
        return text if text.isascii() else re.sub(_BESIDE_WIDE, rf"{_LETTER}\g<0>{_LETTER}", text)

    def _bare_link(self, address: str, words: str) -> str:
        if (address, words) not in self._bare:
            start = self._stash.link_start(f'href="{escape(address)}"')
            token = self._stash.literal(words, start + escape(words) + self._stash.link_end)
            self._bare[address, words], self._words[token] = token, self._stash.literal(words)
        return self._bare[address, words]

    def _html(self, events: Iterable[Any]) -> str:
        """Return the first paragraph."""
        html: list[str] = []
        opened: list[tuple[str, str, int]] = []  # each open link or image, and where it starts
        for event in events:
            if isinstance(event, str):
                html.append("\n" if event == "SoftBreak" else "<br>\n")
                continue
            [(kind, value)] = event.items()
            if kind in ("Text", "Code"):  # in which an entity may have spelled a token
                html.append(escape(without_token_marks(value), quote=False))
            elif kind == "InlineHtml":
                token = f"\x02h{value[2:-1]}\x03"
                if opened:
                    token = self._words.get(token) or self._stash.inside_link(token)
                html.append(token)
            elif not isinstance(value, str):
                [(tag, details)] = value.items()
                opened.append((tag, details["dest_url"], len(html)))
            elif value in _TAGS:
                html.append(f"<{_TAGS[value]}>" if kind == "Start" else f"</{_TAGS[value]}>")
            elif opened:
                tag, destination, start = opened.pop()
                html[start:] = [self._linked(tag, destination, "".join(html[start:]))]
            elif kind == "End":
                break
        return "".join(html)

    def _linked(self, tag: str, destination: str, inside: str) -> str:
        token = f"\x02h{destination[1:]}\x03"
        if not TOKEN.fullmatch(token):
            return inside
        if tag == "Image":
            return self._image(token, self._stash.plain(inside))
        return self._stash.link_start(self._link(token)) + inside + self._stash.link_end


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())
