"""Example fences as figures, each drawn only if it reaches the page."""

import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..edition import Edition
from ..errors import Location
from .anchors import Anchors, slug
from .outline import Block
from .page import Drawn, Id, Part
from .progress import ProgressKeys
from .stash import Piece, Stash
from .text import Text
from .values import Values

if TYPE_CHECKING:
    from ..examples.solved import Example

_HOLE = "\x02anchor\x03"
_TITLE_KEY = re.compile(r"^[ \t]*+title *:", re.MULTILINE)


@dataclass
class _Figure:
    example: "Example"
    key: str
    title: str
    wish: str = ""  # its anchor, unless that is taken
    anchor: str = ""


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
        figure = _Figure(example, self._keys.make("f", f"{fence.info}\n{fence.text}"), title)
        self._figures.append(figure)
        return self._stash.hold(Piece(partial(self._drawn, figure))), title

    def name(self, anchors: Anchors) -> None:
        """Give each figure its anchor. Those with an `id` choose first."""
        numbered = enumerate(self._figures, 1)
        for number, figure in sorted(numbered, key=lambda each: not each[1].example.id):
            wish = figure.example.id or slug(self._stash.plain(figure.title, typed=True))
            figure.wish = wish or f"figure-{number}"
            figure.anchor = anchors.claim(figure.wish)

    def _drawn(self, figure: _Figure) -> tuple[Part | Drawn, ...]:
        from ..figures.render import render

        title = self._stash.label(figure.title) or None
        html, steps = render(
            figure.example, anchor=_HOLE, key=figure.key, title_html=title, edition=self._edition
        )
        before, _, after = html.partition(_HOLE)
        return before, Id(figure.anchor), after, Drawn(figure.anchor, steps, figure.wish)
