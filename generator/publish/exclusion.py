"""The files that `exclude` in site.yml keeps out of a site."""

import re
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from ..errors import Location, Problems
from ..notes.slips import is_slip
from .contents import NOTE_SUFFIX


class Exclusion:
    """A pattern without a slash counts in every folder. `*` is any text; case does not matter."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._patterns = {each: _compiled(each) for each in patterns}

    def covers(self, name: str) -> bool:
        """Tell whether the file with this name in the content folder is left out."""
        return any(pattern.match(name.casefold()) for pattern in self._patterns.values())

    def check(self, names: Sequence[str], at: Location, problems: Problems) -> None:
        """Report a pattern that finds nothing, but comes near. Any other may be for later."""
        for typed, pattern in self._patterns.items():
            if any(pattern.match(name.casefold()) for name in names):
                continue
            # Several names may be run together, or a path may start in the wrong place.
            pieces = re.split("[,;{}]", _folded(typed))
            meant = {each.strip(" /*").rpartition("/")[2] for each in pieces}
            for word, path in _parts(names):
                if any(is_slip(each, word) for each in meant):
                    advice = f'did you mean "{path}"? Write several as [one, other]'
                    problems.add(at, f'"{typed}" excludes nothing', advice, withholds=True)
                    break


def _folded(pattern: str) -> str:
    return normalize("NFC", pattern).casefold().replace("\\", "/").strip()


def _compiled(typed: str) -> re.Pattern[str]:
    """Return a pattern for the name of a file that is the one meant, or lies inside it."""
    pattern = re.sub(r"/\*{0,2}$", "", _folded(typed)).replace("/**/", "/*")
    is_anywhere = "/" not in pattern or pattern.startswith("**/")
    pieces = re.split(r"\*+", re.sub(r"^(?:\.|\*\*)?/", "", pattern))
    start = "(?:.*/)?" if is_anywhere else ""
    return re.compile(
        rf"(?s){start}{'.*'.join(map(re.escape, pieces))}(?:/|$|{NOTE_SUFFIX.pattern})"
    )


def _parts(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield the name of each folder and file, a note's also without its ending, and its path."""
    for name in names:
        parts = name.split("/")
        for end, part in enumerate(parts, 1):
            for word in {part.casefold(), NOTE_SUFFIX.sub("", part.casefold())}:
                yield word, "/".join(parts[:end])
