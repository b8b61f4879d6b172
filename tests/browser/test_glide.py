"""Regions and spokes move at the pace of the centers."""

import pytest

FOUR = "points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]"
OUTLINES = """[...document.querySelectorAll(".stage :is(.regions path, .spoke)")]
    .map((path) => path.getAttribute("d"))"""
GO = """(steps) => { for (const step of steps) {
    const slider = document.querySelector("[type=range]");
    slider.value = step;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
} }"""
DURATIONS = """document.querySelector(".regions").getAnimations({subtree: true})
    .map((motion) => Math.round(motion.effect.getTiming().duration))"""


@pytest.mark.parametrize(
    ("motion", "speed", "durations"),
    [("no-preference", "1", {700}), ("no-preference", "0.5", {1400}), ("reduce", "1", set())],
)
def test_the_pace_follows_the_speed_and_the_wish_for_less_motion(show, motion, speed, durations):
    page = show(FOUR, reduced_motion=motion)
    page.get_by_label("Speed").select_option(speed)
    assert set(page.evaluate(f"({GO})([2, 3]), {DURATIONS}")) == durations


@pytest.mark.parametrize("steps", [[2, 3, 5], [2, 3, 2], [2, 3, 0]])
def test_an_interrupted_glide_ends_where_a_jump_does(show, steps):
    still = show(FOUR, reduced_motion="reduce")
    still.evaluate(GO, steps)
    moving = show(FOUR)
    moving.evaluate(GO, steps)
    moving.wait_for_function("document.getAnimations().length === 0")
    moving.evaluate("new Promise(requestAnimationFrame)")
    assert moving.evaluate(OUTLINES) == still.evaluate(OUTLINES)
