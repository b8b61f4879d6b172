"""Writing into folders that may hold other people's files.

A record in the site's folder has the digest of each file that a build wrote. Only a file that
still has that digest is ever replaced or removed.
"""

import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from ..errors import Location, Problems
from .reading import is_note, walk

RECORD = ".stepnotes.json"
STAGING = ".stepnotes-staging"
HANDOUT_SIGN = b'<meta name="generator" content="stepnotes handout">'

_InsideUri = Annotated[str, msgspec.Meta(pattern=r"^(?!/|[A-Za-z]:/|(.*[/\\])?\.\.([/\\]|$)).")]


class Record(msgspec.Struct):
    version: Literal[1]
    files: dict[_InsideUri, list[str]]  # two digests while a build swaps the old for the new


def check_output(output: Path, content: Path) -> None:
    """Refuse a folder that holds the notes."""
    real, source = (Path(os.path.realpath(path)) for path in (output, content))
    if not real.exists():
        return
    if not real.is_dir():
        raise Location(output).error("this is a file, not a folder", "name a folder after -o")
    holds_content = any(up.exists() and up.samefile(real) for up in (source, *source.parents))
    if holds_content or (real.is_relative_to(source) and any(map(is_note, walk(real)))):
        raise Location(output).error(
            "the output folder holds your notes", 'name a folder of its own, as in "-o site"'
        )


def write_site(files: Mapping[str, Callable[[], bytes]], output: Path) -> None:
    """Bring the folder up to date. Nothing in it changes until every new file is ready."""
    old = _read_record(output / RECORD)
    staging = output / STAGING
    if staging.exists():
        shutil.rmtree(staging)  # left by a build that was killed
    staging.mkdir(parents=True)
    try:
        stale = {uri for uri in old.keys() - files.keys() if _is_intact(output, uri, old[uri])}
        new, staged = _stage(files, output, old, stale)
        both = {uri: sorted({*old.get(uri, ()), *new.get(uri, ())}) for uri in old | new}
        _write_record(both, output)
        for uri in stale:
            _remove(output, uri)
        for folder in {(output / uri).parent for uri in staged}:
            folder.mkdir(parents=True, exist_ok=True)
        for uri, ready in staged.items():
            ready.replace(output / uri)
        _write_record(new, output)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def write_handout_file(data: bytes, path: Path) -> None:
    """Write a handout, over an earlier one but over no other file."""
    if path.is_symlink() or path.is_dir():
        raise Location(path).error("this is a folder or a link", "name a .html file after -o")
    if path.exists():
        with path.open("rb") as file:
            if HANDOUT_SIGN not in file.read(1000):
                raise Location(path).error(
                    "this file is not a handout, so it is not replaced", "choose another name"
                )
    path.parent.mkdir(parents=True, exist_ok=True)
    ready = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        ready.write_bytes(data)
        ready.replace(path)
    finally:
        ready.unlink(missing_ok=True)


def _stage(
    files: Mapping[str, Callable[[], bytes]],
    output: Path,
    old: Mapping[str, list[str]],
    stale: Set[str],
) -> tuple[dict[str, list[str]], dict[str, Path]]:
    """Return the next record, and the files that have changed, written aside."""
    # On some systems a.html is the A.html of the last build.
    ours: defaultdict[str, list[str]] = defaultdict(list)
    for uri, digests in old.items():
        ours[uri.casefold()] += digests
    problems = Problems()
    new, staged = {}, {}
    for number, (uri, make) in enumerate(files.items()):
        data, path = make(), output / uri
        digest = _digest(data)
        if obstacle := _obstacle(output, uri, stale):
            problems.add(Location(obstacle), f'this is in the way of "{uri}"', "move it away")
            continue
        present = _digest(path.read_bytes()) if path.is_file() else None
        if present and present not in ours[uri.casefold()]:
            if present != digest and uri != ".nojekyll":  # which counts whatever it holds
                what = "was changed after the last build" if uri in old else "is not from a build"
                problems.add(
                    Location(path),
                    f"this file {what}, so it is not replaced",
                    "move or delete it, or build into another folder",
                )
            continue
        new[uri] = [digest]
        if present != digest or uri not in old:
            staged[uri] = output / STAGING / str(number)
            staged[uri].write_bytes(data)
    problems.raise_any()
    return new, staged


def _obstacle(output: Path, uri: str, stale: Set[str] = frozenset()) -> Path | None:
    """Return a link on the way to `uri`, a file in place of a folder, or the reverse."""
    path = output / uri
    if path.is_symlink() or path.is_dir():
        return path
    while uri := uri.rpartition("/")[0]:
        path = output / uri
        if path.is_symlink() or (path.is_file() and uri not in stale):
            return path
    return None


def _is_intact(output: Path, uri: str, digests: list[str]) -> bool:
    path = output / uri
    return not _obstacle(output, uri) and path.is_file() and _digest(path.read_bytes()) in digests


def _remove(output: Path, uri: str) -> None:
    (output / uri).unlink(missing_ok=True)
    with suppress(OSError):  # the first folder that is not empty
        while uri := uri.rpartition("/")[0]:
            (output / uri).rmdir()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _read_record(path: Path) -> dict[str, list[str]]:
    if not path.exists():
        return {}
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record).files
    except msgspec.DecodeError:
        raise Location(path).error(
            "this record of the last build is damaged, or from a newer stepnotes",
            "delete it and the files of that build, or build into another folder",
        ) from None


def _write_record(files: dict[str, list[str]], output: Path) -> None:
    ready = output / STAGING / RECORD
    ready.write_bytes(msgspec.json.encode(Record(1, files), order="sorted"))
    ready.replace(output / RECORD)
