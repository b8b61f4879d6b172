"""Numbers as a person writes them. Every number that a reader sees is formatted here."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NotRequired, TypedDict

MINUS = "−"
# A double holds 15 digits. Dropping the rest makes 0.285, stored as 0.28499…, round up.
DIGITS = 15
# A fraction with a larger denominator tells a reader less than its decimal does.
LARGEST_DENOMINATOR = 999
# Rounding errors stay this many places below the last one shown. Dropping them first makes the SSE
# of 15.9 and 16.4, computed as 0.1249999999999991, round up as 0.125 does.
_GUARD = 8
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)

Real = float | Fraction


class Accepted(TypedDict):
    """A typed number is right when it is within `tolerance` of one of `values`."""

    values: list[float]
    tolerance: float
    within: NotRequired[list[float]]  # so is any number between these two
    close: NotRequired[list[float]]  # roundings that are too coarse
    unit: NotRequired[str]


def _decimal(value: Real) -> Decimal:
    return Decimal(f"{float(value):.{DIGITS}g}")


def _places(value: Decimal) -> int:
    """Two decimals, or as many as it takes to show two significant digits."""
    return max(2, 1 - value.adjusted())


def _rounded(value: Decimal, places: int) -> Decimal:
    for kept in (places + _GUARD, places):
        value = value.quantize(Decimal(1).scaleb(-kept), context=_WIDE)
    return value


def _written(value: Decimal) -> str:
    if not value:
        return "0"
    written = f"{value:f}" if -10 < value.adjusted() < 18 else f"{value.normalize():e}"
    return written.replace("-", MINUS).replace("+", "")


def typed(value: Real) -> str:
    """Return a number with all the decimals that it was typed with: 0.125."""
    return _written(_decimal(value))


def number(value: Real) -> str:
    """Return a number rounded for reading: 1.5, 3.67, 0.0047.

    A zero at the end stays only where it marks a rounding, so 3.2016 gives 3.20.
    """
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else f"{MINUS}∞"
    whole = _decimal(value)
    places = _places(whole)
    rounded = _rounded(whole, places)
    noise = max(abs(whole).scaleb(2 - DIGITS), Decimal(1).scaleb(-places - _GUARD))
    return _written(rounded.normalize(_WIDE) if abs(rounded - whole) <= noise else rounded)


def as_fraction(value: float) -> Fraction:
    """Return the fraction that a typed decimal stands for: 0.1 is 1/10."""
    return Fraction(repr(float(value)))


def exact(value: Fraction) -> str | None:
    """Return a fraction in its plainest exact form, 1.5 or 11/3, or None if it has none."""
    if 10**4 % value.denominator == 0:
        return typed(value) if _decimal(value) == value else None
    if value.denominator <= LARGEST_DENOMINATOR and abs(value.numerator) < 10**DIGITS:
        return str(value).replace("-", MINUS)
    return None


def plain(value: Real) -> str:
    """Return a value exactly where that is short, else rounded."""
    return (isinstance(value, Fraction) and exact(value)) or number(value)


def point(coordinates: Iterable[str]) -> str:
    """Return written coordinates as a point: (1, 2), or 6 on a line."""
    parts = list(coordinates)
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def count(amount: int, noun: str) -> str:
    """Return "1 round" or "1,200 points"."""
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(words: Iterable[str]) -> str:
    """Return "A", "A and B" or "A, B and C"."""
    *rest, last = words
    return f"{', '.join(rest)} and {last}" if rest else last


def accepted(value: Real, tolerance: float | None = None) -> Accepted:
    """Return what counts as this answer.

    Without a tolerance: the answer, or the answer rounded as pages show it or finer.
    """
    slack = abs(float(value)) * 10.0 ** (2 - DIGITS)
    if tolerance is not None:
        return {"values": [float(value)], "tolerance": tolerance * (1 + 1e-12) + slack}
    whole = _decimal(value)
    finest = max(_places(whole) + 1, DIGITS - whole.adjusted())
    roundings = (float(_rounded(whole, places)) for places in range(_places(whole), finest))
    found: Accepted = {"values": [*dict.fromkeys([*roundings, float(whole)])], "tolerance": slack}
    # A whole number of one digit is another answer, rather than a coarse one.
    places = range(1 if abs(whole) < 10 else 0, _places(whole))
    coarse = {float(_rounded(whole, each)) for each in places} - {0, *found["values"]}
    if coarse:
        found["close"] = sorted(coarse)
    return found


def rounding_to(value: float, half: float) -> list[float]:
    """Return the least and the greatest number that round to `value`: 5.35 to just under 5.45."""
    nudge = half * 1e-6 * (-1 if value < 0 else 1)
    return [value - half - nudge, value + half - nudge]
