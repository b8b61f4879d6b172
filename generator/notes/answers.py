"""What follows `answer:` in a quiz, as something that a typed answer can be compared with."""

import re
from dataclasses import dataclass
from fractions import Fraction

from .. import formatting
from ..errors import Location
from .spans import REFERENCE, pattern
from .values import Values

_TOLERANCE = re.compile(r"±|\+/?-|\\pm\b")
_DECIMAL = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,2})?"
_NUMBER = re.compile(rf"([+-]?) *(?:(\d{{1,30}}) +(?=\d+ */))?({_DECIMAL})(?: */ *({_DECIMAL}))?")
_FRACTION = re.compile(r"\\[dt]?frac\{([\d.]++)\}\{([\d.]++)\}")


@dataclass(frozen=True)
class Answer:
    """One of the answers that count as right."""

    text: str
    number: formatting.Accepted | None = None


def read_answers(line: str, location: Location, values: Values) -> list[Answer]:
    typed = [each.strip().strip('$`"').strip() for each in line.split("|")]
    if not all(typed):
        raise location.error(
            "an answer is empty", 'write "answer: 3.5" or "answer: centroid | mean"'
        )
    return [_answer(_FRACTION.sub(r"\1/\2", each), location, values) for each in typed]


def _answer(typed: str, location: Location, values: Values) -> Answer:
    head, *tail = (each.strip() for each in _TOLERANCE.split(typed, maxsplit=1))
    text, value = _number(head, location, values)
    if not tail:
        if value is not None:
            return Answer(text, formatting.accepted(value))
        if "\\" in text or "$" in text:
            raise location.error("a reader cannot type LaTeX", "write the answer as plain text")
        return Answer(text)
    is_percent = tail[0].endswith("%")
    slack, tolerance = _number(tail[0].rstrip("% "), location, values)
    if value is None or tolerance is None or tolerance < 0:
        raise location.error(
            f'"{typed[:60]}" is not a number with a tolerance', 'write it as in "3.6 ± 0.1"'
        )
    if is_percent:
        slack, tolerance = f"{slack}%", tolerance * abs(value) / 100
    return Answer(f"{text} ± {slack}", formatting.accepted(value, tolerance))


def _number(typed: str, location: Location, values: Values) -> tuple[str, float | None]:
    """Return a text with its references filled in, and its value if it is a number."""
    references = pattern(REFERENCE)
    if whole := references.fullmatch(typed):
        computed = values.value(whole["reference"], location)
        return computed.text, computed.number
    text = references.sub(lambda each: values.value(each["reference"], location).text, typed)
    if re.fullmatch(r"[+−-]?[1-9]\d{0,2},\d{3}", text):
        raise location.error(
            f'"{text}" can be read in two ways',
            f'write "{text.replace(",", "")}" or "{text.replace(",", ".")}"',
        )
    found = _NUMBER.fullmatch(text.replace(formatting.MINUS, "-").replace(",", "."))
    if not found:
        return text, None
    sign, units, above, below = found.groups()
    if below and not Fraction(below):
        raise location.error(f'"{text}" divides by zero', "check the fraction")
    value = float(int(units or 0) + Fraction(above) / Fraction(below or 1))
    return text.replace("-", formatting.MINUS), -value if sign == "-" else value
