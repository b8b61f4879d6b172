"""Random arrays from Python's generator, whose numbers do not change with NumPy's version."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from .points import Floats


def uniform(random: Random, n: int) -> Floats:
    """Return n numbers from 0 up to 1."""
    return np.frombuffer(random.randbytes(4 * n), "<u4").astype(np.float64) / 2.0**32


def normal(random: Random, n: int) -> Floats:
    """Return n points of a standard normal distribution in the plane."""
    radius = np.sqrt(-2 * np.log1p(-uniform(random, n)))
    points: Floats = radius[:, None] * on_circle(uniform(random, n))
    return points


def on_circle(turns: Floats) -> Floats:
    """Return the points of the unit circle at these shares of a turn."""
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def weighted(random: Random, weights: Floats) -> int:
    """Return an index, with a chance in proportion to its weight."""
    running = np.cumsum(weights)
    return int(np.searchsorted(running, random.random() * running[-1], side="right"))


def sample(random: Random, n: int, size: int) -> NDArray[np.intp]:
    """Return `size` different indices below n, in random order."""
    return np.argsort(uniform(random, n), kind="stable")[:size]
