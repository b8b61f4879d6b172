"""A replay whose start the reader moves."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from ..clustering.trace import Floats, Round, Trace
from ..examples.solved import Run, StartMap
from ..formatting import number, point
from .axes import WIDTH, Axes
from .captions import CENTER_RULES, verdict
from .centers import origins
from .dots import Dots, arrange
from .film import Film, pack
from .moments import Kind, moments
from .replay import CODE_LINES, axes_for, history, run_film
from .run_plot import RunPlot
from .scene import Frame, Value
from .start_map import draw_map

# The grid is made coarser until its runs weigh no more than this, compressed.
SIDES = (16, 12, 8, 5, 3)
MOST_BYTES = 25_000
BASE64 = 4 / 3


def explore_film(run: Run, start_map: Callable[[int], StartMap]) -> Film:
    for side in SIDES:
        film = _film(run, start_map(side))
        # Hardly any film with fewer labels than this is too heavy, and weighing takes time.
        light = len(film.more_frames) * len(run.data.points) < 2 * MOST_BYTES
        if light or _weight(film) <= MOST_BYTES * BASE64:
            break
    return film


def _weight(film: Film) -> int:
    """Return the packed length of all but the author's run."""
    return len(pack(replace(film, steps=()).data()))


def _film(run: Run, grid: StartMap) -> Film:
    starts = np.concatenate([trace.start.centers for trace in grid.traces])
    axes = axes_for(run, more=starts)
    rounds = dict.fromkeys(step for trace in grid.traces for step in trace.rounds)
    dots = arrange(axes, [*history(moments(run.trace)), *(step.labels for step in rounds)])
    film = run_film(run, RunPlot(run.trace, axes, dots))
    both = axes.is_line and len(grid.ys) > 0
    movable = [0, 1] if both else [run.trace.k - 1]
    frames, runs = _runs(run, grid, axes, dots, movable)
    # The script looks up places as percentages of the plot.
    size = np.array([WIDTH, axes.height]) / 100

    def handles(trace: Trace) -> Floats:
        return np.asarray((axes.place_centers(trace.start.centers[movable]) / size).round(1))

    across = len(grid.xs)
    columns = np.array([handles(trace)[0] for trace in grid.traces[:across]])
    rows = np.array([handles(trace)[-1] for trace in grid.traces[::across]])
    scene, cell = draw_map(run, grid, both)
    return replace(
        film,
        kind=f"{film.kind} explore",
        charts=(*film.charts, scene),
        handles=tuple(f"c{cluster + 1}" for cluster in movable),
        opening=next(
            at for at, moment in enumerate(moments(run.trace)) if len(moment.centers) == run.trace.k
        ),
        more_frames=frames,
        more_runs=runs,
        extras={
            "grid": {
                "columns": columns[:, 0].tolist(),
                "rows": rows[:, 0 if both else 1].tolist(),
                "home": handles(run.trace).tolist(),
                "cell": cell,
            }
        },
    )


def _runs(
    run: Run, grid: StartMap, axes: Axes, dots: Dots, movable: list[int]
) -> tuple[list[Frame], list[list[int]]]:
    """Return frames that hold only labels, centers and a few words, and each run through them."""
    frames: dict[tuple[tuple[str, Value], ...], int] = {}
    rule = CENTER_RULES[run.trace.rules.center]

    def add(kind: Kind, caption: str, changes: Frame) -> int:
        words = {"title.text": kind.capitalize(), "caption.text": caption}
        frame = {"code.data-line": CODE_LINES[kind], **words, **changes}
        return frames.setdefault(tuple(frame.items()), len(frames))

    def placed(centers: Floats) -> Frame:
        places = axes.place_centers(centers).tolist()
        return {"center.style": tuple(f"translate:{x:.0f}px {y:.0f}px" for x, y in places)}

    @cache
    def steps_of(done: Round) -> tuple[int, int]:
        labels = {"dots.data-c": dots.clusters(done.labels)}
        return (
            add("assign", "Each point joins its nearest center.", labels),
            add("update", f"Each center goes to {rule}.", placed(done.centers)),
        )

    runs = []
    for trace in grid.traces:
        centers = run.data.in_units(trace.start.centers)
        where = ", ".join(f"c{at + 1} at {point(map(number, centers[at]))}" for at in movable)
        blank = {"dots.data-c": 0, **placed(trace.start.centers)}
        steps = [add("start", f"Your start: {where}.", blank)]
        steps += (step for done in trace.rounds for step in steps_of(done))
        ending = "Converged." if trace.stopped == "converged" else "Stopped without converging."
        gathering = {"origins.style": origins(axes, trace.final.centers)}
        runs.append([*steps, add("stop", f"{ending} {verdict(trace, run.optimum)}", gathering)])
    return [dict(frame) for frame in frames], runs
