"""Finds the files that links name, and refuses those that are not to be published."""

import os
import posixpath
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

from ..errors import Location, suggest
from ..files import find_file
from ..notes.drafts import lies_among_drafts
from ..notes.page import Asset, Link
from ..pictures.published import published_bytes
from .contents import NOTE_SUFFIX, folders_of, name_of
from .exclusion import Exclusion
from .output import RECORD
from .reading import is_note, walk

_MOST_ADVISED = 20  # looking for a like name takes as long as there are names


class Finder:
    def __init__(
        self,
        root: Path,
        exclusion: Exclusion,
        unpublished: Mapping[Path, str],
        shown_drafts: Container[Path] = (),
        *,
        tries: bool = False,
    ) -> None:
        """`unpublished` says why each such note is.

        If it `tries` each file, it finds now what would otherwise stop the site as it is written.
        """
        self.root, self._exclusion = root, exclusion
        self._unpublished, self._shown_drafts, self._tries = unpublished, shown_drafts, tries
        self._files: dict[str, Path] = {}
        self._advised = 0

    def advice(self, typed: str, known: Iterable[str], otherwise: str) -> str:
        self._advised += 1
        if self._advised > _MOST_ADVISED:
            return otherwise
        # Files share their endings, and labels their starts, so a guess must be closer than usual.
        return suggest(typed, known, otherwise, likeness=0.8)

    def name(self, link: Link | Asset) -> str:
        """Return a path from the top of the content folder, where "/" starts as on GitHub."""
        folder = posixpath.dirname(name_of(link.location.path, self.root))
        path = posixpath.join(folder, link.path.replace("\\", "/")).lstrip("/")
        return normalize("NFC", posixpath.normpath(path))

    def by_name(self, link: Link | Asset) -> str | None:
        """Return the file that a [[name]] means: the one beside its note, or else the only one."""
        typed = normalize("NFC", link.path).casefold().lstrip("/")
        for whole in (self.name(link).casefold(), typed):
            for name in self._by_name.get(whole, ()):
                if whole in (name.casefold(), NOTE_SUFFIX.sub("", name.casefold())):
                    return name
        return self._only_one(link, self._by_name.get(typed, []))

    def elsewhere(self, link: Link | Asset, exists: Callable[[str], bool]) -> str | None:
        """Return the only file of a name that is not where its link says, as Obsidian does."""
        if link.path.startswith((".", "/")) or not is_note(link.location.path):
            return None
        if (
            exists(name := self.name(link))
            or name in self._files
            or os.path.lexists(self.root / name)
        ):
            return None
        typed = normalize("NFC", link.path)
        like = self._by_name.get(typed.casefold(), [])
        if isinstance(link, Link):  # an attachment is not published on a guess
            like = [it for it in like if is_note(Path(it))]
        same = [it for it in like if f"/{it}".endswith((f"/{typed}", f"/{typed}.md"))]
        at_top = [it for it in same if it in (typed, f"{typed}.md")]
        return self._only_one(link, at_top or same)

    def file(self, link: Link | Asset, *, is_in_draft: bool) -> Path:
        if (name := self.name(link)) not in self._files:
            self._files[name] = self._checked(link.path, link.location)
        file = self._files[name]
        if not is_in_draft:
            self._refuse_among_drafts(link.path, file, link.location)
        return file

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """All files by each way to name them: "a/b.md" also as "a/b", "b.md" and "b"."""
        files: dict[str, list[str]] = {}
        names = sorted(name_of(path, self.root) for path in walk(self.root))
        sites = tuple(f"{up}/" for up in folders_of(names) if (self.root / up / RECORD).exists())
        for name in (name for name in names if not name.startswith(sites)):
            parts = name.casefold().split("/")
            for tail in ("/".join(parts[index:]) for index in range(len(parts))):
                for spelling in {tail, NOTE_SUFFIX.sub("", tail)}:
                    files.setdefault(spelling, []).append(name)
        return files

    def _only_one(self, link: Link | Asset, names: list[str]) -> str | None:
        def is_published(name: str) -> bool:
            path = self.root / name
            is_draft = path in self._shown_drafts or path in self._unpublished
            is_draft |= lies_among_drafts(path, self.root)
            return not (is_draft or self._exclusion.covers(name))

        match list(filter(is_published, names)) or names[:1]:
            case [first, second, *_]:
                raise link.location.error(
                    f'"{link.path}" may be "{first}" or "{second}"', "name its folder too"
                )
            case [name]:
                return name
        return None

    def _checked(self, typed: str, at: Location) -> Path:
        shown = typed.lstrip("/")
        if typed.startswith("/"):
            typed = "../" * name_of(at.path, self.root).count("/") + shown
        file = find_file(typed, at, self.root, self.advice)
        real = self.root / Path(os.path.realpath(file)).relative_to(self.root.resolve())
        names = name_of(file, self.root), name_of(real, self.root)
        if any(part[0] == "." for name in names for part in name.split("/")):
            raise at.error(
                f'"{shown}" is hidden, and hidden files are never published',
                "move it to a name that does not start with a dot",
            )
        if any(map(self._exclusion.covers, names)):
            advice = 'remove this link, or move the file out of what "exclude" names'
            raise at.error(f'"{shown}" is excluded in site.yml', advice)
        if real != file or is_note(file):
            self._refuse_among_drafts(shown, real, at)
        if file in self._unpublished:
            raise at.error(
                f'"{shown}" {self._unpublished[file]}', "publish it, or remove this link"
            )
        if is_note(file) or is_note(real):
            raise at.error(f'"{shown}" is a note, not a file to show', "link to its page")
        if self._tries:
            _try_to_publish(file, file.stat().st_mtime_ns)
        return file

    def _refuse_among_drafts(self, typed: str, file: Path, at: Location) -> None:
        if lies_among_drafts(file, self.root):
            raise at.error(f'"{typed}" is a draft', 'move it out of "_drafts"')


@lru_cache(maxsize=4096)
def _try_to_publish(file: Path, modified: int) -> None:
    """Raise what writing the file would, such as metadata that cannot be taken out."""
    published_bytes(file)
