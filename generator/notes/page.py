"""A rendered note. It is rendered once and serves both the site and the handout.

A page is a list of blocks. Each is HTML with holes wherever the site and the handout differ, and
the publisher fills the holes.
"""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import Path

from ..edition import Asked
from ..errors import AuthorError, Location


@dataclass(frozen=True)
class Id:
    """An attribute's value that sets or names an id on this page (`id`, `for`, `aria-*`)."""

    name: str


@dataclass(frozen=True)
class Link:
    """A whole attribute, `href="…"`, that points into the content folder."""

    path: str  # as typed, with percent signs decoded; empty for this note
    fragment: str  # decoded, without "#"
    location: Location
    anywhere: bool = False  # a [[name]], whose file may be in any folder
    attribute: str = "href"  # as typed: an SVG may have "xlink:href"


@dataclass(frozen=True)
class Asset:
    """An attribute's value that shows a file of the content folder, such as an image's `src`."""

    path: str  # as typed, with percent signs decoded
    location: Location
    anywhere: bool = False


@dataclass(frozen=True)
class Remote:
    """An element that loads from another site. A handout shows a link in its place."""

    html: str
    url: str
    text: str
    is_in_link: bool = False  # then a handout shows only the text, because links cannot nest


Part = str | Id | Link | Asset | Remote


class FaultyNote(AuthorError):
    """The problems of a note, with its links, so that those can be checked in the same run."""

    links: tuple[Link | Asset, ...] = ()


@dataclass(frozen=True)
class Section:
    """A heading and the text up to the next one."""

    level: int  # 1 to 6; 0 for text above the first heading
    anchor: str
    html: str  # the heading, with its math and without links or ids
    title: str  # the heading as plain text
    text: str  # plain prose for search: no answers, no solutions


@dataclass(frozen=True)
class Drawn:
    """A figure that is on the page."""

    anchor: str
    steps: tuple[tuple[int, ...], ...]  # how many, by view and run; empty if it does not play
    wish: str  # the anchor that it asked for, which a heading may have taken
    needs: frozenset[str]  # the names of style sheets and scripts that not every figure needs
    cover: str  # its picture for the contents, if it has one


@dataclass(frozen=True)
class Question:
    """A question that is on the page."""

    number: int  # as shown; a student's copy skips those inside solutions
    marks: float | None = None  # None in a note that gives no marks
    is_open: bool = False  # answered in the reader's own words, which the page does not mark


@dataclass(frozen=True)
class KeyEntry:
    """The answer to a question, or how an exercise comes out, in a class set's key."""

    title: str  # plain text
    lines: tuple[str, ...]  # HTML without links or ids
    text: str  # all of them as plain text
    question: Question | None = None


@dataclass(frozen=True)
class FoldedAnswer:
    """An answer that a reader unfolds on a screen. A printed handout lists these at its end."""

    title: str
    html: str  # both without links or ids, so that they can be repeated


class Feature(Enum):
    """Markup that needs its own style sheet or script, which is included only if it is used."""

    CODE = "code"
    CALLOUTS = "callouts"
    TYPED_ANSWERS = "marking"
    MARKS = "marks"
    OPEN_ANSWERS = "written"


@dataclass(frozen=True)
class PageBlock:
    """A top-level block, with all the questions, figures and features in it at any depth."""

    parts: tuple[Part, ...]
    questions: tuple[Question, ...] = ()
    figures: tuple[Drawn, ...] = ()
    features: frozenset[Feature] = frozenset()
    answers: tuple[FoldedAnswer, ...] = ()


@dataclass(frozen=True)
class ProseBlock(PageBlock):
    """A paragraph, formula, list, table, listing, quote, callout, rule or stretch of raw HTML."""


@dataclass(frozen=True, kw_only=True)
class HeadingBlock(PageBlock):
    level: int
    anchor: str


@dataclass(frozen=True)
class FigureBlock(PageBlock):
    """An example's fence. Its figure is the only one in `figures`."""


@dataclass(frozen=True)
class QuestionBlock(PageBlock):
    """A `quiz` fence. Its question is the first in `questions`."""


@dataclass(frozen=True)
class Page:
    path: Path
    title: str  # plain text
    title_html: str
    description: str  # the front matter's, else the start of the first paragraph
    order: float | None
    date: datetime.date | None
    blocks: tuple[PageBlock, ...]  # the first heading is an <h1>: its own, or made from its title
    ending: ProseBlock  # the score and the footnotes, which belong to the whole page
    sections: tuple[Section, ...]
    anchors: frozenset[str]
    math_characters: frozenset[str]  # all that its formulas show, for the font's subset
    inputs: frozenset[Path]  # example, data and image files that its examples read or looked for
    cover: str = ""  # its picture in the contents
    # The rest is known only for a student's copy.
    asked: frozenset[Asked] = frozenset()
    shown: frozenset[str] = frozenset()  # the points that its figures and values are about
    left_out: tuple[tuple[Location, str], ...] = ()
    varies: bool = False  # one of its examples follows the variant
    key: tuple[KeyEntry, ...] = ()  # only in a class set

    def parts(self) -> Iterator[Part]:
        """Yield the HTML and the holes of the whole page."""
        for index, block in enumerate(self.blocks):
            if index:
                yield "\n"
            yield from block.parts
        yield from self.ending.parts

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(each for block in (*self.blocks, self.ending) for each in block.questions)

    @property
    def answers(self) -> tuple[FoldedAnswer, ...]:
        return tuple(each for block in (*self.blocks, self.ending) for each in block.answers)

    @property
    def features(self) -> frozenset[Feature]:
        return self.ending.features.union(*(block.features for block in self.blocks))

    @cached_property
    def figures(self) -> Mapping[str, Drawn]:
        """The figures by anchor, and also by the anchor that each asked for."""
        figures = {}
        for block in (*self.blocks, self.ending):
            for figure in block.figures:
                figures[figure.anchor] = figure
                figures.setdefault(figure.wish, figure)
        return figures

    @property
    def has_figures(self) -> bool:
        return bool(self.figures)
