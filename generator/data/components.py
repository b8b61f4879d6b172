"""The two directions in which points vary most."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Components(NamedTuple):
    mean: NDArray[np.float64]
    directions: NDArray[np.float64]  # d × 2
    shares: list[float]  # of the variance, for each of the two


def principal_components(points: NDArray[np.float64]) -> Components:
    """Each direction is turned so that its largest coordinate is positive, as in scikit-learn."""
    mean = points.mean(axis=0)
    centered = points - mean
    variances, directions = np.linalg.eigh(centered.T @ centered)
    first = directions[:, :-3:-1]
    signs = np.sign(first[np.abs(first).argmax(axis=0), [0, 1]])
    shares = variances[:-3:-1].clip(0) / (variances.sum() or 1)
    return Components(mean, first * signs, shares.tolist())
