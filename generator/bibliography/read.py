"""A BibTeX file, in which works are looked up by key."""

from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from ..files import read_text
from .entries import Entry, split_entries
from .fields import inherited, shown_fields
from .work import Work, work_from

LIMIT_MB = 20


class Bibliography:
    """An entry is checked only when it is asked for, so a fault that nobody cites does no harm."""

    def __init__(self, text: str, path: Path) -> None:
        entries, self._strings = split_entries(text, path)
        self._entries: dict[str, list[Entry]] = {}
        for entry in entries:
            self._entries.setdefault(entry.key.casefold(), []).append(entry)
        self._works: dict[str, Work] = {}
        self.keys: Collection[str] = tuple(same[0].key for same in self._entries.values())

    def find(self, key: str) -> Work | None:
        """Return the work with this key in any letter case, or raise the fault of its entry."""
        key = key.casefold()
        if key in self._entries and key not in self._works:
            first, *copies = self._entries[key]
            work = self._work(first)
            for copy in copies:
                if self._work(copy).order != work.order:
                    raise copy.location.error(
                        f'another work has the key "{first.key}", on line {first.location.line}',
                        "give one of them a new key, or delete it",
                    )
            self._works[key] = work
        return self._works.get(key)

    def _work(self, entry: Entry) -> Work:
        fields = shown_fields(entry, self._strings)
        if parent := fields.get("crossref"):
            if parent.casefold() in self._entries:
                whole = shown_fields(self._entries[parent.casefold()][0], self._strings)
                fields = inherited(whole) | fields
            elif fields.keys().isdisjoint(["year", "date"]):
                raise entry.location.error(
                    f'"{entry.key}" has the crossref "{parent}", which is no key in this file',
                    "add that entry, or copy its year and title into this one",
                )
        return work_from(entry.key, entry.kind, fields)


def read_bibliography(path: Path) -> Bibliography:
    """Return a file's bibliography, which is the same object until the file's text changes."""
    return _remembered(read_text(path, LIMIT_MB), path)


@lru_cache(maxsize=16)
def _remembered(text: str, path: Path) -> Bibliography:
    return Bibliography(text, path)
