"""A content folder, read and checked. The site and the handout are both made from it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote
from zlib import crc32

from ..algorithms.library import Library
from ..edition import Edition
from ..errors import AuthorError, Location, Problems
from ..notes.page import Asset, FaultyNote, Link, Page
from .assets import FONT, SCRIPT, SEARCH_INDEX, SLIDES, STYLE, media_type
from .contents import INDEX, ContentsEntry, note_uris, table_of_contents
from .link_previews import preview_uri
from .links import HANDOUT, Linker, Resolved, Target
from .reading import Outcome, find_notes, read_notes
from .settings import FILE_NAME, Settings, SettingsFile, read_settings
from .stylesheet import read_stylesheet
from .text_fonts import FONT_NAMES

NOT_FOUND = "404.html"
SITEMAP = "sitemap.xml"


@dataclass(frozen=True)
class Book:
    settings: Settings
    title: str
    home: ContentsEntry
    entries: tuple[ContentsEntry, ...]  # in reading order
    bodies: Mapping[str, tuple[Resolved, ...]]  # by address
    sheets: Mapping[str, tuple[Resolved, ...]]  # the author's CSS, by address
    links: Mapping[str, str | Target]  # by label
    logo: Target | None
    files: Mapping[str, Path]  # what the pages link to or show, by address
    drafts: frozenset[str]  # the addresses that the drafts would have if published

    @property
    def name(self) -> str:
        """Tells this site's stored answers from those of others on the same host."""
        return f"{crc32((self.settings.url or self.title).encode()):08x}"

    @property
    def math_characters(self) -> frozenset[str]:
        return frozenset().union(*(entry.page.math_characters for entry in self.entries))


def check_content(root: Path) -> None:
    if root.is_file():
        raise Location(root).error("this is a file, not a folder", f'name "{root.parent}"')
    if not root.is_dir():
        raise Location(root).error(
            "there is no such folder",
            'name the folder of your notes ("." is this one), or run "stepnotes new DIR"',
        )


def read_book(
    root: Path,
    edition: Edition,
    *,
    only: Path | None = None,
    outcomes: dict[Path, Outcome] | None = None,
    isolated: bool = False,
) -> Book:
    """Read all notes, or `only` one, which may be a draft.

    Notes in `outcomes` are not read again; the others are added. If `isolated`, an
    author's code runs in another process.
    Raises one AuthorError with the problems of the settings, the notes and their links.
    """
    check_content(root)
    problems = Problems()
    settings = edition.reuse("settings", lambda: _settings(root, problems))
    is_settled = not problems.found
    values = settings.values

    paths = edition.reuse("notes", lambda: find_notes(root, Problems() if only else problems))
    wanted = [only] if only else paths
    outcomes = {} if outcomes is None else outcomes
    unread = [path for path in wanted if path not in outcomes]
    outcomes |= read_notes(unread, root, settings, edition, drafts=bool(only), isolated=isolated)
    if not edition.answers:
        outcomes |= _with_answers_blank(outcomes, root, settings, edition)
    drafts = {path for path in wanted if outcomes[path] is None}
    uris = note_uris((path for path in (*paths, *wanted) if path not in drafts), root)
    read = {path: outcomes[path] for path in wanted}
    pages = {uris[path]: page for path, page in read.items() if isinstance(page, Page)}
    faults = {uris[path]: error for path, error in read.items() if isinstance(error, AuthorError)}
    if not (pages or faults or problems.found):
        raise Location(root).error(
            "there is no note to publish",
            'remove "draft: true" from a note' if drafts else "add a file that ends in .md",
        )

    title = values.title or (pages[INDEX].title if INDEX in pages else "Notes")
    home = (
        ContentsEntry(*next(iter(pages.items())))
        if only and pages
        else table_of_contents(pages, root, title)
    )
    entries = tuple(home.walk())
    # A student's copy lacks the anchors inside solutions.
    linker = Linker(
        root, uris, pages, drafts, has_handout=values.handout, has_all_anchors=edition.answers
    )
    for uri, fault in faults.items():
        # Without the settings, each use of one of the site's macros would seem wrong too.
        problems.found += [p for p in fault.problems if is_settled or not p.is_unknown_macro]
        linker.resolve(fault.links if isinstance(fault, FaultyNote) else (), uri, problems)
    bodies = {
        entry.uri: linker.resolve(entry.page.parts(), entry.uri, problems) for entry in entries
    }
    sheets = dict(read_sheets(settings, linker, problems))
    links = dict(_links(settings, linker, problems))
    logo = _logo(settings, linker, problems) if values.logo else None
    files = {
        part.uri: part.file
        for parts in (*bodies.values(), *sheets.values(), links.values(), [logo])
        for part in parts
        if isinstance(part, Target) and part.file
    }
    if not only:
        notes = [(uri, path) for path, uri in uris.items()]
        folders = [(e.uri, e.page.path) for e in entries if e.is_generated and e.uri not in faults]
        covered = [uri for uri, page in pages.items() if values.url and page.cover]
        previews = [(preview_uri(uri), pages[uri].path) for uri in covered]
        _check_names([*notes, *folders, *previews, *files.items()], values, problems)
    problems.raise_any()
    withheld = frozenset(note_uris(drafts, root).values())
    return Book(values, title, home, entries, bodies, sheets, links, logo, files, withheld)


def _with_answers_blank(
    outcomes: Mapping[Path, Outcome], root: Path, settings: SettingsFile, edition: Edition
) -> dict[Path, Outcome]:
    """Read again the notes that may give away what another note asks."""
    pages = [page for page in outcomes.values() if isinstance(page, Page)]
    asked = frozenset().union(*(page.asked for page in pages))
    again, subjects = [], set[str]()
    for page in pages:
        own = page.shown | {each.subject for each in page.asked}
        if page.shown and any(each.subject in own for each in asked - page.asked):
            again.append(page.path)
            subjects |= own
    # Without the rest, these notes come out alike for all the students of a class.
    asked = frozenset(each for each in asked if each.subject in subjects)
    return read_notes(again, root, settings, replace(edition, asked=asked), drafts=True)


def _settings(root: Path, problems: Problems) -> SettingsFile:
    """Return the settings or, where they are faulty, defaults with which to check the notes."""
    with problems.collect():
        return read_settings(root)
    return SettingsFile(root / FILE_NAME, Settings(), {}, Library())


def read_sheets(
    settings: SettingsFile, linker: Linker, problems: Problems
) -> Iterator[tuple[str, tuple[Resolved, ...]]]:
    names = settings.values.css
    for name in [names] if isinstance(names, str) else names:
        with problems.collect():
            sheet = linker.target(Asset(name, settings.line_of("css")), INDEX)
            assert sheet.file
            yield sheet.uri, linker.resolve(read_stylesheet(sheet.file), sheet.uri, problems)


def _links(
    settings: SettingsFile, linker: Linker, problems: Problems
) -> Iterator[tuple[str, str | Target]]:
    location = settings.line_of("links")
    for label, address in settings.values.links.items():
        if re.match(r"https?://|mailto:|tel:", address, re.IGNORECASE):
            yield label, address
            continue
        path, _, fragment = map(unquote, address.partition("#"))
        try:
            yield label, linker.target(Link(path, fragment, location), INDEX)
        except AuthorError as error:
            advice = "name a note or a file, or start the address with https:// or mailto:"
            problems.add(location, f'for the link "{label}", {error.problems[0].what}', advice)


def _logo(settings: SettingsFile, linker: Linker, problems: Problems) -> Target | None:
    name, location = settings.values.logo, settings.line_of("logo")
    with problems.collect():
        if "://" in name or not media_type(name).startswith("image/"):
            advice = "name an SVG, PNG, JPEG or WebP file in this folder"
            raise location.error(f'the logo cannot be "{name}"', advice)
        return linker.target(Asset(name, location), INDEX)
    return None


def _check_names(
    sources: Iterable[tuple[str, Path]], settings: Settings, problems: Problems
) -> None:
    """Report sources that would be one file on a system that ignores letter case."""
    ours = [STYLE, SCRIPT, FONT, SEARCH_INDEX, SLIDES, *(f"assets/{it}" for it in FONT_NAMES)]
    if settings.handout:
        ours.append(HANDOUT)
    if settings.url:
        ours += [NOT_FOUND, SITEMAP]
    first: dict[str, Path | None] = dict.fromkeys(ours)
    for uri, path in sources:
        other = first.setdefault(uri.casefold(), path)
        if other != path:
            rival = f'"{other}"' if other else f"the {uri.lower()} that stepnotes makes"
            problems.add(
                Location(path), f'as "{uri}" this clashes with {rival}', "give it another name"
            )
