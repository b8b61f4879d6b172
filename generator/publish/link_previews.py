"""The pictures that other sites show beside a link to a note. Only a site with a `url` has them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..errors import Location

if TYPE_CHECKING:
    from .book import Book


def preview_uri(uri: str) -> str:
    return f"assets/previews/{uri.removesuffix('.html')}.png"


def link_previews(book: "Book") -> Mapping[str, bytes]:
    """Return a PNG for each note that has a cover, by the note's address."""
    pages = {entry.uri: entry.page for entry in book.entries if entry.page.cover}
    if not (book.settings.url and pages):
        return {}
    from ..poster.card import card
    from ..poster.theme import Theme
    from .painting import painter

    # The files that a sheet names, such as fonts, play no part in a picture.
    theme = Theme(
        "".join(it for it in parts if isinstance(it, str)) for parts in book.sheets.values()
    )
    svgs = [
        card(page.cover, page.title, "" if page.title == book.title else book.title, theme)
        for page in pages.values()
    ]
    with painter("Link previews", len(svgs), Location(book.home.page.path)) as paint:
        return dict(zip(pages, paint(svgs), strict=True))
