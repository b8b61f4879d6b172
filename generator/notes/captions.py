"""The Markdown of an algorithm's steps as HTML. It has math, but no raw HTML and no files."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from ..edition import Edition
from ..errors import AuthorError, Location, Problems
from ..latex import characters
from .body import Body
from .outline import Block, outline
from .page import Id, Link
from .shared import Shared
from .spans import spans
from .stash import without_token_marks

_FORMULA = re.compile("<math(?: class=tall)?>.*?</math>")
_MARKS = re.compile(r"[$*_`\\\[&~]|://")
# All that could open a tag, a value, a comment, an image, a reference or a link to a note.
_OPENERS = re.compile(r"[<{%]|(?<![\w/])@|!(?=\[)|\[(?![^\[\]]*\]\(https?://)")


class Captions:
    """Converts texts with a note's macros, and keeps the characters that their formulas show."""

    def __init__(self, macros: Mapping[str, str], macros_at: Location) -> None:
        self._macros, self._macros_at = macros, macros_at
        self._known: dict[tuple[str, bool], Markup] = {}
        self.math_characters: set[str] = set()

    def __call__(self, text: str, origin: Location | None, blocks: bool) -> Markup:
        if isinstance(text, Markup):
            if formulas := set(_FORMULA.findall(text)):
                self.math_characters |= characters(formulas)
            return text
        if not blocks and not _MARKS.search(text):
            return Markup.escape(text)
        if (text, blocks) not in self._known:
            at = origin or self._macros_at
            try:
                self._known[text, blocks] = self._converted(text, at, blocks)
            except AuthorError as error:
                # Its lines are not those of the file that yields it.
                raise AuthorError(replace(each, location=at) for each in error.problems) from None
        return self._known[text, blocks]

    def _converted(self, text: str, at: Location, blocks: bool) -> Markup:
        problems, text = Problems(), _escaped(without_token_marks(text))
        note = outline(text, at) if blocks else Block("note", at.line)
        body = Body(note, at.path, Shared(Path(), at), Edition(), problems)
        html = (
            "\n".join(block.html for block in body.blocks) if blocks else body.text.inline(text, at)
        )
        body.formulas.typeset(self._macros, self._macros_at, problems)
        problems.raise_any()
        pieces = []
        for part in body.stash.expand(html):
            match part:
                case str():
                    pieces.append(part)
                case Id(name) | Link(fragment=name):
                    pieces.append(str(Markup.escape(name)))
        self.math_characters |= body.formulas.characters()
        return Markup("".join(pieces))


def _escaped(text: str) -> str:
    pieces, position = [], 0
    for span in spans(text):
        if span.kind in ("code", "inline", "display", "escape"):
            pieces += [
                _OPENERS.sub(r"\\\g<0>", text[position : span.start]),
                text[span.start : span.end],
            ]
            position = span.end
    return "".join([*pieces, _OPENERS.sub(r"\\\g<0>", text[position:])])
