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
    """`answers` is the HTML of each right option, or of the one typed or model answer."""
    html = tuple(Markup(stash.label(each)) for each in answers)
    text = "; ".join(map(stash.readable, answers))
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
    return Markup(FORMULA.sub(lambda formula: escape(as_text(formula[0])), html)).striptags()
