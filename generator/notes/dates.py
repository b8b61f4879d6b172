"""The day in a `date`, as people and other tools write it."""

import datetime
import re

from ..errors import Location

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>\d{4})(?!\d)"
_SPELLINGS = (
    rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
    rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
    rf"(?:[a-z]+,? )?{_MONTH} {_DAY},? {_YEAR}",  # perhaps after the day of the week
    rf"(?:[a-z]+,? )?{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
)
_EITHER_ORDER = rf"(\d\d?)[-/](\d\d?)[-/]{_YEAR}"
_ADVICE = "write a date, as in 2025-03-31"


def read_date(text: str, at: Location) -> datetime.date | None:
    """Return None for what names no day, such as "today" or "Spring 2024". A time is ignored."""
    typed = " ".join(text.lower().split())
    if found := next(filter(None, (re.match(each, typed) for each in _SPELLINGS)), None):
        name = found["month"]
        month, day = _MONTHS.index(name) + 1 if name in _MONTHS else int(name), int(found["day"])
    elif found := re.match(_EITHER_ORDER, typed):
        month, day = sorted((int(found[1]), int(found[2])))
        if month < day <= 12:
            raise at.error(f'in "{text[:60]}" the day may be first or second', _ADVICE)
    else:
        return None
    try:
        return datetime.date(int(found["year"]), month, day)
    except ValueError:
        raise at.error(f'"date" cannot be "{text[:60]}"', _ADVICE) from None
