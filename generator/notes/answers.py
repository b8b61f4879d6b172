"""What follows `answer:` in a quiz, as something that a typed answer can be compared with."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import TypedDict

from .. import formatting
from ..errors import Location
from .spans import REFERENCE, pattern
from .values import Values

_TOLERANCE = re.compile(r"±|\+/?-|\\pm\b")
_DECIMAL = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,2})?"
_NUMBER = re.compile(rf"([+-]?) *(?:(\d{{1,30}}) +(?=\d+ */))?({_DECIMAL})(?: */ *({_DECIMAL}))?")
_GROUP = re.compile(r"\([^(){};]*+\)|\{[^(){};]*+\}")
_FRACTION = re.compile(r"\\[dt]?frac\{([\d.]++)\}\{([\d.]++)\}")


class Items(TypedDict):
    """The coordinates of a point or several, in order, or the members of a set, in any."""

    items: list[formatting.Accepted | str]
    ordered: bool


@dataclass(frozen=True)
class Answer:
    """One of the answers that count as right."""

    text: str
    accepted: formatting.Accepted | Items | None = None  # else it is compared as text


def read_answers(line: str, location: Location, values: Values) -> list[Answer]:
    typed = [each.strip().strip('$`"').strip() for each in line.split("|")]
    if not all(typed):
        raise location.error(
            "an answer is empty", 'write "answer: 3.5" or "answer: centroid | mean"'
        )
    return [_answer(_FRACTION.sub(r"\1/\2", each), location, values) for each in typed]


def _answer(typed: str, location: Location, values: Values) -> Answer:
    head, *tail = (each.strip() for each in _TOLERANCE.split(typed, maxsplit=1))
    text, value, coordinates = _number(head, location, values)
    if not tail:
        if value is not None:
            return Answer(text, formatting.accepted(value))
        if "\\" in text or "$" in text:
            raise location.error("a reader cannot type LaTeX", "write the answer as plain text")
        return Answer(text, _items(text, coordinates, location, values))
    is_percent = tail[0].endswith("%")
    slack, tolerance, _ = _number(tail[0].rstrip("% "), location, values)
    if value is None or tolerance is None or tolerance < 0:
        raise location.error(
            f'"{typed[:60]}" is not a number with a tolerance', 'write it as in "3.6 ± 0.1"'
        )
    if is_percent:
        slack, tolerance = f"{slack}%", tolerance * abs(value) / 100
    return Answer(f"{text} ± {slack}", formatting.accepted(value, tolerance))


def _items(
    text: str, coordinates: tuple[float, ...], location: Location, values: Values
) -> Items | None:
    if coordinates:
        return {"items": list(map(formatting.accepted, coordinates)), "ordered": True}
    if not _GROUP.fullmatch(text):
        return None
    parts = (_number(part.strip(), location, values) for part in text[1:-1].split(","))
    items = [word if value is None else formatting.accepted(value) for word, value, _ in parts]
    return {"items": items, "ordered": text[0] == "("}


def _number(
    typed: str, location: Location, values: Values
) -> tuple[str, float | None, tuple[float, ...]]:
    """Return a text with its references filled in, its value if it is a number, and its
    coordinates if it is a computed point.
    """
    references = pattern(REFERENCE)
    if whole := references.fullmatch(typed):
        computed = values.value(whole["reference"], location)
        return computed.text, computed.number, computed.coordinates
    text = references.sub(lambda each: values.value(each["reference"], location).text, typed)
    if re.fullmatch(r"[+−-]?[1-9]\d{0,2},\d{3}", text):
        raise location.error(
            f'"{text}" can be read in two ways',
            f'write "{text.replace(",", "")}" or "{text.replace(",", ".")}"',
        )
    found = _NUMBER.fullmatch(text.replace(formatting.MINUS, "-").replace(",", "."))
    if not found:
        return text, None, ()
    sign, units, above, below = found.groups()
    if below and not Fraction(below):
        raise location.error(f'"{text}" divides by zero', "check the fraction")
    value = float(int(units or 0) + Fraction(above) / Fraction(below or 1))
    return text.replace("-", formatting.MINUS), -value if sign == "-" else value, ()
