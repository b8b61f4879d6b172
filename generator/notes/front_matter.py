"""The optional settings at the top of a note."""

import datetime
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import Location, Problems
from .drafts import check_keys

_FENCE = re.compile(r"^(?:---|\.\.\.)[ \t]*+$", re.MULTILINE)
# A note may also open with a rule. Settings start with a key, or there are none.
_OPENING = re.compile(
    r"\s*+---[ \t]*+\n(?=[^:\n]++:\s|(?>(?:[ \t]*+(?:#.*+)?\n)*)(?:[ \t]*+[\w\"'-]++ *+:|---))"
)
_CAPITALIZED = re.compile(r"(?im)^(?:title|description|order|draft|publish(?:ed)?)(?= *:)")
_TOML = re.compile(r"\s*+\+\+\+[ \t]*+\n")


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    description: str = ""
    still: str = ""  # the id of the figure that stands for the note in the contents
    order: float | None = None
    date: datetime.date | None = None
    draft: bool | None = None  # None unless it says so
    macros: dict[str, str] = field(default_factory=dict)
    lines: dict[str, Location] = field(default_factory=dict)


_TYPES = {
    "title": str,
    "description": str,
    "still": str,
    "order": float,
    "date": str | dict[str, str],  # MkDocs has "created" and "updated" under it
    "draft": bool,
    "published": bool,  # Jekyll's word
    "publish": bool,  # Obsidian's
    "macros": dict[str, str],
}


def split_front_matter(text: str, path: Path, problems: Problems) -> tuple[FrontMatter, str, int]:
    """Return a note's settings, the rest of it, and the line on which the rest starts."""
    opening = _OPENING.match(text)
    closing = _FENCE.search(text, opening.end()) if opening else None
    if not opening or not closing:
        if opening:
            problems.add(Location(path), "the front matter is never closed", 'end it with "---"')
        elif _TOML.match(text):
            advice = 'write "key: value" between two lines of "---"'
            problems.add(Location(path), "TOML front matter is not read", advice)
        return FrontMatter(), text, 1
    from ..typed_yaml import convert, parse

    front = FrontMatter()
    origin = Location(path, opening[0].count("\n") + 1)
    with problems.collect():
        yaml = _CAPITALIZED.sub(lambda key: key[0].lower(), text[opening.end() : closing.start()])
        typed = parse(yaml, origin)
        keys = convert(typed, _TYPES, ignore_unknown=True)
        lines = {str(key): key.location for key in typed if key in keys}
        draft = keys.get("draft")
        if False in (keys.get("published"), keys.get("publish")):
            draft = True
        if not draft:  # other tools' keys are ignored, unless they speak of a draft
            check_keys(typed, problems, is_settled=draft is False)
        day = keys.get("date")
        day = day.get("created") if isinstance(day, dict) else day
        front = FrontMatter(
            title=keys.get("title", ""),
            description=keys.get("description", ""),
            still=keys.get("still", ""),
            order=keys.get("order"),
            date=_date(day, lines["date"], problems) if day else None,
            draft=draft,
            macros=keys.get("macros", {}),
            lines=lines,
        )
    return front, text[closing.end() :], text.count("\n", 0, closing.end()) + 1


def _date(text: str, location: Location, problems: Problems) -> datetime.date | None:
    """Read the day; other tools add a time to it."""
    try:
        return datetime.datetime.strptime(re.split("[ T]", text)[0], "%Y-%m-%d").date()
    except ValueError:
        problems.add(location, f'"date" cannot be "{text[:60]}"', "write a date, as in 2025-03-31")
        return None
