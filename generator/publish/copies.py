"""Where a handout, a worksheet or a key may be written, and what it may replace."""

import os
import re
from collections.abc import Container
from pathlib import Path

from ..edition import Edition
from ..errors import Location, Problems
from .output import RECORD
from .reading import walk

FOLDER = Path("handouts")
_SUFFIXES = (".html", ".htm")
_SIGN = re.compile(rb'<meta name="generator" content="stepnotes handout(?:: ([^"]+))?">')
# Version 0.1.0 named the copy only in its title, and its variants set other problems.
_OLD_TITLE = re.compile(r" · ((?:Worksheet|Answer key), variant \d+)</title>".encode())


def default_path(note: str, edition: Edition) -> Path:
    """Return a name that no other copy has. `note` is empty for a copy of all the notes."""
    if edition.variant is None:
        return Path("handout.html")
    kind = "key" if edition.is_key else "worksheet"
    prefix = f"{note.replace('/', '-')}-" if note else ""
    return FOLDER / f"{prefix}{kind}-{edition.variant}.html"


def label_of(path: Path) -> str | None:
    """Return which copy a file is, such as "Answer key, variant 2", or None for any other file."""
    with path.open("rb") as file:
        head = file.read(5000)
    if not (sign := _SIGN.search(head[:1000])):
        return None
    if sign[1]:
        return sign[1].decode(errors="replace")
    old = _OLD_TITLE.search(head)
    return f"{old[1].decode()}, from stepnotes 0.1.0" if old else Edition().label


def check_destination(path: Path, edition: Edition) -> None:
    at = Location(path)
    if path.is_symlink() or path.is_dir():
        raise at.error("this is a folder or a link", "name a .html file after -o")
    if path.suffix.lower() not in _SUFFIXES:
        raise at.error(
            "a handout is an HTML file",
            'end its name in .html; for a PDF, open it in a browser and print to "Save as PDF"',
        )
    if edition.is_key:
        for folder in Path(os.path.realpath(path)).parents:
            if (folder / RECORD).exists():
                raise at.error(
                    "a key inside a built site would be published",
                    f"leave out -o, and it goes to {FOLDER}/",
                )
    if path.exists() and (label := label_of(path)) != edition.label:
        what = f'another copy ("{label}")' if label else "not a handout"
        raise at.error(
            f"this file is {what}, so it is not replaced", "choose another name, or move it away"
        )


def check_no_keys(site: Path, published: Container[str]) -> None:
    """Refuse a site's folder in which a key lies, unless a note publishes it."""
    problems = Problems()
    for path in walk(site):
        is_other = path.relative_to(site).as_posix() not in published
        is_page = is_other and path.suffix.lower() in _SUFFIXES and path.is_file()
        if is_page and (label_of(path) or "").startswith("Answer key"):
            problems.add(Location(path), "this key would be published", "move it out of the site")
    problems.raise_any()


def write_copy(data: bytes, path: Path) -> None:
    """Write the file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    ready = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        ready.write_bytes(data)
        ready.replace(path)
    finally:
        ready.unlink(missing_ok=True)


def hide_from_git(path: Path, edition: Edition) -> Path | None:
    """Make git ignore a copy that is about to be written. Return the .gitignore, if it changed."""
    folder = Path(os.path.realpath(path.parent))
    ignore = path.parent / ".gitignore"
    rules = ignore.read_bytes() if ignore.exists() else b""
    is_ours = folder.name == FOLDER.name
    may_be_committed = is_ours or any((up / ".git").exists() for up in (folder, *folder.parents))
    if edition.variant and is_ours and not any(folder.glob("*")):
        wanted = [b"*"]
    elif edition.is_key and may_be_committed:
        names = (os.fsencode(each.name) for each in (path, path.with_suffix(".pdf")))
        wanted = [b"/" + re.sub(rb"[][*?\\]", rb"\\\g<0>", name) for name in names]
    else:
        return None
    lines = rules.splitlines()
    if wanted[0] in lines or lines == [b"*"]:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    with ignore.open("ab") as file:
        if rules and not rules.endswith(b"\n"):
            file.write(b"\n")
        file.writelines(rule + b"\n" for rule in wanted)
    return ignore
