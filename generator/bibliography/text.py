"""Styled text, and the punctuation between its parts. Only this module writes HTML."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby


@dataclass(frozen=True)
class Stretch:
    """Some characters in one style."""

    plain: str
    italic: bool = False
    tag: str = ""  # such as "sub"
    address: str = ""  # of a link
    mathml: str = ""  # shown in place of `plain`


Text = tuple[Stretch, ...]

_INNER_QUOTES = str.maketrans("“”", "‘’")
_STOPPED = re.compile(r"[.?!…。？！][”’]*$")


def words(text: str) -> Text:
    return (Stretch(text),) if text else ()


def link(address: str) -> Text:
    return (Stretch(address, address=address),) if address else ()


def plain(text: Text) -> str:
    return "".join(stretch.plain for stretch in text)


def joined(separator: str, *parts: Text) -> Text:
    """Put a separator between the parts that are not empty."""
    return tuple(stretch for part in parts if part for stretch in words(separator) + part)[1:]


def between(before: str, text: Text, after: str = "") -> Text:
    """Put words around a text, unless it is empty."""
    return words(before) + text + words(after) if text else ()


def italic(text: Text) -> Text:
    """Set a title in italics, and what it stresses upright."""
    return tuple(replace(stretch, italic=not stretch.italic) for stretch in text)


def sentence(text: Text) -> Text:
    """End a text with a full stop, unless it has one or a mark that stands for one."""
    return text if not text or _STOPPED.search(plain(text)) else text + words(".")


def quoted_sentence(text: Text) -> Text:
    """Put a title and its full stop in quotation marks. Double marks inside it become single."""
    inner = tuple(replace(each, plain=each.plain.translate(_INNER_QUOTES)) for each in text)
    return between("“", sentence(inner), "”")


def as_html(text: Text) -> str:
    pieces = []
    for is_italic, stretches in groupby(text, lambda stretch: stretch.italic):
        html = "".join(_tagged(*group) for group in groupby(stretches, lambda each: each.tag))
        pieces.append(f"<i>{html}</i>" if is_italic else html)
    return "".join(pieces)


def _tagged(tag: str, stretches: Iterable[Stretch]) -> str:
    html = "".join(map(_html, stretches))
    return f"<{tag}>{html}</{tag}>" if tag else html


def _html(stretch: Stretch) -> str:
    html = stretch.mathml or escape(stretch.plain, quote=False)
    return f'<a href="{escape(stretch.address)}">{html}</a>' if stretch.address else html
