"""An example as the HTML of a figure."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from markupsafe import Markup

from .. import templating
from ..edition import Edition
from ..examples.asked import about, figure_tells
from ..examples.solved import ChooseK, Example, Exercise, Hierarchy, Replay, Run, View
from .choose_k import choose_k_film
from .compare import compare_film
from .explore import explore_film
from .film import Film, pack
from .hierarchy import hierarchy_film
from .practice import problem_name, tasks
from .problem import sheet, sheets
from .replay import run_film
from .scene import Canvas


def render(
    example: Example, *, anchor: str, key: str, title_html: str | None, edition: Edition
) -> tuple[str, tuple[tuple[int, ...], ...]]:
    """Return a figure with the id `anchor`, and the number of steps in each run of each view.

    Its other ids start with `key`.
    """
    practiced = _practiced(example)
    films: list[Film] = []
    data = None
    if not edition.answers and (practiced or figure_tells(example, edition.asked)):
        with_start = all(each.topic != "start" for each in about(example, edition.asked))
        found = sheets(example, with_start=with_start)
        first = templating.render("figures/problem.html", sheets=found, draw=Canvas(key).draw)
    elif practiced and edition.is_key:
        first = _view(run_film(practiced[0]), key, practiced[0], live=False)
    else:
        films = [run_film(run) for run in practiced] or _films(example)
        if example.finished:
            films = [replace(film, opening=len(film.steps) - 1) for film in films]
        # Only the first view is there without the script. Other choices print as they stand.
        if not practiced:
            films[1:] = (replace(film, stills={}) for film in films[1:])
        runs: Sequence[Run | None] = practiced or [None] * len(films)
        views = [_playable(film, key, run) for film, run in zip(films, runs, strict=True)]
        first = str(views[0].pop("html"))
        choices = [view.choice for view in example.views] if isinstance(example, Replay) else []
        data = pack({"views": views, "choices": choices})
    html = templating.render(
        "figures/figure.html",
        anchor=Markup(anchor),
        key=key,
        title=Markup(title_html) if title_html else "Exercise" * isinstance(example, Exercise),
        choices=example.choices if isinstance(example, Replay) else {},
        chosen=example.views[0].choice if isinstance(example, Replay) else (),
        problems=len(practiced) if isinstance(example, Exercise) else 0,
        view=Markup(first),
        data=data,
    )
    return html, tuple((len(film.steps), *map(len, film.more_runs)) for film in films)


def _practiced(example: Example) -> Sequence[Run]:
    """Return the run of each view, if the reader is to do the steps."""
    if isinstance(example, Exercise):
        return example.problems
    if isinstance(example, Replay) and example.practice:
        return [view.runs[0] for view in example.views]
    return ()


def _films(example: Example) -> list[Film]:
    if isinstance(example, Replay):
        return list(map(_view_film, example.views))
    if isinstance(example, ChooseK):
        return [choose_k_film(example)]
    if isinstance(example, Hierarchy):
        return [hierarchy_film(example)]
    from .painting import painting_film

    assert not isinstance(example, Exercise)
    return [painting_film(example)]


def _view_film(view: View) -> Film:
    if len(view.runs) > 1:
        return compare_film(view.runs)
    if view.start_map is not None:
        return explore_film(view.runs[0], view.start_map)
    return run_film(view.runs[0])


def _playable(film: Film, key: str, practiced: Run | None) -> dict[str, object]:
    """Return a view as the script gets it."""
    view = {"html": _view(film, key, practiced, live=True), **film.data()}
    if practiced is not None:
        view["tasks"] = [
            {
                "html": templating.render("figures/task.html", task=task, key=key),
                "step": task.step,
                "entries": list(map(asdict, task.entries)),
            }
            for task in tasks(practiced)
        ]
        view["problem"] = problem_name(practiced)
    return view


def _view(film: Film, key: str, practiced: Run | None, live: bool) -> str:
    return templating.render(
        "figures/view.html",
        film=film,
        key=key,
        draw=Canvas(key).draw,
        sheet=practiced and sheet(practiced),
        live=live,
    )
