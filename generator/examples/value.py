"""What `{{ name.field }}` stands for, in prose and in math."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .. import formatting

_TEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "^": "ˆ",
    "~": "˜",
    **{sign: "\\" + sign for sign in "{}$%&#_"},
}


@dataclass(frozen=True)
class Value:
    text: str
    tex: str
    number: float | None = None  # at full precision
    parts: tuple["Value", ...] = ()  # a point's coordinates, a set's members, a series' items
    is_ordered: bool = False


def numeral(text: str, value: float | None = None) -> Value:
    """Return a number, or a point, that is already written."""
    tex = re.sub(r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}", text.replace(formatting.MINUS, "-"))
    tex = re.sub(r"e(-?\d+)", r" \\times 10^{\1}", tex)
    return Value(text, re.sub(r"(?<=\d),(?=\d)", "{,}", tex), value)


def point(coordinates: Iterable[Value]) -> Value:
    """Return "(1, 2)", or 6 on a line."""
    parts = tuple(coordinates)
    if len(parts) == 1:
        return parts[0]
    written = numeral(formatting.point(part.text for part in parts))
    return replace(written, parts=parts, is_ordered=True)


def decimal(value: float) -> Value:
    return numeral(formatting.number(value), float(value))


def whole(value: int) -> Value:
    return numeral(f"{value:,}", float(value))


def word(text: str) -> Value:
    is_letter = len(text) == 1 and text.isascii() and text.isalpha()
    escaped = "".join(_TEX_ESCAPES.get(sign, sign) for sign in text)
    return Value(text, text if is_letter else rf"\text{{{escaped}}}")


def in_braces(members: Iterable[Value]) -> Value:
    """Return "{A, B}"."""
    items = list(members)
    text, tex = ", ".join(item.text for item in items), ", ".join(item.tex for item in items)
    return Value(f"{{{text}}}", rf"\{{{tex}\}}", parts=tuple(items))


def series(values: Iterable[Value]) -> Value:
    """Return "A, B and C", which in math is a list with commas."""
    items = list(values)
    if len(items) == 1:
        return items[0]
    text = formatting.listing(item.text for item in items)
    return Value(text, r",\ ".join(item.tex for item in items), parts=tuple(items))
