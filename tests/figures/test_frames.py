"""What the frames of a replay draw, beside what its captions say."""

import re
from itertools import accumulate

import pytest

LINE = "points: [0, 2, 3, 10]\nstart: [0, 2]"


def states(data):
    """Return the whole state of the drawing at each step."""
    return list(accumulate(data["views"][0]["frames"], lambda state, change: state | change))


def test_the_chart_reads_the_cost_after_each_half_step(figure):
    # 0 | 2, 3, 10 around 0 and 2, then 5; 0, 2 | 3, 10 around those, then 1 and 6.5.
    costs = [state["cost.text"] for state in states(figure(LINE)[1])]
    assert costs[:6] == ["", "", "65", "38", "33", "26.5"]


def test_centers_move_in_the_update_step_and_not_before(figure):
    _, start, assign, update, *_ = (state["center.style"] for state in states(figure(LINE)[1]))
    assert start == assign != update


def test_a_quotation_mark_in_a_title_stays_inside_its_attribute(figure):
    html, _ = figure(f"{LINE}\ncompare: [{{title: 'a\" hidden=\"'}}, {{title: b}}]")
    assert re.search(r'aria-label="a&(quot|#34); hidden=&(quot|#34);: Plot', html)


@pytest.mark.parametrize(
    ("linkage", "pairs"),
    [
        ("single", [(2, 10)]),
        ("complete", [(0, 11)]),
        ("average", [(0, 10), (0, 11), (2, 10), (2, 11)]),
        ("ward", [(1, 10.5)]),
    ],
)
def test_the_lines_of_a_merge_are_those_that_its_linkage_measures(figure, linkage, pairs):
    html, data = figure(f"points: [0, 2, 10, 11]\nlinkage: {linkage}")
    paths = re.findall(r'<path d="([^"]*)"[^>]*data-part="link"', html)
    lines = [[re.findall(r"[\d.]+", line) for line in path.split("M")[1:]] for path in paths]
    ends = [[sorted((float(line[0]), float(line[-2]))) for line in path] for path in lines]
    # The first two merges join 10 with 11, and 0 with 2.
    zero, eleven = ends[1][0][0], ends[0][0][1]
    last = sorted(tuple(round(11 * (x - zero) / (eleven - zero), 1) for x in e) for e in ends[2])
    assert last == pairs
    shown = [bool(color) for color in states(data)[-1]["link.data-c"]]
    assert shown == [linkage == "single", linkage == "single", True]
