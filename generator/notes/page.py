"""A rendered note. It is rendered once and serves both the site and the handout.

So its body is HTML with holes in it wherever the two differ, and the publisher fills the holes.
"""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..edition import Asked
from ..errors import AuthorError, Location


@dataclass(frozen=True)
class Id:
    """An attribute's value that sets or names an id on this page (`id`, `for`, `aria-*`)."""

    name: str


@dataclass(frozen=True)
class Link:
    """An `href` value that points into the content folder."""

    path: str  # as typed, with percent signs decoded; empty for this note
    fragment: str  # decoded, without "#"
    location: Location
    anywhere: bool = False  # a [[name]], whose file may be in any folder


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


@dataclass(frozen=True)
class Page:
    path: Path
    title: str  # plain text
    title_html: str
    description: str  # the front matter's, else the start of the first paragraph
    order: float | None
    date: datetime.date | None
    body: tuple[Part, ...]  # its first heading is an <h1>: its own, or one made from its title
    sections: tuple[Section, ...]
    anchors: frozenset[str]
    math_characters: frozenset[str]  # all that its formulas show, for the font's subset
    questions: int
    figures: Mapping[str, Drawn]  # by anchor, and by the name that a heading took from one
    inputs: frozenset[Path]  # example, data and image files that its examples read or looked for
    # The rest is known only for a student's copy.
    asked: frozenset[Asked] = frozenset()
    shown: frozenset[str] = frozenset()  # the points that its figures and values are about
    left_out: tuple[tuple[Location, str], ...] = ()

    @property
    def has_figures(self) -> bool:
        return bool(self.figures)
