"""The formulas of a page: gathered as they are met, and typeset together."""

import re
from collections.abc import Mapping
from functools import partial
from html import escape, unescape

from ..errors import Location, Problems
from ..latex import Formula, Typesetter, characters
from .addresses import Addresses
from .numbers import Numbers
from .page import Feature
from .stash import Piece, Stash

_TAG = re.compile("<[^>]*>")
_COMMENT = re.compile(r"(\\.|\d%)|%.*")  # after a digit, the sign is meant to be seen
_UNSEEN = re.compile("[\u2061-\u2064\ufe00-\ufe0f]")
_LONG = 16  # an inline formula of more characters may be wider than a phone


class Formulas:
    def __init__(self, stash: Stash, addresses: Addresses, numbers: Numbers) -> None:
        self._stash, self._addresses, self._numbers = stash, addresses, numbers
        self._found: list[tuple[Formula, Piece, str]] = []  # each with its token

    def add(self, formula: Formula) -> str:
        piece = Piece(
            "", tex=_COMMENT.sub(r"\1", formula.tex) if "%" in formula.tex else formula.tex
        )
        self._found.append((formula, piece, token := self._stash.hold(piece)))
        return token

    def typeset(self, macros: Mapping[str, str], macros_at: Location, problems: Problems) -> None:
        """A formula that has a problem stays as it was typed."""
        if not self._found:
            return
        typesetter = Typesetter(macros, macros_at)
        typeset_all = typesetter.typeset([formula for formula, _, _ in self._found])
        problems.found += typesetter.problems.found
        for (formula, piece, _), mathml in zip(self._found, typeset_all, strict=True):
            if not mathml:
                piece.text = piece.tex.strip()
                piece.html = f'<code class="unset">{escape(piece.text)}</code>'
                continue
            piece.html = piece.mathml = mathml
            if "eq:" in mathml:  # how the anchors of equations start
                piece.html = self._addresses.in_mathml(mathml, formula.location)
                piece.fact = Feature.REFERENCES if ' href="' in mathml else None
            if not formula.display:
                text = unescape(_TAG.sub("", mathml))
                piece.text = text if text.isascii() else _UNSEEN.sub("", text)
                if len(text) > _LONG and mathml.startswith("<math"):
                    piece.html = f'<span class="long-formula">{piece.html}</span>'
        for label, equation in typesetter.labeled.items():
            formula, _, token = self._found[equation.index]
            numbered = self._numbers.add(label, formula.location, equation.number)
            numbered.anchor, numbered.preview = equation.anchor, partial(self._preview, token)

    def _preview(self, token: str) -> tuple[str]:
        return (f'<div class="formula">{self._stash.label(token)}</div>',)

    def characters(self) -> frozenset[str]:
        """Return what the formulas that reached the page show."""
        return characters(piece.mathml for _, piece, _ in self._found if piece.shown)
