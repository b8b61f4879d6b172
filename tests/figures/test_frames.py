"""What the frames of a replay draw, beside what its captions say."""

import re
from itertools import accumulate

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
