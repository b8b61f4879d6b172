"""A note's headings and the text under each, for the menu and for search."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from .footnotes import Footnotes
from .page import Section
from .stash import Stash

_LONGEST_DESCRIPTION = 160


class PendingHeading(Struct, eq=False):
    level: int
    html: str
    anchor: str = ""  # unless typed, given once every id on the page is known


class PublicText(Struct):
    """HTML that is no answer or solution, so search may find it."""

    html: str
    is_paragraph: bool = False  # at the top level, and so fit to describe the note


Public = PendingHeading | PublicText


def description(public: Iterable[Public], stash: Stash) -> str:
    passages = (each for each in public if isinstance(each, PublicText) and each.is_paragraph)
    text = next(filter(None, (stash.readable(each.html) for each in passages)), "")
    if len(text) <= _LONGEST_DESCRIPTION:
        return text
    start = text[:_LONGEST_DESCRIPTION].rsplit(" ", 1)[0]
    return re.sub("\x02[^\x03]*$", "", start).rstrip(" ,;:.") + "…"  # not half of a reference


def sections(public: Iterable[Public], stash: Stash, footnotes: Footnotes) -> Iterator[Section]:
    """A footnote's text counts where its mark stands, so that of a solution's is left out."""
    groups: list[tuple[PendingHeading | None, list[str]]] = [(None, [])]
    for each in public:
        if isinstance(each, PendingHeading):
            groups.append((each, []))
        else:
            groups[-1][1].append(each.html)
    for heading, passages in groups:
        html = " ".join(passages)
        text = stash.plain(html + footnotes.public_html(heading.html + html if heading else html))
        if heading:
            label, title = stash.label(heading.html), stash.readable(heading.html)
            yield Section(heading.level, heading.anchor, label, title, text)
        elif text:
            yield Section(0, "", "", "", text)
