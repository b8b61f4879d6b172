"""Example fences as figures, each drawn only if it reaches the page."""

import re
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..edition import Edition
from ..errors import Location
from .anchors import Anchors, slug
from .outline import Block
from .page import Drawn, FoldedAnswer, Id, Part
from .progress import ProgressKeys
from .stash import Piece, Stash
from .text import Text
from .values import Values

if TYPE_CHECKING:
    from ..examples.example import Example
    from ..film.film import Words

_TITLE_KEY = re.compile(r"^[ \t]*+title *:", re.MULTILINE)


@dataclass
class _Figure:
    example: "Example"
    key: str
    title: str
    wish: str = ""  # its anchor, unless that is taken
    anchor: str = ""


def _short(key: str) -> str:
    """Return a key's nine hexadecimal digits as six signs. Every id in a figure repeats them."""
    return urlsafe_b64encode(bytes.fromhex(key[1:] + "0"))[:6].decode()


class Figures:
    def __init__(
        self, stash: Stash, text: Text, values: Values, keys: ProgressKeys, edition: Edition
    ) -> None:
        self._stash, self._text, self._values = stash, text, values
        self._keys, self._edition = keys, edition
        self._figures: list[_Figure] = []

    def add(self, fence: Block, location: Location) -> tuple[str, str]:
        """Return a token for the figure, and the HTML of its title."""
        example = self._values.example(fence)
        if example.hidden:
            return "", ""
        if key := _TITLE_KEY.search(fence.text):
            location = location.below(1 + fence.text.count("\n", 0, key.start()))
        title = self._text.title(example.title or "", location)
        figure = _Figure(
            example, _short(self._keys.make("f", f"{fence.info}\n{fence.text}")), title
        )
        self._figures.append(figure)
        return self._stash.hold(Piece(partial(self._drawn, figure))), title

    def prepare(self, anchors: Anchors, words: "Words") -> None:
        """Give each figure its anchor, those with an `id` first, and a way to word its steps."""
        self._words = words
        numbered = enumerate(self._figures, 1)
        for number, figure in sorted(numbered, key=lambda each: not each[1].example.id):
            wish = figure.example.id or slug(self._stash.plain(figure.title, typed=True))
            figure.wish = wish or f"figure-{number}"
            figure.anchor = anchors.claim(figure.wish)

    def _drawn(self, figure: _Figure) -> tuple[Part | Drawn | FoldedAnswer, ...]:
        from ..examples.figure import figure_of

        title = Markup(self._stash.label(figure.title))
        drawn = figure_of(
            figure.example, key=figure.key, title=title, edition=self._edition, words=self._words
        )
        parts = ('<figure class="replay" id="', Id(figure.anchor), f'">\n{drawn.inside}</figure>')
        name = (title or "Exercise") + (", problem 1" if figure.example.has_other_problems else "")
        answers = [FoldedAnswer(name, drawn.outcome)] if drawn.outcome else []
        return (
            *parts,
            *answers,
            Drawn(figure.anchor, drawn.steps, figure.wish, drawn.needs, drawn.cover),
        )
