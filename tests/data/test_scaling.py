from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import StandardScaler
from stepnotes.data.scaling import mean_and_spread, z_scores


def test_z_scores_agree_with_scikit_learn_and_can_be_undone():
    points = np.random.default_rng(0).normal([5, -1e4, 0.1], [1, 300, 0], (200, 3))
    scores = z_scores(points, points)
    mean, spread = mean_and_spread(points, scores)
    assert scores == pytest.approx(StandardScaler().fit_transform(points), abs=1e-12)
    assert scores * spread + mean == pytest.approx(points, rel=1e-13)


@given(st.integers(-(10**8), 10**8), st.integers(1, 99))
def test_a_point_at_the_mean_has_a_z_score_of_exactly_zero(middle, gap):
    points = np.array([[float(Fraction(middle + step, 100))] for step in (-gap, 0, gap)])
    low, zero, high = z_scores(points, points)[:, 0]
    assert (low, zero) == (-high, 0)


@pytest.mark.parametrize("whole", [0, 10, 100, 1990, 10**6])
@pytest.mark.parametrize("tenths", [(1, 2, 3), (3, 2, 1), (2, 5, 8), (8, 5, 2)])
def test_a_tie_goes_to_the_earlier_center_under_scaling(trace, whole, tenths):
    a, b, c = (f"{whole}.{tenth}" for tenth in tenths)
    found = trace(f"points: [{a}, {b}, {c}]\nstart: [{a}, {c}]\nscale: standard")
    assert found["labels"] == [0, 0, 1]


def test_a_scaled_run_that_starts_at_its_mean_converges_at_once(trace):
    found = trace("points: [1000000, 1000000, 1000000.6]\nstart: [1000000.2]\nscale: standard")
    assert len(found["rounds"]) == 1
