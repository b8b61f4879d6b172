"""Rows that sum up a table, and would otherwise be clustered as points.

Small numbers add up by chance, as 1, 2, 3 and 6 do. So each column in which a row is the sum or the
mean of the others is given rough odds against chance, and the row is refused when those are long.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal

import numpy as np

from ..errors import AuthorError, Location
from .cells import is_missing, is_numeric, read_numbers
from .points import Floats
from .rows import SAMPLE
from .table import Spreadsheet

_ODDS_AT_END = 1_000
_ODDS_INSIDE = 100_000  # totals seldom stand there, and there are more rows to match by chance
_MISMATCH = 10  # divides the odds for each column that does not add up
_NAMED = 4  # multiplies those of a sum in a table of named things, which is seldom made up
_NOISE = 1e-9
_WORD = re.compile(r"\b((grand |sub-?)?totals?|sum|average|mean)\b\W*", re.IGNORECASE)


def check_totals(
    table: Spreadsheet, chosen: list[int], points: Floats, measured: list[int]
) -> None:
    """Refuse a row of sums or means. `points` holds the numbers of the `chosen` columns."""
    columns = dict(zip(chosen, points.T, strict=True))
    if len(points) <= SAMPLE:  # few rows give short odds, so the other columns count too
        for at in set(measured) - set(chosen):
            with suppress(AuthorError):
                cells = [(table.name(at), table.cells(at))]
                columns[at] = read_numbers(cells, table.lines, table.path, table.delimiter)[:, 0]
    unread = [at for at in range(table.width) if at not in columns]
    label_columns = [at for at in unread if at < min(columns)] or unread[:1]
    last = len(points) - 1
    for row, others in _candidates(points):
        is_end = row in (0, last)
        labels = [_labels(table, at, row, others) for at in label_columns]
        if _sums_up([(column[row], column[others]) for column in columns.values()], labels, is_end):
            place = "the last" if row == last else "the first" if row == 0 else "this"
            raise Location(table.path, table.lines[row]).error(
                f"{place} row sums up the others",
                "delete it, or if it is a point, move it to the middle of the table",
            )


def _candidates(points: Floats) -> Iterator[tuple[int, slice]]:
    """Yield each row that may be a summary, with the rows that it would sum up."""
    size, top = len(points), points[:SAMPLE]
    subtotals = np.isclose(top.cumsum(axis=0), 2 * top).all(axis=1)
    # A total may have a mean and a deviation under it.
    for row in sorted({*np.flatnonzero(subtotals).tolist(), size - 3, size - 2, size - 1}):
        if row >= 2 or row == size - 1 > 0:
            yield row, slice(row)
    if size > 2:
        yield 0, slice(1, None)


def _labels(table: Spreadsheet, column: int, row: int, others: slice) -> tuple[str, list[str]]:
    """Return a row's label in a column, and some of those of the other rows."""
    near = range(len(table.rows))[others][:SAMPLE]
    return table.cell(row, column), [table.cell(at, column) for at in near]


def _sums_up(
    columns: Sequence[tuple[float, Floats]], labels: list[tuple[str, list[str]]], is_end: bool
) -> bool:
    """Judge a row by its value and the others' in each column, and likewise by its labels."""
    unique = [label for label, others in labels if label not in others]
    if is_end and any(map(_WORD.fullmatch, unique)):
        return True
    is_named = any(len(set(map(_form, others))) > 1 for _, others in labels)
    odds, misses = {}, 0
    for value, others in columns:
        of_sum, of_mean = _odds_of_sum(value, others), _odds_of_mean(value, others)
        if of_sum or of_mean:
            # Columns in proportion, as in (1, 2), (2, 4), (3, 6), are one coincidence.
            odds[(others[:SAMPLE] / (value or 1)).round(6).tobytes()] = of_sum, of_mean
        else:
            misses += 1
    if not odds:
        return False
    is_apart = any(_stands_apart(*each) for each in labels)
    if is_end and ((is_apart and not misses) or any(map(_WORD.search, unique))):
        return True
    combined = math.prod(map(max, odds.values()))
    if is_named and any(of_sum > 1 for of_sum, _ in odds.values()):
        combined *= _NAMED
    needed = _ODDS_AT_END if is_end or is_apart else _ODDS_INSIDE
    chances: int = _MISMATCH**misses * math.comb(len(odds) + misses, misses)
    return combined >= needed * chances


def _form(label: str) -> str:
    """Return what the labels of a series share: A, B and C have one form, and so do P9 and P10."""
    return "A" if len(label) == 1 and label.isalpha() else re.sub(r"\d+", "9", label)


def _stands_apart(label: str, others: list[str]) -> bool:
    """Return whether a label alone is missing, breaks a series or holds a word like "total"."""
    if label in others or any(map(is_missing, others)):
        return False
    is_series = len(set(map(_form, others))) == 1 and len(set(others)) > 1
    breaks_series = is_series and _form(label) != _form(others[0]) and not is_numeric(label)
    return is_missing(label) or breaks_series or bool(_WORD.search(label))


def _odds_of_sum(value: float, others: Floats) -> float:
    """Return the odds against a value being the sum of the others by chance, or 0 if it is not."""
    error = abs(float(others.sum()) - value)
    largest = float(np.abs(others).max())
    if error > abs(value) / 200 + _NOISE * largest:
        return 0
    terms = others[others != 0]
    if not value or len(terms) < 2 or value in terms or _doubles(value, terms):
        return 1
    unit, step = _grid(value, others)
    # The cells may have been rounded after they were summed.
    if error > unit * math.sqrt(len(terms)) + _NOISE * largest:
        return 0
    steps = abs(value) / (step + 2 * error)
    # One amount is as large as n others together about once in n! times. A small one is more
    # often an outlier that the author put there, as in 1, 3, 3, 1, 1, 9.
    rarity = math.factorial(min(len(terms), 12)) if (terms * value > 0).all() else 1
    return float(steps * min(rarity, steps))


def _doubles(value: float, terms: Floats) -> bool:
    """Return whether the value continues 1, 2, 4, 8, where each is nearly the sum of the rest."""
    return len(terms) > 2 and bool((np.sort(terms)[-3:] == np.divide(value, [8, 4, 2])).all())


def _odds_of_mean(value: float, others: Floats) -> float:
    """Return the odds against a value being the mean of the others by chance, or 0 if it is not."""
    error = abs(float(others.mean()) - value) - _NOISE * abs(value)
    if error > _last_place(value) / 2:
        return 0
    unit, step = _grid(value, others)
    if error > unit / 2:
        return 0
    # Made-up data often has a point at its center.
    if not value or math.isclose(2 * value, others.min() + others.max()):
        return 1
    has_more_decimals = unit < min(map(_last_place, others[:SAMPLE]))
    return max(1, float(others.std()) / step) * (10 if has_more_decimals else 1)


def _last_place(value: float) -> float:
    """Return 0.01 for 3.25, and 1 for a whole number."""
    return 10.0 ** min(0, int(Decimal(f"{value:.15g}").as_tuple().exponent))


def _grid(value: float, others: Floats) -> tuple[float, float]:
    """Return the last decimal place in a column, and the largest step that all its values share."""
    values = [value, *others[:SAMPLE].tolist()]
    unit = min(map(_last_place, values))
    return unit, unit * math.gcd(*(round(each / unit) for each in values))
