"""The one error type that authors see."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Location:
    """A line of one of the author's files, counted from 1."""

    path: Path
    line: int = 1

    def below(self, lines: int) -> "Location":
        return Location(self.path, self.line + lines)

    def error(self, what: str, fix: str) -> "AuthorError":
        """Return the error to raise for a problem on this line."""
        return AuthorError([Problem(self, what, fix)])

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    location: Location
    what: str
    fix: str
    is_unknown_macro: bool = False  # so a macro in the settings could mend it

    def __str__(self) -> str:
        return f"{self.location}: {self.what}; {self.fix}"


class AuthorError(Exception):
    """Problems that the author can fix, each once and in the order of their files and lines."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    """Gathers the problems of independent steps, so that one run reports them all."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, location: Location, what: str, fix: str) -> None:
        self.found.append(Problem(location, what, fix))

    @contextmanager
    def collect(self) -> Iterator[None]:
        try:
            yield
        except AuthorError as error:
            self.found += error.problems

    def raise_any(self) -> None:
        if self.found:
            raise AuthorError(self.found)


def suggest(typed: str, known: Iterable[str], otherwise: str) -> str:
    """Return the advice for a name that is not known: the likeliest one, or `otherwise`."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold(), names, n=1)
    return f'did you mean "{names[close[0]]}"?' if close else otherwise


@dataclass(frozen=True)
class KeyLines:
    """Where an example starts, and the line of each key that it was given."""

    location: Location
    lines: Mapping[str, Location]

    def at(self, *keys: str) -> Location:
        """Return the line of the first of these keys that was given, or the example's first."""
        return next((self.lines[key] for key in keys if key in self.lines), self.location)


def check_limit(location: Location, amount: int, what: str, limit: int, fix: str) -> None:
    """Refuse an amount that is past its limit."""
    if amount > limit:
        raise location.error(f"{amount:,} {what} are past the limit of {limit:,}", fix)
