"""A book as the files of a site."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from pathlib import Path

from ..edition import Edition
from ..notes.page import Id, Remote
from ..templating import render
from . import assets
from .book import NOT_FOUND, SITEMAP, Book, read_book
from .handout import handout
from .layout import layout_values
from .links import HANDOUT, Resolved, Target
from .navigation import Place, menu, places
from .output import check_output, write_site
from .search import search_index

# Each file is made when it is asked for: a build holds one at a time, and a preview makes few.
Files = dict[str, Callable[[], bytes]]


def build_site(content: Path, output: Path) -> int:
    """Publish the notes in `content`, and return the number of pages."""
    check_output(output, content)
    book = read_book(content, Edition())
    write_site(site_files(book), output)
    return len(book.entries)


def site_files(book: Book) -> Files:
    characters = book.math_characters
    font_url = assets.versioned(f"../{assets.FONT}", "".join(sorted(characters)))
    style = assets.style(assets.SITE_FEATURES, font_url if characters else "")
    script = assets.script(assets.SITE_FEATURES)
    values = layout_values(book) | {
        "style": assets.versioned(assets.STYLE, style),
        "script": assets.versioned(assets.SCRIPT, script),
        "search_index": assets.SEARCH_INDEX,
    }

    files: Files = {uri: path.read_bytes for uri, path in book.files.items()}
    files |= {uri: partial(_sheet, uri, parts) for uri, parts in book.sheets.items()}
    files |= {place.entry.uri: partial(_page, book, place, values) for place in places(book.home)}
    files[assets.STYLE] = style.encode
    files[assets.SCRIPT] = script.encode
    files[assets.SEARCH_INDEX] = partial(search_index, book.entries)
    files[".nojekyll"] = bytes
    if characters:
        files[assets.FONT] = partial(assets.font, characters)
    if book.settings.handout:
        files[HANDOUT] = partial(handout, book, Edition())
    if book.settings.url:
        files[SITEMAP] = lambda: render("sitemap.xml", book=book).encode()
        files[NOT_FOUND] = partial(_not_found, values)
    return files


def _not_found(values: dict[str, object]) -> bytes:
    """This page is shown at any address, so it brings its own style."""
    return render("404.html", **values, inline_style=assets.style(set())).encode()


def _page(book: Book, place: Place, values: dict[str, object]) -> bytes:
    uri = place.entry.uri
    return render(
        "page.html",
        **values,
        place=place,
        page=place.entry.page,
        menu=menu(book.home, place.trail),
        root="../" * uri.count("/"),
        body=_filled(book.bodies[uri], uri),
    ).encode()


def _sheet(uri: str, parts: Iterable[Resolved]) -> bytes:
    return _filled(parts, uri).encode()


def _filled(parts: Iterable[Resolved], uri: str) -> str:
    root = "../" * uri.count("/")
    pieces = []
    for part in parts:
        match part:
            case str():
                pieces.append(part)
            case Id():
                pieces.append(escape(part.name))
            case Remote():
                pieces.append(part.html)
            case Target(fragment=fragment) if fragment and part.uri == uri:
                pieces.append(Target("", fragment).href(""))
            case Target():
                pieces.append(part.href(root))
    return "".join(pieces)
