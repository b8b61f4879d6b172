"""The picture that other sites show beside a link to a note."""

from dataclasses import replace
from html import escape

from .box import Box, rectangle
from .letters import missing_signs
from .panels import document, panel
from .prose import paragraph
from .theme import Theme

WIDTH, HEIGHT = 1200, 630
_MARGIN, _GAP, _BAND = 56, 48, 14
_WORDS = 430  # the width of the title beside a drawing
_DRAWN_AT = 480  # the width whose proportions a drawing has, before it is enlarged
_TITLE_SIZES = (64, 54, 44, 36, 28)
_NAME_ROOM = 80


def card(cover: str, title: str, site: str, theme: Theme) -> str:
    """Return an SVG of a note's cover with its title, and the name of the site."""
    drawing = panel(theme.styled(cover, _DRAWN_AT), _DRAWN_AT)
    width, height = WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN - _BAND
    is_flat = drawing.height < 0.4 * drawing.width  # then the title stands above it
    room = (width, 160) if is_flat else (_WORDS, height - _NAME_ROOM)
    heading = _words(title, "600 {}px/1.12 text", "--ink", _TITLE_SIZES, room, theme)
    name = _words(site, "{}px/1.2 sans", "--muted", (28, 22), (room[0], 70), theme)
    if is_flat:
        x, y, high = 0, heading.height + _GAP / 2, height - heading.height - _GAP - name.height
    else:
        x, y, high = _WORDS + _GAP if heading.svg or name.svg else 0, 0, height
    drawing = drawing.scaled(
        min((width - x) / drawing.width, high / drawing.height) if drawing.height else 1
    )
    inside = (
        heading.svg
        + name.at(0, height - name.height)
        + drawing.centered(width - x).at(x, y + (high - drawing.height) / 2)
    )
    band = rectangle(0, 0, WIDTH, _BAND, theme.style.hex("--accent"))
    return document(
        Box(band + Box(inside).at(_MARGIN, _MARGIN + _BAND), WIDTH, HEIGHT), theme, title
    )


def _words(
    words: str,
    font: str,
    color: str,
    sizes: tuple[int, ...],
    room: tuple[float, float],
    theme: Theme,
) -> Box:
    """Return text in the largest size that fits. It is left out if our fonts cannot write it."""
    for size in sizes:
        style = f"font:{font.format(size)};color:var({color})"
        (item,) = theme.styled(f'<p style="{style}">{escape(words)}</p>', room[0]).children
        box, longest = paragraph(item, room[0]), max(words.split(), key=len, default="")
        is_unbroken = paragraph(replace(item, content=(longest,)), 9999).width <= room[0]
        if box.height <= room[1] and (is_unbroken or size == sizes[-1]):
            return Box() if missing_signs(box.svg) else box
    return Box()
