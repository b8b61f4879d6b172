"""The files that `exclude` in site.yml keeps out of a site."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import translate
from pathlib import Path
from unicodedata import normalize

from ..errors import Location, Problems
from ..notes.slips import is_slip
from .contents import name_of


class Exclusion:
    """As in .gitignore, a pattern without a slash counts in every folder. Letter case does not."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._typed = {each: _tidied(each) for each in patterns}
        self._patterns = [
            (re.compile(translate(each.strip("/"))), "/" in each) for each in self._typed.values()
        ]

    def covers(self, name: str) -> bool:
        """Tell whether the file with this name in the content folder is left out."""
        return any(_matches(pattern, is_path, name) for pattern, is_path in self._patterns)

    def check(self, paths: Sequence[Path], root: Path, at: Location, problems: Problems) -> None:
        """Report a pattern that misses by a slip. One that only finds nothing may be for later."""
        names = [name_of(path, root) for path in paths] if self._patterns else []
        for (typed, meant), (pattern, is_path) in zip(
            self._typed.items(), self._patterns, strict=True
        ):
            if any(_matches(pattern, is_path, name) for name in names):
                continue
            wanted = meant.strip("/*").removeprefix(f"{root.name.casefold()}/")
            spellings = {each for name in names for each in _spellings(name, is_path=True)}
            spellings |= {each for name in names for each in _spellings(name, is_path=False)}
            like = (it for it in sorted(spellings) if is_slip(wanted, it) or _ends(it, wanted))
            if near := next(like, None):
                what = f'"{typed}" excludes nothing'
                problems.add(at, what, f'did you mean "{near}"?', withholds=True)


def _tidied(pattern: str) -> str:
    pattern = normalize("NFC", pattern).casefold().replace("\\", "/").strip()
    pattern = re.sub(r"^\./", "/", pattern).removeprefix("**/")
    return re.sub(r"/\*{0,2}$", "", pattern).replace("/**/", "/*")


def _matches(pattern: re.Pattern[str], is_path: bool, name: str) -> bool:
    return any(pattern.match(each) for each in _spellings(name, is_path=is_path))


def _spellings(name: str, *, is_path: bool) -> list[str]:
    """Return a file's name and its folders', and a note's also without its ending."""
    parts = name.casefold().split("/")
    if is_path:
        parts = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
    return [*parts, parts[-1].removesuffix(".md")]


def _ends(name: str, wanted: str) -> bool:
    return name.endswith(f"/{wanted}")
