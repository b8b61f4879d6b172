"""Algorithms that only draw, each as many marks for as many steps as it is asked to."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from stepnotes import Cells, Graph, Plot, Step, Table, algorithm


@algorithm
def trail(random: Generator, steps: int, marks: int) -> Iterator[Step]:
    """A line that gains `marks` corners in each step."""
    path = random.normal(size=(steps * marks, 2)).cumsum(axis=0)
    for at in range(1, steps + 1):
        yield Step(f"Move {at}.", Plot().line(path[: at * marks]).points(path[at * marks - 1]))


@algorithm
def swarm(random: Generator, steps: int, marks: int) -> Iterator[Step]:
    """Points that all move in each step."""
    for at, xy in enumerate(random.normal(size=(steps, marks, 2)).cumsum(axis=0)):
        yield Step(f"Move {at}.", Plot().points(xy, group=np.arange(marks) % 3))


@algorithm
def cells(random: Generator, steps: int, marks: int) -> Iterator[Step]:
    values = random.permutation(marks)
    for a, b in random.integers(marks, size=(steps, 2)):
        values[[a, b]] = values[[b, a]]
        yield Step(f"Swap {a} and {b}.", Cells(values, active=[a, b], pointers={"i": a}))


@algorithm
def table(random: Generator, steps: int, marks: int) -> Iterator[Step]:
    rows = np.zeros((marks // 10, 10), int)
    for row, column in random.integers(rows.shape, size=(steps, 2)):
        rows[row, column] += 1
        yield Step(f"Add one in row {row}.", Table(rows, active=[(row, column)]))


@algorithm
def graph(random: Generator, steps: int, marks: int) -> Iterator[Step]:
    edges = [(int(random.integers(node)), node) for node in range(1, marks)]
    for node in random.integers(marks, size=steps):
        yield Step(f"Visit {node}.", Graph(edges, active=[node]))
