"""What the base template needs, for the site's pages and the handout alike."""

import datetime
from functools import partial
from urllib.parse import quote

from ..templating import render
from .assets import joined_script
from .book import Book


def layout_values(book: Book) -> dict[str, object]:
    mark = render("mark.svg")
    return {
        "book": book,
        "settings": book.settings,
        "mark": mark,
        "favicon": "data:image/svg+xml," + quote(mark.replace('"', "'"), safe="/:=',.()"),
        "early_script": joined_script("store.js", "early.js"),
        "written_date": partial(_written_date, lang=book.settings.lang),
    }


def _written_date(date: datetime.date, lang: str) -> str:
    if lang.lower().partition("-")[0] == "en":
        return f"{date:%B} {date.day}, {date.year}"
    return date.isoformat()
