"""Z-scores that keep what is equal on paper equal."""

import numpy as np

from ..formatting import DIGITS
from .points import Floats


def z_scores(places: Floats, points: Floats) -> Floats:
    """Return `places` as z-scores of `points`. A column that does not vary is only shifted.

    100.1 is stored with an error that is large beside 100.1 − 100, and would decide ties. So each
    column is first counted in whole units of its last digit, whose differences are exact.
    """
    largest = np.abs(points).max(axis=0)
    units = 10.0 ** (DIGITS - 1 - np.floor(np.log10(np.where(largest > 0, largest, 1))))
    origin = np.rint(points[0] * units)
    counted = np.rint(points * units) - origin
    spread = counted.std(axis=0)
    offsets = np.rint(places * units) - origin - counted.mean(axis=0)
    scores: Floats = offsets / np.where(spread > 0, spread, units)
    return scores


def mean_and_spread(points: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """Return what undoes the scaling: points = scores * spread + mean."""
    varies = scores.any(axis=0)
    return np.where(varies, points.mean(axis=0), points[0]), np.where(varies, points.std(axis=0), 1)
