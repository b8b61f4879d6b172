"""What the dendrogram really draws, measured on the page."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.cluster.hierarchy import linkage

# The top and the sides of each visible path that has a color of a cluster, in the second plot.
BOXES = """() => [...document.querySelectorAll(".stage .plot")[1].querySelectorAll("path")]
    .filter(path => path.closest("[data-c]:not([data-c='0'])") && path.getAttribute("d"))
    .filter(path => path.checkVisibility({opacityProperty: true, visibilityProperty: true}))
    .map(path => path.getBBox())
    .map(box => [box.y, box.y + box.height, box.x, box.x + box.width])"""


def test_the_branches_of_a_dendrogram_are_as_high_as_scipy_says(show):
    points = [0, 1, 4, 10, 25]
    page = show(f"points: {points}\nfinished: true", kind="hierarchy", reduced_motion="reduce")
    boxes = np.array(page.evaluate(BOXES))
    heights = np.sort(boxes[:, 1].max() - boxes[:, 0])
    expected = linkage(np.array(points)[:, None], "average")[:, 2]
    assert heights[-1] > 100
    assert heights / heights[-1] == pytest.approx(expected / expected[-1], abs=0.005)


def test_the_dendrogram_grows_by_a_branch_for_each_merge(show):
    page = show("points: {A: 1, B: 2, C: 4, D: 8}\nlinkage: complete", kind="hierarchy")
    page.get_by_role("slider").fill("2")
    expect(page.locator("[data-part=caption]")).to_contain_text("At height 3, C joins {A, B}.")
    tree = page.locator(".stage .plot").nth(1)
    expect(tree.locator(".strokes path:not([data-c='0'])")).to_have_count(2)
