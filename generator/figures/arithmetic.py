"""A run's sums, done in exact fractions and written out as a person would."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..clustering.trace import Floats
from ..examples.exact import exact_centers
from ..examples.solved import Run
from ..formatting import Real, as_fraction, exact, number, point, typed
from .dots import point_names

Exact = tuple[Fraction, ...]


def is_exact(value: Real) -> bool:
    return isinstance(value, Fraction) and exact(value) is not None


def plain(value: Real) -> str:
    """Return a value exactly where that is short, else rounded."""
    return (isinstance(value, Fraction) and exact(value)) or number(value)


def outcome(values: Sequence[Real]) -> str:
    """Return how a sum ends, for a number or a point: "= 1.5", "= 11/3 ≈ 3.67", "≈ 3.61"."""
    rounded = point(map(number, values))
    if not all(map(is_exact, values)):
        return f"≈ {rounded}"
    written = point(map(plain, values))
    return f"= {written} ≈ {rounded}" if "/" in written else f"= {written}"


def equation(left: str, stages: Iterable[str], values: Sequence[Real]) -> str:
    """Return "left = stage = stage = result", without any stage that says nothing new."""
    new = [stage for stage in dict.fromkeys(stages) if stage != point(map(plain, values))]
    return f"{' = '.join([left, *new])} {outcome(values)}"


def root(square: Fraction) -> Real:
    """Return a square root, as a fraction if it is one."""
    guess = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return guess if guess * guess == square else math.sqrt(square)


def total(terms: Iterable[Real]) -> Real:
    return sum(terms, Fraction(0))


def _after_sign(written: str) -> str:
    return f"({written})" if written.startswith("−") else written


def added(terms: Iterable[str]) -> str:
    first, *rest = terms
    return " + ".join([first, *map(_after_sign, rest)])


class Arithmetic:
    """Works in the space that is clustered. Only `place` gives the author's units."""

    def __init__(self, run: Run) -> None:
        self.run, self.trace, self.rules = run, run.trace, run.trace.rules
        self.names = point_names(run.data) or ()
        self._centers: dict[int, list[Exact]] = {}

    @cached_property
    def points(self) -> list[Exact]:
        return [tuple(map(as_fraction, row)) for row in self.trace.points.tolist()]

    def centers(self, index: int) -> list[Exact]:
        """Return the centers after the round at `index`, or for -1 at the start."""
        if index not in self._centers:
            rows = self.trace.centers_before(index + 1).tolist()
            found = exact_centers(self.run, index)
            self._centers[index] = found or [tuple(map(as_fraction, row)) for row in rows]
        return self._centers[index]

    def members(self, index: int, cluster: int) -> list[int]:
        """Return a cluster's points after the round at `index`, or for -1 in the given groups."""
        labels = self.trace.rounds[index].labels if index >= 0 else self.trace.start.labels
        return (
            [int(at) for at in np.flatnonzero(np.equal(labels, cluster))]
            if labels is not None
            else []
        )

    def coordinates(self, at: int) -> list[str]:
        return list(map(typed if self.run.data.scale is None else number, self.points[at]))

    def located(self, at: int) -> str:
        """Return a point with its coordinates, "A (1, 1)", unless its name is just those."""
        name, place = self.names[at], point(self.coordinates(at))
        return name if name == place else f"{name} {place if place[0] == '(' else f'({place})'}"

    def center(self, index: int, cluster: int) -> str:
        return point(map(plain, self.centers(index)[cluster]))

    def place(self, index: int, cluster: int) -> list[str]:
        """Return a center's coordinates in the author's units, rounded."""
        data = self.run.data
        center = data.in_units(self.trace.centers_before(index + 1))[cluster]
        # What is left of a sum that cancels is noise, not a small number.
        noise = np.abs(center) < 1e-13 * self._magnitudes
        return [number(value) for value in np.where(noise, 0, center)]

    @cached_property
    def _magnitudes(self) -> Floats:
        return np.asarray(np.abs(self.run.data.points).max(axis=0))

    def squared(self, at: int, to: Exact) -> Fraction:
        return sum(((a - b) ** 2 for a, b in zip(self.points[at], to, strict=True)), Fraction(0))

    def distance(self, at: int, to: Exact) -> Real:
        if self.rules.distance == "manhattan":
            return total(abs(a - b) for a, b in zip(self.points[at], to, strict=True))
        return root(self.squared(at, to))

    def differences(self, at: int, to: Exact) -> list[str]:
        pairs = zip(self.coordinates(at), to, strict=True)
        return [f"{a} − {_after_sign(plain(b))}" for a, b in pairs]

    def written_distance(self, at: int, index: int, cluster: int) -> str:
        to = self.centers(index)[cluster]
        differences = self.differences(at, to)
        if self.rules.distance == "manhattan" or len(to) == 1:
            gaps = (plain(abs(a - b)) for a, b in zip(self.points[at], to, strict=True))
            stages = [added(f"|{difference}|" for difference in differences), added(gaps)]
        else:
            square = plain(self.squared(at, to))
            stages = [
                f"√({added(f'({difference})²' for difference in differences)})",
                f"√({square})" if "/" in square else f"√{square}",
            ]
        return equation(f"d({self.names[at]}, c{cluster + 1})", stages, [self.distance(at, to)])

    def mean(self, members: list[int]) -> Exact:
        columns = zip(*(self.points[at] for at in members), strict=True)
        return tuple(sum(column, Fraction(0)) / len(members) for column in columns)

    def written_mean(self, members: list[int]) -> str:
        columns = zip(*map(self.coordinates, members), strict=True)
        size = len(members)
        return point(f"({added(column)})/{size}" if size > 1 else column[0] for column in columns)

    def written_median(self, members: list[int]) -> str:
        columns = zip(*(self.points[at] for at in members), strict=True)
        return point(f"median({', '.join(map(plain, sorted(column)))})" for column in columns)
