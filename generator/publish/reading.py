"""Finding the notes of a content folder, and reading them on as many cores as pay off."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ..algorithms import BUILT_IN
from ..edition import Edition
from ..errors import AuthorError, Location, Problems
from ..notes.page import Page
from ..notes.read import read_note
from .assets import prepare_layout
from .settings import SettingsFile

NOTE_SUFFIXES = (".md", ".markdown")
_NOT_NOTES = ("node_modules", "site-packages", "_drafts", "_includes")  # the last two are Jekyll's

# Rough costs in milliseconds, which decide only how many processes read.
_BYTES_PER_MS = 2500
_FIGURE_MS = 30
_WORKER_MS = {"fork": 60, "spawn": 400}
_FIGURE = re.compile(f"(?:```|~~~) *(?:{'|'.join(BUILT_IN)})".encode())

Outcome = Page | AuthorError | None  # None for a draft


def walk(root: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """Yield the files of a content folder and its links to folders, without hidden ones."""
    for folder, folders, files in os.walk(root, onerror=on_error):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_NOTES]
        base = Path(folder)
        yield from (base / name for name in files if name[0] != ".")
        yield from (base / name for name in folders if (base / name).is_symlink())


def is_note(path: Path) -> bool:
    return path.suffix.lower() in NOTE_SUFFIXES


def find_notes(root: Path, problems: Problems) -> list[Path]:
    """Return every note under `root`. One that lies elsewhere, behind a link, is a problem."""

    def report(error: OSError) -> None:
        what = f"cannot read the folder ({error.strerror})"
        problems.add(Location(Path(error.filename)), what, "check its permissions")

    notes = []
    for path in sorted(walk(root, report), key=str):
        if path.is_symlink() and path.is_dir():
            if any(map(is_note, path.iterdir())):
                problems.add(Location(path), "this is a link to a folder of notes", "copy it here")
        elif not is_note(path):
            continue
        elif re.search("[\ud800-\udfff]", str(path.relative_to(root))):
            problems.add(Location(path), "this name is not UTF-8 text", "rename it")
        elif path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
            problems.add(
                Location(path),
                "this is a link that leaves the content folder",
                "copy the note here",
            )
        else:
            notes.append(path)
    return notes


def read_notes(
    paths: Sequence[Path],
    root: Path,
    settings: SettingsFile,
    edition: Edition,
    *,
    drafts: bool,
    isolated: bool = False,
) -> dict[Path, Outcome]:
    read = partial(_read, root=root, settings=settings, edition=edition, drafts=drafts)
    # A fork starts at once with all modules loaded, but is safe only here, and without threads.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    costs = {path: _cost(path) for path in paths}
    workers = min(_cores(), len(paths), int(sum(costs.values()) / _WORKER_MS[method]))
    if workers < 2 and not (isolated and paths and settings.library.files):
        return {path: read(path) for path in paths}

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    heaviest_first = sorted(paths, key=costs.__getitem__, reverse=True)
    workers = max(workers, 1)
    pool = ProcessPoolExecutor(workers, get_context(method), _start_worker)
    try:
        outcomes = pool.map(read, heaviest_first, chunksize=1 + len(paths) // (24 * workers))
        prepare_layout()  # in place of waiting
        return dict(zip(heaviest_first, outcomes, strict=True))
    except BrokenExecutor:
        raise settings.line_of("algorithms").error(
            "Python ended while it read the notes",
            "look for a crash or os._exit in your algorithms, or free some memory",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _read(
    path: Path, root: Path, settings: SettingsFile, edition: Edition, drafts: bool
) -> Outcome:
    macros, macros_at = settings.values.macros, settings.line_of("macros")
    try:
        library = settings.library
        _ = library.own  # a fault in an author's file shows even where no note uses it
        return read_note(path, root, macros, macros_at, edition, library=library, drafts=drafts)
    except AuthorError as error:
        return error


def _cost(path: Path) -> float:
    try:
        with path.open("rb") as file:
            text = file.read(1_000_000)
    except OSError:
        return 0  # reading the note reports it
    return len(text) / _BYTES_PER_MS + _FIGURE_MS * len(_FIGURE.findall(text))


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, 8)


def _start_worker() -> None:
    """End this worker quietly on Ctrl-C, and when the build that started it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
