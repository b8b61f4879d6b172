"""What a mixture really draws, measured on the page."""

import numpy as np
import pytest

BOXES = """(svg, selector) => [...svg.querySelectorAll(selector)]
    .map(each => each.getBoundingClientRect())
    .map(box => [[box.left, box.bottom], [box.right, box.top]])"""


def test_ellipses_are_painted_where_the_numbers_say(show):
    # Two far groups, with means (2, 1) and (11, 8), and standard deviations (2, 1) and (1, 2).
    points = [[0, 0], [4, 0], [0, 2], [4, 2], [10, 6], [12, 6], [10, 10], [12, 10]]
    keys = f"points: {points}\nstart: [[0, 0], [12, 10]]\nfinished: true"
    plot = show(keys, kind="mixture", reduced_motion="reduce").locator(".stage .plot")
    spots = np.array(plot.evaluate(BOXES, ".spot")).mean(axis=1)
    origin, corner = spots[0], spots[-1]
    boxes = (np.array(plot.evaluate(BOXES, ".areas path")) - origin) / (corner - origin) * (12, 10)
    expected = [[0, 0, 4, 2], [-2, -1, 6, 3], [10, 6, 12, 10], [9, 4, 13, 12]]
    assert boxes.reshape(-1, 4) == pytest.approx(np.array(expected), abs=0.1)
