"""The fields of an entry that may be shown, as TeX, with @string names and # worked out."""

import re
from collections.abc import Mapping, Sequence

from ..errors import Location, check_limit, suggest
from .entries import Entry, Field

# No other field is read, so notes, abstracts and the paths of files cannot reach a page.
_SHOWN = {
    *("author", "editor", "organization", "institution", "year", "date", "pubstate"),
    *("title", "subtitle", "shorttitle", "booktitle", "booksubtitle", "journal", "crossref"),
    *("volume", "number", "issue", "pages", "edition", "version", "series", "type"),
    *("publisher", "address", "howpublished", "doi", "url", "eprint", "eprinttype"),
}
_ALIASES = {
    "archiveprefix": "eprinttype",
    "journaltitle": "journal",
    "location": "address",
    "organisation": "organization",
    "school": "institution",
}
_NOT_INHERITED = {"title", "subtitle", "shorttitle", "pages", "doi", "url", "eprint"}
_LONGEST_VALUE = 1_000_000
_MARKS = re.compile(r'\\.|[{}"]', re.DOTALL)
_BARE = re.compile(r'[^\s"#%{}=,]+')
_GAP = re.compile(r"(?:\s|%.*)*")


def shown_fields(entry: Entry, strings: Sequence[Field]) -> dict[str, str]:
    """Return the fields that are not empty. Of a repeated field the first counts, as in BibTeX."""
    if entry.fields is None:
        raise entry.location.error(
            f'cannot read the entry "{entry.key}"',
            "check that its braces pair up, and that a comma follows its key and each field",
        )
    fields: dict[str, str] = {}
    for field in entry.fields:
        at = Location(entry.location.path, field.line)
        name = _ALIASES.get(field.name, field.name)
        if name not in _SHOWN:
            _pieces(field, at)  # A missing comma here would swallow the next field.
        elif value := " ".join(_value(field, at, strings).split()):
            fields.setdefault(name, value)
    return fields


def inherited(whole: Mapping[str, str]) -> dict[str, str]:
    """Return what a paper or a chapter takes from the volume that its crossref names."""
    titles = {f"book{name}": whole[name] for name in ("title", "subtitle") if name in whole}
    return titles | {name: value for name, value in whole.items() if name not in _NOT_INHERITED}


def _value(field: Field, at: Location, strings: Sequence[Field]) -> str:
    texts: list[str] = []
    waiting = [(text, is_name, at, len(strings)) for text, is_name in reversed(_pieces(field, at))]
    size = 0
    while waiting:
        text, is_name, where, known = waiting.pop()
        size += len(text) + 1
        check_limit(at, size, f'characters in "{field.name}"', _LONGEST_VALUE, "shorten it")
        if not is_name:
            texts.append(text)
            continue
        # A definition sees only those above it, so none can contain itself.
        index = next((i for i in reversed(range(known)) if strings[i].name == text.lower()), None)
        if index is None:
            advice = f"write {{{text}}} in braces, or define it in this file"
            names = [string.name for string in strings[:known]]
            raise where.error(f'no @string defines "{text}"', suggest(text, names, advice))
        where = Location(at.path, strings[index].line)
        waiting += [(*piece, where, index) for piece in reversed(_pieces(strings[index], where))]
    return "".join(texts)


def _pieces(field: Field, at: Location) -> list[tuple[str, bool]]:
    """Split a value at each #. A piece is its text, and whether that names a @string."""
    pieces, rest = [], field.value
    while rest:
        if rest[0] in '{"' and (end := _closing(rest)):
            pieces.append((rest[1 : end - 1], False))
        elif bare := _BARE.match(rest):
            end = bare.end()
            pieces.append((bare[0], not bare[0][0].isdigit()))
        else:
            break
        rest = _after_gap(rest[end:])
        if not rest.startswith("#"):
            break
        rest = _after_gap(rest[1:])
    if rest:
        raise at.error(
            f'cannot tell where the field "{field.name}" ends',
            "put its whole value in one pair of braces, with a comma after it",
        )
    return pieces


def _after_gap(text: str) -> str:
    return _GAP.sub("", text, count=1)


def _closing(value: str) -> int:
    """Return the position after the mark that closes the first one, or 0 if none does."""
    closer, depth = "}" if value[0] == "{" else '"', 0
    for mark in _MARKS.finditer(value, 1):
        if mark[0] == closer and depth == 0:
            return mark.end()
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
    return 0
