"""Examples with all their runs: what figures draw and what `{{ name.field }}` looks up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..clustering.distance import ROUNDING
from ..clustering.hierarchy import Linkage, Merge
from ..clustering.optimum import least_sse
from ..clustering.silhouette import measured, silhouettes
from ..clustering.trace import SAME_COST, Distance, Floats, Trace


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats  # (n, d) in the author's units
    space: Floats  # (n, d) as clustered
    axes: tuple[int, ...] = (0, 1)  # the one or two columns to draw
    names: tuple[str, ...] | None = None
    columns: tuple[str, ...] | None = None
    # Under `scale`, each column's mean and spread: points = space * spread + mean.
    scale: tuple[Floats, Floats] | None = None
    # The clustered columns of a file, where the plot's axes do not tell which they are.
    announced: tuple[str, ...] = ()

    @property
    def headings(self) -> tuple[str, ...]:
        """What tables, `axes` and values call the columns."""
        d = self.points.shape[1]
        return self.columns or tuple("xyz"[:d] if d <= 3 else (f"x{at + 1}" for at in range(d)))

    def in_units(self, centers: Floats) -> Floats:
        """Return places in the clustered space in the author's units."""
        if self.scale is None:
            return centers
        mean, spread = self.scale
        places = centers * spread + mean
        return np.where(np.abs(places) > ROUNDING * (np.abs(mean) + spread), places, 0.0)


@dataclass(frozen=True, eq=False)
class Silhouettes:
    mean: float
    points: NDArray[np.intp]  # the points that were measured: all of them, or a sample
    values: Floats  # one for each of those


@dataclass(frozen=True, eq=False)
class Run:
    data: Dataset
    trace: Trace  # of the best restart
    label: str = ""  # what sets it apart in a comparison
    restart_costs: tuple[float, ...] = ()  # of every restart, when there are several
    best_restart: int = 0

    @cached_property
    def optimum(self) -> float | None:
        """The proven least SSE, or None where it is out of reach.

        It is exactly the run's own SSE when the run has found it.
        """
        least, own = least_sse(self.trace.points, self.trace.k), self.trace.final.sse
        return own if least is not None and own <= least * (1 + SAME_COST) else least

    @cached_property
    def silhouettes(self) -> Silhouettes | None:
        """Of the final clusters, or None where they are undefined."""
        trace = self.trace
        points = measured(len(trace.points))
        values = silhouettes(trace.points[points], trace.final.labels[points], trace.rules.distance)
        return None if values is None else Silhouettes(float(values.mean()), points, values)


@dataclass(frozen=True, eq=False)
class StartMap:
    """Runs from a grid of starts, in the clustered space.

    In the plane, the last center starts at (x, y). On a line with k = 2, the centers start at x
    and at y. On a line with another k, the last center starts at x, and `ys` is empty.
    """

    xs: Floats  # ascending, evenly spaced
    ys: Floats
    traces: tuple[Trace, ...]  # x runs fastest; runs that merge share their Round objects
    basins: tuple[int, ...]  # for each trace, an index into `costs`
    costs: tuple[tuple[float, float], ...]  # least and greatest of each group, ascending; up to 6


@dataclass(frozen=True, eq=False)
class View:
    """What a replay shows at one time: a run, or several side by side."""

    runs: tuple[Run, ...]
    choice: tuple[int, ...] = ()  # an index into each list of `Replay.choices`
    start_map: Callable[[int], StartMap] | None = None  # takes the cells per side


@dataclass(frozen=True, eq=False, kw_only=True)
class Titled:
    id: str | None = None
    title: str | None = None  # as typed
    hidden: bool = False
    finished: bool = False  # opens at its last step

    @property
    def is_practice(self) -> bool:
        """Whether the reader is to do the steps."""
        return isinstance(self, Exercise) or (isinstance(self, Replay) and self.practice)

    @property
    def has_other_problems(self) -> bool:
        """Whether the reader can turn to a problem that its values are not about."""
        return isinstance(self, Exercise) and len(self.problems) > 1 and not self.hidden


@dataclass(frozen=True, eq=False, kw_only=True)
class Replay(Titled):
    views: tuple[View, ...]  # the first is shown first, and gives the values for references
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    practice: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise(Titled):
    problems: tuple[Run, ...]  # the edition's variant comes first


@dataclass(frozen=True, eq=False, kw_only=True)
class ChooseK(Titled):
    runs: tuple[Run, ...]  # for k = 1, 2, …

    @property
    def silhouettes(self) -> tuple[Silhouettes | None, ...]:
        return tuple(run.silhouettes for run in self.runs)

    @property
    def best_k(self) -> int | None:
        """The least k with the highest mean silhouette."""
        means = {k: found.mean for k, found in enumerate(self.silhouettes, 1) if found}
        return max(means, key=means.__getitem__, default=None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Hierarchy(Titled):
    data: Dataset
    linkage: Linkage
    distance: Distance
    merges: tuple[Merge, ...]
    tied: frozenset[int]  # the merges at which another pair was just as near


@dataclass(frozen=True, eq=False, kw_only=True)
class Painting(Titled):
    """A picture whose colors are clustered."""

    run: Run  # its points are the pixels, row by row, as red, green and blue from 0 to 255
    size: tuple[int, int]  # width and height of the pixels that were clustered
    original_size: tuple[int, int]  # larger when the picture was reduced first

    @property
    def bits_before(self) -> int:
        """24 for each pixel that was clustered."""
        return 24 * len(self.run.trace.points)

    @property
    def bits_per_pixel(self) -> int:
        """What it takes to name one of the k colors."""
        return (self.run.trace.k - 1).bit_length()

    @property
    def bits_after(self) -> int:
        """A color's number for each pixel, and 24 for each color of the palette."""
        return self.bits_per_pixel * len(self.run.trace.points) + 24 * self.run.trace.k


Example = Replay | Exercise | ChooseK | Hierarchy | Painting
