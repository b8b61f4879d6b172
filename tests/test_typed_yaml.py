import datetime
from pathlib import Path
from typing import Literal

import msgspec
import pytest
from stepnotes.errors import AuthorError, Location
from stepnotes.typed_yaml import load, parse

ORIGIN = Location(Path("a.md"), 10)


class Settings(msgspec.Struct):
    title: str | None = None
    size: int | None = None
    order: float = 0
    draft: bool = False
    date: datetime.date | None = None
    side: Literal["left", "right"] = "left"
    macros: dict[str, str] = {}


def refusal(text):
    with pytest.raises(AuthorError) as caught:
        load(text, ORIGIN, Settings)
    return str(caught.value)


@pytest.mark.parametrize("typed", ["1.10", "no", "No", "null", "010", "1e3", "2025-01-02", "~"])
def test_text_is_kept_as_typed(typed):
    title = load(f"title: {typed}", ORIGIN, Settings)[0].title
    assert (title, type(title)) == (typed, str)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("size", "010", 10),
        ("size", "1e3", 1000),
        ("order", ".5", 0.5),
        ("draft", "Yes", True),
        ("draft", "False", False),
        ("date", "2025-03-31", datetime.date(2025, 3, 31)),
        ("side", "Right", "right"),
        ("macros", r"{\R: '\mathbb{R}'}", {r"\R": r"\mathbb{R}"}),
        ("title", "", None),
    ],
)
def test_the_schema_converts_a_value(key, typed, value):
    assert getattr(load(f"{key}: {typed}", ORIGIN, Settings)[0], key) == value


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n"])
def test_an_empty_document_gives_the_defaults(text):
    assert load(text, ORIGIN, Settings) == (Settings(), {})


def test_each_key_has_its_line_and_unknown_keys_can_be_ignored():
    text = "layout: post\n\ntitle: A\nmacros:\n  a: b"
    _, lines = load(text, ORIGIN, Settings, ignore_unknown=True)
    assert {key: at.line for key, at in lines.items()} == {"title": 12, "macros": 13}


def test_all_problems_come_at_once():
    assert refusal("titel: A\nsize: 1.5\nside: rigth").splitlines() == [
        'a.md:10: unknown key "titel"; did you mean "title"?',
        'a.md:11: "size" cannot be "1.5"; write a whole number',
        'a.md:12: "side" cannot be "rigth"; did you mean "right"?',
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("size: 1\ntitle: Lloyd: a tour", 11, "put it in quotes"),
        ("size: 1\nmacros: {a: b\n\ntitle: A", 11, "close each bracket"),
        ("macros:\n\ta: b", 11, "indent with spaces"),
        ('macros:\n  a: "\\beta"', 11, "single quotes"),
        ('macros:\n  a: "\\nabla"', 11, "single quotes"),
        ('macros:\n  a: "\\mathbb{R}"', 11, "single quotes"),
        ("size: 1\nsize: 2", 11, "given twice"),
        ("title: &a x\nside: *a", 10, "aliases"),
        ("title: [draft]", 10, "in quotes"),
        ("title:A", 10, "a space after the colon"),
        ("order: nan", 10, "write a number"),
        ("size: null", 10, "write a whole number"),
        ("size: 1\ntitle: a\x00", 11, "control character"),
        ("size: 1\n---\nsize: 2", 10, "several YAML documents"),
        pytest.param("title: " + "[" * 100_000, 10, "limit of 50 levels", id="deep"),
    ],
)
def test_a_fault_has_its_line_and_its_remedy(text, line, words):
    message = refusal(text)
    assert message.startswith(f"a.md:{line}: ")
    assert words in message


def test_a_macro_whose_argument_would_become_a_comment_is_refused():
    with pytest.raises(AuthorError, match=r":2: .*comment; put the value in single quotes"):
        parse("é: ü\nnorm: \\lVert #1 \\rVert", Location(Path("site.yml")))
    assert parse("title: Week #1", Location(Path("site.yml"))) == {"title": "Week"}
