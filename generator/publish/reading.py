"""Finding the notes of a content folder, and reading them on as many cores as pay off."""

import os
import re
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
from .workers import pool_of, workers_for

NOTE_SUFFIXES = (".md", ".markdown")
_NOT_NOTES = ("node_modules", "site-packages", "_drafts", "_includes")  # the last two are Jekyll's

# Rough costs in milliseconds, which decide only how many processes read.
_BYTES_PER_MS = 2500
_FIGURE_MS = 30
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
    if edition.is_in_class_set:  # the cores take a student each
        return {path: _reused(path, read, edition) for path in paths}
    costs = {path: _cost(path) for path in paths}
    workers = min(len(paths), workers_for(sum(costs.values())))
    if workers < 2 and not (isolated and paths and settings.library.files):
        return {path: read(path) for path in paths}

    heaviest_first = sorted(paths, key=costs.__getitem__, reverse=True)
    workers = max(workers, 1)
    with pool_of(workers, settings.line_of("algorithms")) as pool:
        outcomes = pool.map(read, heaviest_first, chunksize=1 + len(paths) // (24 * workers))
        prepare_layout()  # in place of waiting
        return dict(zip(heaviest_first, outcomes, strict=True))


def _reused(path: Path, read: Callable[[Path], Outcome], edition: Edition) -> Outcome:
    return edition.reuse(
        ("note", path, bool(edition.asked)),
        lambda: read(path),
        given=edition.asked,
        varies=lambda page: isinstance(page, Page) and page.varies,
    )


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
