"""One Markdown file into a page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import NamedTuple

from ..algorithms.library import Library
from ..edition import Edition
from ..errors import AuthorError, Location, Problems, suggest
from ..files import read_text
from .anchors import slug
from .blocks import finish_blocks
from .body import Body, PendingBlock, PendingHeading, PublicText
from .captions import Captions
from .drafts import check_name, check_text
from .front_matter import FrontMatter, split_front_matter
from .labels import names_solution
from .outline import outline
from .page import Drawn, FaultyNote, FigureBlock, Id, Page, PageBlock, Section
from .stash import without_token_marks

MAX_NOTE_MB = 5
_LONGEST_DESCRIPTION = 160


class PreparedNote(NamedTuple):
    """A note that is checked, and whose anchors are known. None of its figures is drawn yet."""

    front: FrontMatter
    body: Body
    title: str
    captions: Captions


def prepare_note(
    path: Path,
    root: Path,
    macros: Mapping[str, str],
    macros_at: Location,
    edition: Edition,
    *,
    library: Library = Library(),  # noqa: B008
    drafts: bool = False,
) -> PreparedNote | None:
    """Return the note at `path`, or None for a draft unless `drafts`. `macros` are the site's."""
    problems = Problems()
    source = without_token_marks(read_text(path, MAX_NOTE_MB))
    front, text, first_line = split_front_matter(source, path, problems)
    if front.draft and not drafts:
        return None
    try:
        note = outline(text, Location(path, first_line))
    except AuthorError as error:
        raise AuthorError([*problems.found, *error.problems]) from None
    if not drafts and not problems.found:
        check_text(note, path, problems, is_settled=front.draft is False)
        if front.draft is None:
            check_name(path, root, problems)
    if not edition.answers:
        from .withheld import for_students

        if names_solution(front.title):
            what = "by its title this note holds answers, which students would see"
            problems.add(front.lines["title"], what, 'give it "draft: true", or reword the title')
        note = for_students(note, path, library, problems)
    body = Body(note, path, root, edition, library, problems)
    subjects = {each.subject for each in body.blanks.asked - edition.asked}
    if subjects & body.blanks.shown and not problems.found:
        # Only now is it known which of its figures and values would give an answer away.
        edition = replace(edition, asked=edition.asked | body.blanks.asked)
        body = Body(note, path, root, edition, library, problems)
    title = _ensure_title(body, front, path, root)
    macros, macros_at = {**macros, **front.macros}, front.lines.get("macros", macros_at)
    with problems.collect():
        body.formulas.typeset(macros, macros_at)
    stash = body.stash
    if problems.found:
        fault = FaultyNote(problems.found)
        fault.links = stash.links()
        raise fault

    for heading in body.headings:
        heading.anchor = heading.anchor or body.anchors.claim(
            slug(stash.plain(heading.html, typed=True)) or "section"
        )
    captions = Captions(macros, macros_at)
    body.figures.prepare(body.anchors, captions)
    return PreparedNote(front, body, title, captions)


def read_note(
    path: Path,
    root: Path,
    macros: Mapping[str, str],
    macros_at: Location,
    edition: Edition,
    *,
    library: Library = Library(),  # noqa: B008
    drafts: bool = False,
) -> Page | None:
    """Return the note at `path` as a page, or None for a draft unless `drafts`."""
    note = prepare_note(path, root, macros, macros_at, edition, library=library, drafts=drafts)
    if not note:
        return None
    front, body, title, captions = note
    stash = body.stash
    blocks, ending = finish_blocks(body, edition)
    ids = {part.name for block in (*blocks, ending) for part in block.parts if isinstance(part, Id)}
    # These come first, since the key's formulas must leave no trace in the worksheet's font.
    math_characters = body.formulas.characters() | captions.math_characters
    key = sorted((body.key | body.figures.key).items()) if edition.is_in_class_set else []
    return Page(
        path=path,
        title=stash.readable(title),
        title_html=stash.label(title),
        description=" ".join(front.description.split()) or _description(body),
        order=front.order,
        date=front.date,
        blocks=blocks,
        ending=ending,
        sections=_sections(body),
        anchors=frozenset(ids & body.anchors.taken),
        math_characters=math_characters,
        inputs=body.values.inputs,
        cover=_cover(blocks, front) if edition.answers else "",
        asked=frozenset(body.blanks.asked),
        shown=frozenset(body.blanks.shown),
        left_out=tuple(sorted(body.blanks.left_out)),
        varies=body.values.varies,
        key=tuple(entry() for _, entry in key),
    )


def _ensure_title(body: Body, front: FrontMatter, path: Path, root: Path) -> str:
    """Return the note's title, and add an <h1> to the body if it has none of its own."""
    given = body.text.title(front.title, front.lines["title"]) if front.title.strip() else ""
    own = next((each for each in body.public if isinstance(each, PendingHeading)), None)
    above = body.public[: body.public.index(own)] if own else []
    is_late = any(isinstance(each, PublicText) and body.stash.plain(each.html) for each in above)
    if own and own.level == 1 and own.html and not (given and is_late):
        return given or own.html
    is_index = path.stem.lower() in ("index", "readme")
    name = ("Home" if path.parent == root else path.parent.name) if is_index else path.stem
    # "first-steps" has two words, and "k-means" one.
    words = re.sub(r"_|(?<!\b[^\W\d])-", " ", name).strip() or name
    title = given or escape(words[0].upper() + words[1:])
    heading, html = body.heading(1, title)
    body.public.insert(0, heading)
    body.blocks.insert(0, PendingBlock("heading", html, heading))
    return title


def _cover(blocks: Sequence[PageBlock], front: FrontMatter) -> str:
    """Return the picture of the first figure, or of the chosen one. One in a solution never is."""
    covers = {each.wish: each.cover for each in _unfolded_figures(blocks) if each.cover}
    if front.still and front.still not in covers:
        advice = suggest(
            front.still, covers, 'name the "id" of a figure outside any callout or fold'
        )
        raise front.lines["still"].error(f'there is no figure "{front.still}" to show', advice)
    return covers[front.still] if front.still else next(iter(covers.values()), "")


def _unfolded_figures(blocks: Sequence[PageBlock]) -> Iterator[Drawn]:
    """Yield the top-level figures, but not those between an author's <details> and its end."""
    depth = 0
    for block in blocks if any(each.figures for each in blocks) else ():
        if not isinstance(block, FigureBlock):
            html = "".join(part for part in block.parts if isinstance(part, str)).lower()
            depth += html.count("<details") - html.count("</details")
        elif depth <= 0:
            yield block.figures[0]


def _description(body: Body) -> str:
    passages = (each for each in body.public if isinstance(each, PublicText) and each.is_paragraph)
    text = next(filter(None, (body.stash.readable(each.html) for each in passages)), "")
    if len(text) <= _LONGEST_DESCRIPTION:
        return text
    return text[:_LONGEST_DESCRIPTION].rsplit(" ", 1)[0].rstrip(" ,;:.") + "…"


def _sections(body: Body) -> tuple[Section, ...]:
    groups: list[tuple[PendingHeading | None, list[str]]] = [(None, [])]
    for each in body.public:
        if isinstance(each, PendingHeading):
            groups.append((each, []))
        else:
            groups[-1][1].append(each.html)
    sections = []
    for heading, passages in groups:
        text = body.stash.plain(" ".join(passages))
        if heading:
            label, title = body.stash.label(heading.html), body.stash.readable(heading.html)
            sections.append(Section(heading.level, heading.anchor, label, title, text))
        elif text:
            sections.append(Section(0, "", "", "", text))
    return tuple(sections)
