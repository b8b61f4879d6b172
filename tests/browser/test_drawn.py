"""What the silhouette plot really draws, measured on the page."""

import numpy as np
import pytest

# The top and the sides of each visible path that has a color of a cluster, in the second plot.
BOXES = """() => [...document.querySelectorAll(".stage .plot")[1].querySelectorAll("path")]
    .filter(path => path.closest("[data-c]:not([data-c='0'])") && path.getAttribute("d"))
    .filter(path => path.checkVisibility({opacityProperty: true, visibilityProperty: true}))
    .map(path => path.getBBox())
    .map(box => [box.y, box.y + box.height, box.x, box.x + box.width])"""


def test_silhouette_bars_reach_from_zero_to_the_right_by_their_values(show):
    # In {0, 2} and {10, 12}, the outer points have (11 − 2)/11.
    page = show("points: [0, 2, 10, 12]\nmax_k: 2", kind="choose-k", reduced_motion="reduce")
    ticks = page.locator(".stage .plot").nth(1).locator("text")
    zero, one = (float(ticks.get_by_text(tick, exact=True).get_attribute("x")) for tick in "01")
    sides = (np.array(page.evaluate(BOXES))[:, 2:] - zero) / (one - zero)
    assert sides == pytest.approx(np.array([[0, 9 / 11]] * 2), abs=0.005)


def test_regions_stay_true_where_the_axes_differ_in_scale(show):
    points = np.random.default_rng(0).uniform(0, (8, 40), (12, 2)).round(1)
    page = show(f"points: {points.tolist()}\nk: 3\nfinished: true")
    assert "differ in scale" in page.locator("figure").inner_text()
    pairs = page.locator(".stage [data-point]").evaluate_all(
        """dots => dots.map(dot => {
            const {x, y, width, height} = dot.querySelector(".spot").getBoundingClientRect();
            const under = document.elementsFromPoint(x + width / 2, y + height / 2);
            return [dot.dataset.c, under.find(each => each.matches(".regions path")).dataset.c];
        })"""
    )
    assert len(pairs) == 12
    assert all(own == region for own, region in pairs)
