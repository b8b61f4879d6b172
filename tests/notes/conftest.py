"""Fixtures that read one note from its text."""

import pytest
from stepnotes.edition import Edition
from stepnotes.errors import AuthorError, Location
from stepnotes.notes.page import Asset, Id, Link, Remote
from stepnotes.notes.read import read_note
from stepnotes.notes.shared import Shared


@pytest.fixture
def read(write):
    def read(text, *, name="note.md", files=None, macros=None, **edition):
        root = write({name: text, **(files or {})})
        settings = Location(root / "site.yml")
        page = read_note(root / name, Shared(root, settings, macros or {}), Edition(**edition))
        if page and page.problems:
            raise AuthorError(page.problems)
        return page

    return read


@pytest.fixture
def html(read):
    """The HTML under the note's title, with each hole filled as it was typed."""

    def filled(part):
        match part:
            case Id(name):
                return name
            case Link(path, fragment):
                address = f"{path}#{fragment}" if fragment else path
                return f'{part.attribute}="{address}"'
            case Asset(path):
                return path
            case Remote(element):
                return element
        return part

    def html(text, **options):
        return "".join(map(filled, read(text, **options).parts())).partition("</h1>")[2].strip()

    return html


@pytest.fixture
def faults(read):
    """The line and the message of each of a note's problems."""

    def faults(text, **options):
        with pytest.raises(AuthorError) as caught:
            read(text, **options)
        return [(each.location.line, f"{each.what}; {each.fix}") for each in caught.value.problems]

    return faults
