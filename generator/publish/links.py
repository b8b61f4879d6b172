"""Checking what the notes link to and show, and finding where each link leads."""

import os
import posixpath
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote

from ..errors import AuthorError, Location, Problems, suggest
from ..files import find_file
from ..notes.anchors import slug
from ..notes.page import Asset, Drawn, Id, Link, Page, Part, Remote
from .contents import INDEX, folders_of, name_of
from .copies import label_of
from .output import RECORD
from .reading import is_note, walk

HANDOUT = "handout.html"
_STEP = re.compile(r"(.*?)((?:/[0-9]{1,9}){0,3})", re.DOTALL)  # a step, its view and its run


@dataclass(frozen=True)
class Target:
    """Where a checked link leads."""

    uri: str
    fragment: str = ""
    file: Path | None = None  # to be copied from the content folder; None for a page
    is_shown: bool = False  # loaded with the page, as an image is
    attribute: str = ""  # the one that a link's hole stands for; a shown file's is only a value

    def href(self, base: str) -> str:
        fragment = quote(self.fragment, safe="/=:")
        return base + quote(self.uri) + (f"#{fragment}" if fragment else "")


Resolved = str | Id | Remote | Target


class Linker:
    """Resolves links against the notes of one content folder."""

    def __init__(
        self,
        root: Path,
        uris: Mapping[Path, str],
        pages: Mapping[str, Page],
        drafts: Set[Path],
        *,
        has_handout: bool,
        has_all_anchors: bool,
    ) -> None:
        """`uris` has every note but the drafts; anchors are checked for those in `pages`."""
        self._root = root
        self._pages = pages
        self._drafts = drafts
        self._has_all_anchors = has_all_anchors
        self._files: dict[str, Path] = {}
        # A link may name a page by its Markdown file, its address, or the folder that it opens.
        self._uris = {HANDOUT: HANDOUT} if has_handout else {}
        for folder in folders_of(uris.values()):
            index = posixpath.join(folder, INDEX)
            self._uris |= {folder or ".": index, index: index}
        for path, uri in uris.items():
            self._uris |= {uri: uri, name_of(path, root): uri}

    def resolve(self, parts: Iterable[Part], uri: str, problems: Problems) -> tuple[Resolved, ...]:
        """Return the parts of the page at `uri`, with a target for each link."""
        resolved: list[Resolved] = []
        for part in parts:
            if not isinstance(part, (Link, Asset)):
                resolved.append(part)
                continue
            try:
                resolved.append(self.target(part, uri))
            except AuthorError as error:
                problems.found += error.problems
        return tuple(resolved)

    def target(self, link: Link | Asset, here: str) -> Target:
        if link.anywhere and link.path:
            link = replace(link, path="/" + self._found_by_name(link))
        name = self._name(link) if link.path else ""
        uri = self._uris.get(name) or self._uris.get(f"{name}.md") if name else here
        if isinstance(link, Link) and uri and not (name == uri and self._is_own_file(name)):
            return Target(uri, self._anchor(link, uri), attribute=link.attribute)
        if name not in self._files:
            self._files[name] = self._file(link.path, link.location)
        file = self._files[name]
        if isinstance(link, Asset):
            return Target(name_of(file, self._root), "", file, is_shown=True)
        return Target(name_of(file, self._root), link.fragment, file, attribute=link.attribute)

    def _is_own_file(self, uri: str) -> bool:
        """Tell whether the author has a file of the name that one of our pages gets."""
        path = self._root / uri
        return path.is_file() and label_of(path) is None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """All files by each way to name them: "a/b.md" also as "a/b", "b.md" and "b"."""
        files: dict[str, list[str]] = {}
        names = sorted(name_of(path, self._root) for path in walk(self._root))
        sites = tuple(f"{up}/" for up in folders_of(names) if (self._root / up / RECORD).exists())
        for name in (name for name in names if not name.startswith(sites)):
            parts = name.casefold().split("/")
            for tail in ("/".join(parts[index:]) for index in range(len(parts))):
                for spelling in {tail, tail.removesuffix(".md")}:
                    files.setdefault(spelling, []).append(name)
        return files

    def _found_by_name(self, link: Link | Asset) -> str:
        """Return the file that a [[name]] means: the one beside its note, or else the only one."""
        beside = self._name(link).casefold()
        typed = normalize("NFC", link.path).casefold().lstrip("/")
        for whole in (beside, typed):
            for name in self._by_name.get(whole, ()):
                if whole in (name.casefold(), name.casefold().removesuffix(".md")):
                    return name
        match self._by_name.get(typed, []):
            case [name]:
                return name
            case [first, second, *_]:
                raise link.location.error(
                    f'"{link.path}" may be "{first}" or "{second}"', "name its folder too"
                )
        advice = suggest(typed, self._uris, 'add it, or write "\\[[" for plain brackets')
        raise link.location.error(f'there is no note or file "{link.path}"', advice)

    def _name(self, link: Link | Asset) -> str:
        """Return a path from the top of the content folder, where "/" starts as on GitHub."""
        folder = posixpath.dirname(name_of(link.location.path, self._root))
        path = posixpath.join(folder, link.path.replace("\\", "/")).lstrip("/")
        return normalize("NFC", posixpath.normpath(path))

    def _file(self, typed: str, location: Location) -> Path:
        if typed.startswith("/"):
            typed = "../" * name_of(location.path, self._root).count("/") + typed.lstrip("/")
        file = find_file(typed, location, self._root)
        real = Path(os.path.realpath(file)).relative_to(self._root.resolve())
        if any(part[0] == "." for part in (*file.relative_to(self._root).parts, *real.parts)):
            raise location.error(
                f'"{typed}" is hidden, and hidden files are never published',
                "move it to a name that does not start with a dot",
            )
        if "_drafts" in real.parts:
            raise location.error(f'"{typed}" is a draft', 'move it out of "_drafts"')
        if file in self._drafts:
            raise location.error(
                f'"{typed}" is a draft', 'remove this link, or "draft: true" from that note'
            )
        if is_note(file) or is_note(real):
            raise location.error(f'"{typed}" is a note, not a file to show', "link to its page")
        return file

    def _anchor(self, link: Link, uri: str) -> str:
        page = self._pages.get(uri)
        if page is None or not link.fragment or link.fragment in page.anchors:
            return link.fragment
        anchor, place = link.fragment, ""
        if page.figures and (match := _STEP.fullmatch(anchor)):
            anchor, place = match.groups()
        for spelling in (anchor, anchor.lower(), slug(anchor) if " " in anchor else anchor):
            for form in (normalize("NFC", spelling), normalize("NFD", spelling)):
                if place and form in page.figures:
                    return self._step(link, page.figures[form], place)
                if not place and form in page.anchors:
                    return form
        if anchor.lower() == "top" or not self._has_all_anchors:
            return ""
        if place:
            raise link.location.error(
                f'there is no figure "#{anchor}" in {page.path.name}',
                suggest(anchor, sorted(page.figures), "only a figure has steps"),
            )
        raise link.location.error(
            f'there is no "#{anchor}" in {page.path.name}',
            suggest(anchor, sorted(page.anchors), "link to one of its headings or figures"),
        )

    def _step(self, link: Link, figure: Drawn, place: str) -> str:
        """Return the fragment for a place such as "/3" in a figure."""
        if not figure.steps:  # on a worksheet or a key, it is a problem that does not play
            return figure.anchor
        step, view, run = (*map(int, place.split("/")[1:]), 0, 0)[:3]
        if view >= len(figure.steps) or run >= len(figure.steps[view]):
            raise link.location.error(
                f'the figure has no choice or start "#{link.fragment}"',
                "copy the address from the figure again",
            )
        if step >= (count := figure.steps[view][run]):
            raise link.location.error(
                f'there is no step {step} in "#{figure.anchor}"', f"its steps are 0 to {count - 1}"
            )
        return figure.anchor + place
