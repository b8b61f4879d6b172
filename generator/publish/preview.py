"""The site as it would be built now, kept in memory and rebuilt when a file changes."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from threading import Condition
from unicodedata import normalize

from watchfiles import watch

from ..edition import Edition
from ..errors import AuthorError
from ..notes.page import Page
from .book import check_content, read_book
from .reading import Outcome, is_note, walk
from .settings import FILE_NAME
from .site import Files, site_files

Snapshot = Mapping[str, tuple[int, ...]]  # what the system records of each file


@dataclass(frozen=True)
class State:
    files: Files  # of the last build that worked
    error: str = ""
    version: str = field(default_factory=lambda: token_hex(4))


class Preview:
    def __init__(self, root: Path) -> None:
        check_content(root)
        self.state = State({})
        self._root = root
        self._outcomes: dict[Path, Outcome] = {}
        self._snapshot: Snapshot | None = None
        self._news = Condition()

    def follow(self) -> Iterator[State]:
        """Yield the state now, and again after each change."""
        yield self.refresh()
        # Events only say when to look. Looking every second too finds those that were missed.
        for _ in watch(
            self._root,
            watch_filter=None,
            step=5,
            rust_timeout=1000,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            before = self.state
            if self.refresh() is not before:
                yield self.state

    def refresh(self) -> State:
        """Read again the notes that have changed, or whose examples or data have."""
        before, now = self._snapshot, _snapshot(self._root)
        if now == before:
            return self.state
        self._snapshot = now
        changed = {name for name, _ in now.items() ^ (before or {}).items()}
        # An author's code may read any file that is no note.
        runs_code = any(name.endswith(".py") for name in now.keys() | changed)
        if _key(self._root / FILE_NAME) in changed or (
            runs_code and not all(is_note(Path(name)) for name in changed)
        ):
            self._outcomes.clear()
        for path, outcome in list(self._outcomes.items()):
            if not isinstance(outcome, Page) or any(
                (key := _key(used)) in changed or (key not in now and used.exists())
                for used in (path, *outcome.inputs)
            ):
                del self._outcomes[path]
        try:
            book = read_book(self._root, Edition(), outcomes=self._outcomes, isolated=True)
            state = State(site_files(book))
        except (AuthorError, OSError) as error:
            state = State(self.state.files, str(error))
        with self._news:
            self.state = state
            self._news.notify_all()
        return state

    def state_after(self, version: str, timeout: float) -> State:
        """Wait until the state is another than `version`, or the time is up."""
        with self._news:
            self._news.wait_for(lambda: self.state.version != version, timeout)
            return self.state


def _key(path: Path) -> str:
    return normalize("NFC", os.path.normpath(path.absolute()))


def _snapshot(root: Path) -> Snapshot:
    snapshot = {}
    for path in walk(root.absolute()):
        with suppress(OSError):  # an editor's file that is gone again
            stat = path.stat()
            snapshot[_key(path)] = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
    return snapshot
