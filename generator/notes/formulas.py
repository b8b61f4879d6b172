"""The formulas of a page: gathered as they are met, and typeset together."""

import re
from collections.abc import Mapping
from html import unescape

from ..errors import Location
from ..latex import Formula, characters, typeset
from .addresses import Addresses
from .stash import Piece, Stash

_NOT_TEXT = re.compile("<[^>]*>|&ApplyFunction;|[\u2061-\u2064\ufe00-\ufe0f]")


class Formulas:
    def __init__(self, stash: Stash, addresses: Addresses) -> None:
        self._stash, self._addresses = stash, addresses
        self._found: list[tuple[Formula, Piece]] = []

    def add(self, formula: Formula) -> str:
        piece = Piece("", tex=formula.tex)
        self._found.append((formula, piece))
        return self._stash.hold(piece)

    def typeset(self, macros: Mapping[str, str], macros_at: Location) -> None:
        if not self._found:
            return
        typeset_all = typeset([formula for formula, _ in self._found], macros, macros_at)
        for (formula, piece), mathml in zip(self._found, typeset_all, strict=True):
            piece.mathml = mathml
            piece.html = self._addresses.in_mathml(mathml, formula.location)
            if not formula.display:
                piece.text = unescape(_NOT_TEXT.sub("", mathml))

    def characters(self) -> frozenset[str]:
        """Return what the formulas that reached the page show."""
        return characters(piece.mathml for _, piece in self._found if piece.shown)
