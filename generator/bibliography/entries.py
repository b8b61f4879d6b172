"""Splits a BibTeX file into entries with bibtexparser, and leaves their values as typed."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import Location

_COMMENT_LINES = re.compile(r"(?:^[ \t]*%.*\n?)+", re.MULTILINE)
_STRAY_FIELD = re.compile(r",\s*\w+\s*=")
_KEY = re.compile(r"@(?!string|comment|preamble)\w+\s*[{(]\s*([^\s,{}=]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Field:
    name: str  # in lower case
    value: str  # with its braces or quotation marks
    line: int


@dataclass(frozen=True)
class Entry:
    key: str
    kind: str  # such as "article"
    location: Location
    fields: tuple[Field, ...] | None  # None if the entry cannot be read


def split_entries(text: str, path: Path) -> tuple[list[Entry], list[Field]]:
    """Return a file's entries and its @string definitions, both in the order of the file."""
    import logging

    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    # Without a handler, the library prints a warning for each broken entry, cited or not.
    logger = logging.getLogger("bibtexparser")
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())

    entries, strings = [], []
    blocks = parse_string(_COMMENT_LINES.sub(_blanked, text), parse_stack=[]).blocks
    for block in blocks:
        at = Location(path, (block.start_line or 0) + 1)
        # The library wraps an entry that repeats a key or a field.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, model.Entry):
            fields = tuple(
                Field(_name(field.key), field.value, (field.start_line or 0) + 1)
                for field in block.fields
            )
            entries.append(Entry(block.key, block.entry_type.lower(), at, fields))
        elif isinstance(block, model.String):
            strings.append(Field(_name(block.key), block.value, at.line))
        elif isinstance(block, model.ParsingFailedBlock) and (key := _KEY.match(block.raw or "")):
            entries.append(Entry(key[1], "", at, None))
        elif isinstance(block, model.ImplicitComment) and _STRAY_FIELD.match(block.comment):
            # One closing brace too many has ended the entry above before its last fields.
            entries[-1:] = [replace(entry, fields=None) for entry in entries[-1:]]
    if blocks and all(isinstance(block, model.ImplicitComment) for block in blocks):
        raise Location(path).error(
            'the file has no entry that starts like "@article{key,"', "export it as BibTeX"
        )
    return entries, strings


def _blanked(comment: re.Match[str]) -> str:
    """Empty the lines that start with %, unless they end a value, as in "% of all cases},"."""
    lines = comment[0]
    return lines if lines.count("}") > lines.count("{") else "\n" * lines.count("\n")


def _name(typed: str) -> str:
    """Return a field's name, without a comment from the end of the line above."""
    return typed.rpartition("\n")[2].strip().lower()
