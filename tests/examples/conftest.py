"""Fixtures that solve examples as a note would, with the first fence on line 11 of note.md."""

import json

import pytest
from stepnotes.edition import Edition
from stepnotes.errors import AuthorError, Location
from stepnotes.examples.blocks import Block, PageExamples
from stepnotes.examples.export import as_json


@pytest.fixture
def page(write):
    """Return a page's examples and its blocks. A block is its text, or its kind and its text."""

    def page(*texts, files=None, variant=None):
        root = write(files or {})
        note = root / "note.md"
        pairs = [("kmeans", text) if isinstance(text, str) else text for text in texts]
        blocks = [Block(*pair, Location(note, 11 + 100 * at)) for at, pair in enumerate(pairs)]
        return PageExamples(note, blocks, root, Edition(variant=variant)), blocks

    return page


@pytest.fixture
def solve(page):
    """Return the last of these examples."""

    def solve(*texts, **options):
        examples, blocks = page(*texts, **options)
        return examples.example(blocks[-1])

    return solve


@pytest.fixture
def first_run(solve):
    return lambda *texts, **options: solve(*texts, **options).views[0].runs[0]


@pytest.fixture
def trace(solve):
    return lambda *texts, **options: json.loads(as_json(solve(*texts, **options)))


@pytest.fixture
def refusal(solve, tmp_path):
    """Return the message for an example that must fail, with paths from the content folder."""

    def refusal(*texts, **options):
        with pytest.raises(AuthorError) as caught:
            solve(*texts, **options)
        return str(caught.value).replace(f"{tmp_path / 'content'}/", "")

    return refusal
