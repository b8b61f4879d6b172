"""The optional settings at the top of a note."""

import datetime
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import Location, Problems

_FENCE = re.compile(r"^(?:---|\.\.\.)[ \t]*+$", re.MULTILINE)
# A note may also open with a rule. Settings start with a key, or there are none.
_OPENING = re.compile(
    r"\s*+---[ \t]*+\n(?=[^:\n]++:\s|(?:[ \t]*+(?:#.*+)?\n)*+(?:[ \t]*+[\w\"'-]++ *+:|---))"
)
_CAPITALIZED = re.compile(r"(?im)^(?:title|description|order|draft|publish(?:ed)?)(?= *:)")
_DRAFT_SLIP = re.compile(r"(?im)^(?:is[_-]?draft|drafts|drafted|darft|dratf|drat|daft)(?= *:)")
_TOML = re.compile(r"\s*+\+\+\+[ \t]*+\n")


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    description: str = ""
    order: float | None = None
    date: datetime.date | None = None
    draft: bool = False
    macros: dict[str, str] = field(default_factory=dict)
    lines: dict[str, Location] = field(default_factory=dict)


@cache
def _schema() -> Any:
    import msgspec

    class Keys(msgspec.Struct):
        title: str = ""
        description: str = ""
        order: float | None = None
        date: str | dict[str, str] = ""  # MkDocs has "created" and "updated" under it
        draft: bool = False
        published: bool = True  # Jekyll's word
        publish: bool = True  # Obsidian's
        macros: dict[str, str] = {}

    return Keys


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
    from ..typed_yaml import load

    front = FrontMatter()
    origin = Location(path, opening[0].count("\n") + 1)
    with problems.collect():
        yaml = _CAPITALIZED.sub(lambda key: key[0].lower(), text[opening.end() : closing.start()])
        keys, lines = load(yaml, origin, _schema(), ignore_unknown=True)
        # Other tools' keys are ignored, but a slip in this one would publish the note.
        for slip in _DRAFT_SLIP.finditer(yaml):
            at = origin.below(yaml.count("\n", 0, slip.start()))
            problems.add(at, f'unknown key "{slip[0]}"', 'did you mean "draft"?')
        day = keys.date.get("created") if isinstance(keys.date, dict) else keys.date
        date = _date(day, lines["date"], problems) if day else None
        draft = keys.draft or not (keys.published and keys.publish)
        front = FrontMatter(
            keys.title, keys.description, keys.order, date, draft, keys.macros, lines
        )
    return front, text[closing.end() :], text.count("\n", 0, closing.end()) + 1


def _date(text: str, location: Location, problems: Problems) -> datetime.date | None:
    """Read the day; other tools add a time to it."""
    try:
        return datetime.datetime.strptime(re.split("[ T]", text)[0], "%Y-%m-%d").date()
    except ValueError:
        problems.add(location, f'"date" cannot be "{text[:60]}"', "write a date, as in 2025-03-31")
        return None
