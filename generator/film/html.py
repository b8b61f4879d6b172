"""Films and problems as HTML. Each returns one view of a figure."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from .. import templating
from .ask import Problem
from .film import Film, Words, as_html, columns_of
from .practice import tasks_of
from .scene import Canvas
from .step import Step

# A worksheet repeats a question a multiple of this many times, so as not to tell when to stop.
_REPEATS = 4


def playable(film: Film, key: str, problem: Problem | None, words: Words) -> dict[str, object]:
    """Return a view as the script gets it. With a `problem`, the reader does the steps."""
    view = {"html": _view(film, key, problem, words, live=True), **film.data()}
    if problem:
        view["tasks"] = [
            {
                "html": templating.render("figures/task.html", task=task, key=key),
                "step": step,
                "entries": [
                    {
                        "answers": blank.answers,
                        "solution": blank.solution,
                        "reason": str(Markup.escape(blank.reason)),
                    }
                    for blank in task.blanks
                ],
            }
            for step, task in tasks_of(film.show.steps, film.told, words)
        ]
    return view


def solved(film: Film, key: str, problem: Problem, words: Words) -> str:
    """Return a problem with its answers and its steps, as a key prints it."""
    return _view(film, key, problem, words, live=False)


def unsolved(problems: Sequence[tuple[str, Problem]], key: str, words: Words) -> str:
    """Return problems, each with its label, and nothing of how they go on."""
    sheets = [_sheet(problem, words) | {"label": label} for label, problem in problems]
    return templating.render("figures/problem.html", sheets=sheets, draw=Canvas(key).draw)


def _view(film: Film, key: str, problem: Problem | None, words: Words, live: bool) -> str:
    return templating.render(
        "figures/view.html",
        film=film,
        key=key,
        draw=Canvas(key).draw,
        sheet=problem and _sheet(problem, words),
        live=live,
    )


def _sheet(problem: Problem, words: Words) -> dict[str, object]:
    html = partial(as_html, words=words, origin=None)
    questions = [(html(ask.question), ask.options, ask.answer.text) for ask in problem.asks]
    rows = [(question, options) for question, options, _ in questions]
    is_repeated = len(set(rows)) == 1 and len(rows) > 1
    columns = columns_of([Step("", *problem.panels)], printed=[0])
    return {
        "label": "",
        "statement": html(problem.statement),
        "scenes": [column.nodes[0] for column in columns if not column.is_aside],
        "is_wide": any(panel.shape == "wide" for panel in problem.panels),
        "remarks": [remark for panel in problem.panels for remark in panel.remarks()],
        "tables": problem.tables,
        "questions": rows[:1] if is_repeated else rows,
        "repeats": -(-len(rows) // _REPEATS) * _REPEATS if is_repeated else 0,
        "answers": [(question, answer) for question, _, answer in questions],
    }
