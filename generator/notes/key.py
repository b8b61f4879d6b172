"""The short answers to all that a student's copy asks, for the keys of a class set."""

import re
from html import escape
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..errors import Location
from ..latex import as_text
from .page import KeyEntry, Question
from .stash import Stash

if TYPE_CHECKING:
    from ..examples.example import Example
    from ..film.film import Words

FORMULA = re.compile(r"<math\b.*?</math>", re.DOTALL)


def question_entry(question: Question, answers: list[str], stash: Stash) -> KeyEntry:
    """`answers` is the HTML of each right option, of the typed answer, or of a model's blocks."""
    parts = [answers] if question.is_open else [[each] for each in answers]
    html = tuple(Markup(stash.repeated(each)) for each in parts)
    text = "; ".join(map(_plain, html))
    return KeyEntry(f"Question {question.number}", html, text, question)


def figure_entry(title: str, example: "Example", at: Location, words: "Words") -> KeyEntry:
    from ..film.film import as_html

    lines = []
    for label, run in example.views[0].runs.items():
        lines += [Markup("<b>{}</b>").format(label)] if label else []
        for name, value in run.results():
            lines.append(Markup("<i>{}</i> {}").format(as_html(name, words, at), value))
    return KeyEntry(title, tuple(lines), "; ".join(map(_plain, lines)))


def _plain(html: str) -> str:
    spelled = FORMULA.sub(lambda formula: escape(as_text(formula[0])), str(html))
    for tag, sign in (("<sup>", "^"), ("<sub>", "_"), ("</p>", " ")):
        spelled = spelled.replace(tag, sign)
    return Markup(spelled).striptags()
