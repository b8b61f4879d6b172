"""`@fig-plot` and `[@lloyd82, p. 3]`: references to labels, and citations of works."""

import re
from typing import TYPE_CHECKING

from ..errors import AuthorError, Location, Problems
from .citations import Citations
from .numbers import KEY, kind_of
from .page import Feature, Reference
from .spans import pattern
from .stash import Piece, Stash

if TYPE_CHECKING:
    from ..bibliography import Work

_AT = rf"(?<![a-zA-Z0-9À-ɏ@/=])@(?P<key>{KEY})"  # not inside an email or a web address
_NO_LINK = r"(?!\(|\[(?!@))"
_BRACKETS = rf"\[(?P<inside>[^\[\]@]*+@[^\[\]]*+)\]{_NO_LINK}"
_IN_TEXT = rf"{_AT}(?: ?\[(?P<place>(?=[^\[\]]*\d)[^\[\]@^]++)\]{_NO_LINK})?"
_WIDE = "(?<=[a-zA-Z0-9])[\u2e80-\ud7ff]"  # Chinese, Japanese and Korean go on without a space
_IN_BRACKETS = rf"(?P<short>-)?{_AT}"


class Mentions:
    def __init__(self, stash: Stash, citations: Citations, problems: Problems) -> None:
        self._stash, self._citations, self._problems = stash, citations, problems
        self.labels: set[str] = set()

    def lift(self, text: str, typed: str, start: Location) -> str:
        """Return a text with tokens for its mentions. `typed` is the text before any lifting."""
        self._typed, self._start, self._position = typed, start, 0
        return pattern(f"{_BRACKETS}|{_IN_TEXT}").sub(self._lifted, text)

    def _lifted(self, found: re.Match[str]) -> str:
        if found["inside"]:
            return self._brackets(found["inside"])
        key, place = found["key"], found["place"]
        at = self._location_of(key)
        if not self._work(key, at) and (end := pattern(_WIDE).search(key)):
            key, place = key[: end.start()], None
        rest = found[0][len(key) + 1 :]
        if work := self._work(key, at):
            names = self._stash.literal(work.names)
            year = self._citations.mention(work, at, with_names=False)
            return f"{names} ({year}, {_dashed(place)})" if place else f"{names} ({year}){rest}"
        if label := _as_label(key):
            return self._reference(label, at, is_short=False) + rest
        return found[0]

    def _brackets(self, inside: str) -> str:
        """Works go in parentheses, and brackets that start with a reference are dropped."""
        kinds = set()

        def lifted(found: re.Match[str]) -> str:
            key, is_short = found["key"], bool(found["short"])
            at = self._location_of(key)
            if work := self._work(key, at):
                kinds.add("work")
                return self._citations.mention(work, at, with_names=not is_short)
            if label := _as_label(key):
                kinds.add("label")
                return self._reference(label, at, is_short)
            with self._problems.collect():
                self._citations.check_known(key, at)
            return found[0]

        text = pattern(_IN_BRACKETS).sub(lifted, inside)
        if "work" in kinds:
            return f"{self._stash.literal('(')}{_dashed(text)})"
        return text if kinds and inside.startswith(("@", "-@")) else f"[{text}]"

    def _work(self, key: str, at: Location) -> "Work | None":
        try:
            return self._citations.find(key)
        except AuthorError as error:
            self._problems.found += [each.met_at(at) for each in error.problems]
            return None

    def _reference(self, label: str, at: Location, is_short: bool) -> str:
        self.labels.add(label)
        stash, reference = self._stash, Reference(label, at)
        words = reference.mark("number" if is_short else "name")
        link = stash.link_start(f'class="ref" {stash.part(reference)}') + words + stash.link_end
        html = stash.fact(Feature.REFERENCES) + link + ("" if is_short else reference.mark("note"))
        return stash.with_link(Piece(html, words))

    def _location_of(self, key: str) -> Location:
        """Lifting took line breaks out of the text, so look for the key in what was typed."""
        if (position := self._typed.find(f"@{key}", self._position)) >= 0:
            self._start = self._start.below(self._typed.count("\n", self._position, position))
            self._position = position + 1
        else:  # an escape has changed it, and searching on would take long
            self._position = len(self._typed)
        return self._start


def _dashed(place: str) -> str:
    return place.replace("--", "–")  # as in "pp. 3--4"


def _as_label(key: str) -> str:
    """Return the label that a key means, if any. A sentence may start with "@Fig-plot"."""
    label = key[0].lower() + key[1:]
    return label if kind_of(label) else ""
