"""A content folder, read and checked. The site and the handout are both made from it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from pathlib import Path
from urllib.parse import unquote
from zlib import crc32

from msgspec import Struct

from ..edition import Edition
from ..errors import AuthorError, Location, Problem, Problems
from ..notes.page import Asset, Link
from ..notes.read import Drafts
from ..notes.shared import as_list
from .assets import FONT, SCRIPT, SEARCH_INDEX, SLIDES, STYLE, media_type
from .contents import INDEX, ContentsEntry, note_uris, table_of_contents
from .exclusion import Exclusion
from .faults import Marked, as_draft, marks, with_marks
from .finder import Finder
from .link_previews import preview_uri
from .links import HANDOUT, Linker, Resolved, Target
from .reading import Outcome, find_notes, read_notes
from .references import References
from .rereading import notes_with_labels, with_answers_blank
from .settings import Settings, SettingsFile, default_settings, read_settings
from .stylesheet import read_stylesheet
from .text_fonts import FONT_NAMES

NOT_FOUND = "404.html"
SITEMAP = "sitemap.xml"


class Mode(Enum):
    """What a problem does to the book."""

    STRICT = auto()  # there is none
    KEEP_GOING = auto()  # it goes without what is broken, and without notes that may be private
    PREVIEW = auto()  # it has every note, the drafts too, and each problem is marked


class FaultyNotes(AuthorError):
    """Problems that `Mode.KEEP_GOING` would get past."""


class Book(Struct, frozen=True):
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
    previews: Mapping[str, tuple[Resolved, ...]]  # what each page's references show of others
    unwritten: tuple[tuple[str, Location], ...]  # each [[name]] without a note, and its first link
    problems: tuple[Problem, ...]
    withheld: tuple[Path, ...]  # the notes that a problem keeps out
    marked: tuple[Marked, ...]  # the problems, if the pages show them

    @property
    def name(self) -> str:
        """Tells this site's stored answers from those of others on the same host."""
        return f"{crc32((self.settings.url or self.title).encode()):08x}"

    @property
    def has_marks(self) -> bool:
        return bool(self.marked) or any(entry.page.is_draft for entry in self.entries)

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
    mode: Mode = Mode.STRICT,
    *,
    only: Path | None = None,
    outcomes: dict[Path, Outcome] | None = None,
) -> Book:
    """Read all notes, or `only` one, which may be a draft.

    Notes in `outcomes` are not read again; the others are added. Raises one AuthorError with
    all the problems of the settings, the notes and their links, unless the mode gets past them.
    """
    check_content(root)
    problems, is_preview = Problems(), mode is Mode.PREVIEW
    settings = edition.reuse("settings", lambda: _settings(root, problems))
    is_settled, values = not problems.found, settings.values
    exclusion = Exclusion(as_list(values.exclude))
    paths = edition.reuse(
        "notes", lambda: find_notes(settings, exclusion, Problems() if only else problems)
    )
    # What site.yml keeps out is not known while it has a problem.
    is_in_doubt = any(each.withholds for each in problems.found)

    wanted = [only] if only else paths
    outcomes = {} if outcomes is None else outcomes
    unread = [path for path in wanted if path not in outcomes]
    drafts = Drafts.NAMED if only else Drafts.SHOWN if is_preview else Drafts.SKIPPED
    outcomes |= read_notes(unread, settings, edition, drafts, isolated=is_preview)
    if not edition.answers:
        outcomes |= with_answers_blank(outcomes, settings, edition)
    read = {path: page for path in wanted if (page := outcomes[path])}
    unpublished = dict.fromkeys((path for path in wanted if path not in read), "is a draft")
    withheld = [path for path, page in read.items() if any(it.withholds for it in page.problems)]
    can_keep_going = not is_in_doubt and len(withheld) < len(read)
    withheld_labels: set[str] = set()
    if mode is Mode.KEEP_GOING and can_keep_going:
        for path in withheld:
            problems.found += read[path].problems
            withheld_labels |= read.pop(path).labels.keys()
            unpublished[path] = "is left out"
    if not (read or problems.found):
        raise Location(root).error(
            "there is no note to publish",
            'remove "draft: true" from a note' if unpublished else "add a file that ends in .md",
        )

    uris = note_uris((path for path in (*paths, *wanted) if path not in unpublished), root)
    pages = {uris[path]: page for path, page in read.items()}
    others = notes_with_labels(read[only], paths, settings, edition) if only else {}
    references = References(
        {uris[path]: page for path, page in others.items()} | pages, withheld_labels
    )
    pages = {uri: references.named(uri) for uri in pages}
    if is_preview:
        pages = {uri: as_draft(page) if page.is_draft else page for uri, page in pages.items()}
    title = values.title or (pages[INDEX].title if INDEX in pages else "Notes")
    home = ContentsEntry(*pages.copy().popitem()) if only else table_of_contents(pages, root, title)
    entries = tuple(home.walk())

    finder = Finder(root, exclusion, unpublished, is_lenient=mode is not Mode.STRICT)
    finder.drafts = {path for path, page in read.items() if page.is_draft and is_preview}
    # A student's copy lacks the anchors inside solutions.
    linker = Linker(
        finder, uris, pages, references, has_handout=values.handout, has_all_anchors=edition.answers
    )
    bodies, marked = {}, list[Marked]()
    for entry in entries:
        bodies[entry.uri], own = _linked(entry, linker, is_settled)
        problems.found += own
        if is_preview and (own or entry.page.is_draft):
            marked += (on_page := marks(own, entry.href))
            bodies[entry.uri] = linker.resolve(
                with_marks(entry.page, on_page), entry.uri, Problems()
            )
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
        folders = [(entry.uri, entry.page.path) for entry in entries if entry.is_generated]
        covered = [uri for uri, page in pages.items() if values.url and page.cover]
        pictures = [(preview_uri(uri), pages[uri].path) for uri in covered]
        _check_names([*notes, *folders, *pictures, *files.items()], values, problems)
    if problems.found and not is_preview and not (mode is Mode.KEEP_GOING and can_keep_going):
        raise (FaultyNotes if can_keep_going else AuthorError)(problems.found)

    found = tuple(sorted(set(problems.found)))
    first_marks = {each.problem: each for each in reversed(marked)}
    return Book(
        settings=values,
        title=title,
        home=home,
        entries=entries,
        bodies=bodies,
        sheets=sheets,
        links=links,
        logo=logo,
        files=files,
        drafts=frozenset(note_uris(unpublished, root).values()),
        previews={uri: tuple(linker.previews(uri)) for uri in pages if not only},
        unwritten=tuple(sorted(linker.unwritten.values())),
        problems=found,
        withheld=tuple(withheld) if mode is Mode.KEEP_GOING else (),
        marked=tuple(first_marks.get(it, Marked(it)) for it in found) if is_preview else (),
    )


def _linked(
    entry: ContentsEntry, linker: Linker, is_settled: bool
) -> tuple[tuple[Resolved, ...], list[Problem]]:
    """Return a page with targets for its links, and all its problems."""
    page, problems = entry.page, Problems()
    body = linker.resolve(page.parts(), entry.uri, problems)
    if page.faults:
        # Without the settings, each use of one of the site's macros would seem wrong too.
        problems.found += [it for it in page.problems if is_settled or not it.is_unknown_macro]
        linker.resolve(page.faults.links, entry.uri, problems)
    return body, problems.found


def _settings(root: Path, problems: Problems) -> SettingsFile:
    """Return the settings or, where they are faulty, defaults with which to check the notes."""
    try:
        return read_settings(root)
    except AuthorError as error:
        problems.add_doubts(error.problems)
        return default_settings(root)


def read_sheets(
    settings: SettingsFile, linker: Linker, problems: Problems
) -> Iterator[tuple[str, tuple[Resolved, ...]]]:
    for name in as_list(settings.values.css):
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
