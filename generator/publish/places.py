"""Finds a place in a page by the names that authors and Obsidian give it."""

import re
from collections.abc import Iterator
from html import escape
from unicodedata import normalize

from ..notes.anchors import slug
from ..notes.page import HeadingBlock, Id, Page, PageBlock, Part

_NOT_REPEATED = "<p><i>A figure or a question stands here in that note.</i></p>"


def spellings_of(anchor: str) -> Iterator[str]:
    for spelling in (anchor, anchor.lower(), slug(anchor) if " " in anchor else anchor):
        yield normalize("NFC", spelling)
        yield normalize("NFD", spelling)


def heading_named(page: Page, path: str) -> str | None:
    """Return the anchor of "One#Two", the first heading Two after One. Only letters count."""
    sections, anchor = iter(page.sections), None
    for name in map(_letters, filter(str.strip, path.split("#"))):
        for each in sections:
            if name in map(_letters, (each.title, each.anchor, re.sub(r"-\d+$", "", each.anchor))):
                anchor = each.anchor
                break
        else:
            return None
    return anchor


def excerpt(page: Page, anchor: str) -> Iterator[Part]:
    """Yield a whole note, a heading's section or one block, for another note to show."""
    for block in _blocks_at(page, anchor):
        if block.figures or block.questions:
            yield _NOT_REPEATED
        elif not isinstance(block, HeadingBlock):
            yield from block.parts
        elif block.level > 1:  # it is no heading of the note that shows it
            section = next((it for it in page.sections if it.anchor == block.anchor), None)
            yield f"<p><b>{section.html if section else escape(block.anchor)}</b></p>"


def _blocks_at(page: Page, anchor: str) -> tuple[PageBlock, ...]:
    if not anchor:
        return page.blocks
    for start, block in enumerate(page.blocks):
        if Id(anchor) not in block.parts:
            continue
        end = start + 1
        if isinstance(block, HeadingBlock):
            while end < len(page.blocks) and getattr(page.blocks[end], "level", 7) > block.level:
                end += 1
        return page.blocks[start:end]
    return ()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFC", text).casefold()))
