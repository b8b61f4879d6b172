"""Footnotes, numbered as their marks reach the page. One that has no mark there is left out."""

from functools import partial

from ..errors import Location
from .anchors import Anchors
from .page import Id, Link
from .stash import Piece, Stash


class Footnotes:
    def __init__(self, stash: Stash, anchors: Anchors, labels: set[str]) -> None:
        self._stash, self._anchors = stash, anchors
        self._labels = {label.casefold() for label in labels}
        self._html: dict[str, str] = {}
        self._items: list[str] = []
        self._marks: dict[str, str] = {}

    def define(self, label: str, html: str) -> None:
        self._html.setdefault(label.casefold(), html)

    def mark(self, label: str, location: Location) -> str | None:
        """Return a token for `[^label]`, or None if the note has no such footnote."""
        if label.casefold() not in self._labels:
            return None
        return self._stash.hold(Piece(partial(self._marked, label.casefold(), location)))

    def items(self) -> list[str]:
        """Return the footnotes so far. The list grows while they are shown, if they have marks."""
        return self._items

    def _marked(self, label: str, location: Location) -> str:
        if label not in self._html:  # it was in a solution
            return ""
        if label in self._marks:
            return f"<sup>{self._marks[label]}</sup>"
        number, hold = len(self._items) + 1, self._stash.part
        note, mark = self._anchors.claim(f"fn-{number}"), self._anchors.claim(f"fnref-{number}")
        back = (
            f'&nbsp;<a class="footnote-backref" href="{hold(Link("", mark, location))}"'
            f' aria-label="Back to mark {number}">↩\ufe0e</a>'
        )
        html = self._html[label]
        html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
        self._items.append(f'<li id="{hold(Id(note))}">{html}</li>')
        self._marks[label] = (
            f'<a class="footnote-ref" href="{hold(Link("", note, location))}">{number}</a>'
        )
        return f'<sup id="{hold(Id(mark))}">{self._marks[label]}</sup>'
