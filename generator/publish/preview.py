"""The site as it would be built now, kept in memory and rebuilt when a file changes."""

import os
import posixpath
import time
import traceback
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex
from threading import Condition
from unicodedata import normalize

from watchfiles import watch

from ..edition import Edition
from ..errors import AuthorError
from ..examples.page import FOLDER
from ..notes.shared import as_list
from .book import Book, check_content, read_book
from .contents import ContentsEntry
from .findings import findings
from .reading import Outcome, is_note, walk
from .selection import Mode
from .settings import FILE_NAME
from .site import Files, site_files

Snapshot = Mapping[str, tuple[int, ...]]  # what the system records of each file
Sources = Mapping[str, bytes]  # what each page is made from, by address

_LOOK_MS = 1000
_STATES_KEPT = 200  # a hidden tab that is further behind than this does not follow a rename
# The share of its words by which a note is known at another address.
_ALIKE = 0.5
_NEARLY_SAME = 0.9


@dataclass(frozen=True)
class State:
    files: Files  # of the last build that worked, as are `sources` and `site_name`
    error: str = ""  # why there is no newer one
    report: str = ""  # the problems that the pages show, and the notes not yet written
    version: str = field(default_factory=lambda: token_hex(4))
    sources: Sources = field(default_factory=dict)
    site_name: str = ""


class Preview:
    def __init__(self, root: Path) -> None:
        check_content(root)
        self.state = State({})
        self._root = root
        self._outcomes: dict[Path, Outcome] = {}
        self._texts: dict[Path, bytes] = {}
        self._used: set[Path] = set()  # these may lie in folders that `walk` leaves out
        self._snapshot: Snapshot | None = None
        self._earlier: deque[tuple[str, Sources]] = deque(maxlen=_STATES_KEPT)
        self._news = Condition()

    def follow(self) -> Iterator[State]:
        """Yield the state now, and again after each change."""
        yield self.refresh()
        for _ in _times_to_look(self._root):
            before = self.state
            if self.refresh() is not before:
                yield self.state

    def refresh(self) -> State:
        """Read again the notes that have changed, or whose examples or data have."""
        before, now = self._snapshot, _snapshot({*walk(self._root), *self._used})
        if now == before:
            return self.state
        self._snapshot = now
        try:
            self._forget_changed(before or {}, now)
            state = self._build()
        except (AuthorError, OSError) as error:
            state = replace(self.state, error=str(error), report="", version=token_hex(4))
        except Exception:  # a fault of our own, which the next edit may avoid
            state = replace(self.state, error=traceback.format_exc(), version=token_hex(4))
        with self._news:
            self.state = state
            self._earlier.append((state.version, state.sources))
            self._news.notify_all()
        return state

    def address_now(self, uri: str, version: str, state: State) -> str | None:
        """Return where `state` has the page that `version` had at `uri`, or None if it is gone."""
        with self._news:
            before = dict(self._earlier).get(version, {})
        if uri not in before:
            return uri
        return _successor(uri, before, state.sources)

    def _forget_changed(self, before: Snapshot, now: Snapshot) -> None:
        changed = {name for name, _ in now.items() ^ before.items()}
        # An author's code may read any file that is no note.
        runs_code = any(name.endswith(".py") for name in now.keys() | changed)
        # The names of the examples decide which braces in any note are values.
        examples = _key(self._root / FOLDER)
        has_other_examples = examples in changed or any(
            str(Path(name).parent) == examples and name.endswith((".yml", ".yaml"))
            for name in now.keys() ^ before.keys()
        )
        if (
            _key(self._root / FILE_NAME) in changed
            or has_other_examples
            or (runs_code and not all(is_note(Path(name)) for name in changed))
        ):
            self._outcomes.clear()
        for path, outcome in list(self._outcomes.items()):
            # A problem may be mended by a file that the note has not read yet.
            if (
                not outcome
                or (outcome.faults and not all(is_note(Path(name)) for name in changed))
                or any(_key(used) in changed for used in (path, *outcome.inputs))
            ):
                del self._outcomes[path]
        self._texts = {path: text for path, text in self._texts.items() if path in self._outcomes}

    def _build(self) -> State:
        try:
            book = read_book(self._root, Edition(), Mode.PREVIEW, outcomes=self._outcomes)
        finally:
            pages = filter(None, self._outcomes.values())
            self._used |= {path for page in pages for path in page.inputs}
        self._used |= set(_named_files(book, self._root))
        sources = {entry.uri: self._source(entry) for entry in book.entries}
        return State(site_files(book), report=findings(book), sources=sources, site_name=book.name)

    def _source(self, entry: ContentsEntry) -> bytes:
        """Return a note's text. A folder without a note is known by the names in it."""
        if entry.is_generated:
            return b" ".join(os.fsencode(each.page.path.name) for each in entry.children)
        path = entry.page.path
        if path not in self._texts:
            with suppress(OSError):  # gone already, which the next look finds
                self._texts[path] = path.read_bytes()
        return self._texts.get(path, b"")

    def state_after(self, version: str, timeout: float) -> State:
        """Wait until the state is another than `version`, or the time is up."""
        with self._news:
            self._news.wait_for(lambda: self.state.version != version, timeout)
            return self.state


def _times_to_look(root: Path) -> Iterator[object]:
    """Yield at each event in a folder, and every second too, since events can be missed."""
    with suppress(OSError, RuntimeError):  # such as the system's limit on watched folders
        yield from watch(
            root,
            watch_filter=None,
            step=5,
            rust_timeout=_LOOK_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
    while True:
        time.sleep(_LOOK_MS / 1000)
        yield None


def _named_files(book: Book, root: Path) -> Iterator[Path]:
    """Yield the files that the pages show or link to, and those that the settings name."""
    yield from book.files.values()
    yield from (root / uri for uri in book.sheets)
    for name in as_list(book.settings.algorithms):
        yield from (root / name).glob("*.py") if (root / name).is_dir() else [root / name]


def _successor(uri: str, before: Sources, now: Sources) -> str | None:
    """Return the address of a note after some edits, which may have renamed it.

    It is known by its words, because some tools rename by copying, and edit the note as they do.
    """
    if now.get(uri) == before[uri]:
        return uri
    words = set(before[uri].split())

    def likeness(other: str) -> float:
        others = set(now[other].split())
        return len(words & others) / len(words | others) if words or others else 1

    def is_candidate(other: str) -> bool:
        if now[other] == before.get(other):  # only a copy, made before the note was deleted
            return uri not in now and now[other] == before[uri]
        return likeness(other) >= (_NEARLY_SAME if uri in now else _ALIKE)

    def rank(other: str) -> tuple[float, bool, bool, bool]:
        has_its_name = posixpath.basename(other) == posixpath.basename(uri)
        return likeness(other), other == uri, other not in before, has_its_name

    return max(filter(is_candidate, now), key=rank, default=uri if uri in now else None)


def _key(path: Path) -> str:
    return normalize("NFC", os.path.normpath(path.absolute()))


def _snapshot(paths: Iterable[Path]) -> Snapshot:
    snapshot = {}
    for path in paths:
        with suppress(OSError):  # an editor's file that is gone again
            stat = path.stat()
            snapshot[_key(path)] = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
    return snapshot
