"""A run's sums, done in exact fractions and written out as a person would."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...film.labels import left_to_right
from ...formatting import Real, as_fraction, exact, number, plain, point, typed
from .clustering import Clustering
from .distance import slack_of
from .exact import exact_centers

Exact = tuple[Fraction, ...]
Stage = tuple[str, Sequence[Real]]  # as written, and the numbers in it


def is_exact(value: Real) -> bool:
    return isinstance(value, Fraction) and exact(value) is not None


def outcome(values: Sequence[Real]) -> str:
    """Return how a sum ends, for a number or a point: "= 1.5", "= 11/3 ≈ 3.67", "≈ 3.61"."""
    rounded = point(map(number, values))
    if not all(map(is_exact, values)):
        return f"≈ {rounded}"
    written = point(map(plain, values))
    return f"= {written} ≈ {rounded}" if "/" in written else f"= {written}"


def equation(left: str, stages: Iterable[Stage], values: Sequence[Real]) -> str:
    """Return "left = stage = stage = result", with "≈" on both sides of a rounded stage.

    A stage that says nothing new is left out.
    """
    written, after_exact = left, True
    for stage, terms in dict(stages).items():
        if stage != point(map(plain, values)):
            exactly = all(map(is_exact, terms))
            written += f" {'=' if exactly and after_exact else '≈'} {stage}"
            after_exact = exactly
    ending = outcome(values)
    return f"{written} {ending if after_exact else '≈' + ending[1:]}"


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


def summed(terms: Sequence[Real]) -> Stage:
    return added(map(plain, terms)), terms


class Arithmetic:
    """Works in the space that is clustered. Only `place` gives the author's units."""

    def __init__(self, run: Clustering, cost_word: str = "cost") -> None:
        self.cost_word = cost_word
        self.run, self.trace, self.rules = run, run.trace, run.trace.rules
        self.names = tuple(map(left_to_right, run.data.names)) if run.data.are_named else ()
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
        return [] if labels is None else np.flatnonzero(labels == cluster).tolist()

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
        centers = self.run.data.in_units(self.trace.centers_before(index + 1))
        return list(map(number, centers[cluster].tolist()))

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
        differences, given = self.differences(at, to), (*self.points[at], *to)
        stages: list[Stage]
        if self.rules.distance == "manhattan" or len(to) == 1:
            gaps = [abs(a - b) for a, b in zip(self.points[at], to, strict=True)]
            stages = [(added(f"|{each}|" for each in differences), given), summed(gaps)]
        else:
            stages = [(f"√({added(f'({each})²' for each in differences)})", given)]
            if square := exact(self.squared(at, to)):
                stages.append((f"√({square})" if "/" in square else f"√{square}", ()))
        return equation(f"d({self.names[at]}, c{cluster + 1})", stages, [self.distance(at, to)])

    def mean(self, members: list[int]) -> Exact:
        columns = zip(*(self.points[at] for at in members), strict=True)
        means = (sum(column, Fraction(0)) / len(members) for column in columns)
        # Z-scores that cancel on paper leave a little noise.
        noise = 0 if self.run.data.scale is None else slack_of(self.trace.points)
        return tuple(mean if abs(mean) > noise else Fraction(0) for mean in means)

    def numbers(self, members: list[int]) -> list[Fraction]:
        return [value for at in members for value in self.points[at]]

    def written_mean(self, members: list[int]) -> Stage:
        columns, size = zip(*map(self.coordinates, members), strict=True), len(members)
        means = (f"({added(column)})/{size}" if size > 1 else column[0] for column in columns)
        return point(means), self.numbers(members)

    def written_median(self, members: list[int]) -> Stage:
        columns = zip(*(self.points[at] for at in members), strict=True)
        medians = (f"median({', '.join(map(plain, sorted(column)))})" for column in columns)
        return point(medians), self.numbers(members)
