"""Footnotes, numbered as their marks reach the page. One that has no mark there is left out."""

from collections.abc import Iterator
from functools import partial

from ..errors import Location
from .anchors import Anchors
from .page import Id, Link
from .stash import TOKEN, Piece, Stash


class Footnotes:
    def __init__(self, stash: Stash, anchors: Anchors, labels: set[str]) -> None:
        self._stash, self._anchors = stash, anchors
        self._labels = {label.casefold() for label in labels}
        self._html: dict[str, str] = {}
        self._items: list[str] = []
        self._marks: dict[str, str] = {}
        self._public: dict[str, str] = {}  # what search may find of each, until it is taken
        self._label_of: dict[str, str] = {}  # by the token of a mark

    def define(self, label: str, html: str, public_html: str) -> None:
        self._html.setdefault(label.casefold(), html)
        self._public.setdefault(label.casefold(), public_html)

    def public_html(self, html: str) -> str:
        """Return the footnotes whose marks are in this HTML or in one of them, each only once."""
        found = [html] if self._public else []
        for each in found:
            labels = (self._label_of.get(token[0], "") for token in TOKEN.finditer(each))
            found += [" " + self._public.pop(label) for label in labels if label in self._public]
        return "".join(found[1:])

    def mark(self, label: str, location: Location) -> str | None:
        """Return a token for `[^label]`, or None if the note has no such footnote."""
        if label.casefold() not in self._labels:
            return None
        token = self._stash.hold(Piece(partial(self._marked, label.casefold(), location)))
        self._label_of[token] = label.casefold()
        return token

    def html(self) -> Iterator[str]:
        """Yield the list of footnotes in chunks.

        Expand each before asking for the next: a mark inside a footnote adds to the list.
        """
        if self._items:
            yield '\n<div class="footnote"><hr><ol>'
            yield from self._items
            yield "</ol></div>"

    def _marked(self, label: str, location: Location) -> str:
        if label not in self._html:  # it was in a solution
            return ""
        if label in self._marks:
            return f"<sup>{self._marks[label]}</sup>"
        number, hold = len(self._items) + 1, self._stash.part
        note, mark = self._anchors.claim(f"fn-{number}"), self._anchors.claim(f"fnref-{number}")
        start, end = self._stash.link_start, self._stash.link_end
        to_mark, to_note = hold(Link("", mark, location)), hold(Link("", note, location))
        back_start = start(f'class="footnote-backref" {to_mark} aria-label="Back to mark {number}"')
        back = f"&nbsp;{back_start}↩\ufe0e{end}"
        html = self._html[label]
        html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
        self._items.append(f'<li id="{hold(Id(note))}">{html}</li>')
        self._marks[label] = start(f'class="footnote-ref" {to_note}') + f"{number}{end}"
        return f'<sup id="{hold(Id(mark))}">{self._marks[label]}</sup>'
