"""What the frames of a replay draw, beside what its captions say."""

import re

LINE = "points: [0, 2, 3, 10]\nstart: [0, 2]"


def test_the_chart_reads_the_cost_after_each_half_step(drawings):
    # 0 | 2, 3, 10 around 0 and 2, then 5; 0, 2 | 3, 10 around those, then 1 and 6.5.
    costs = [step.findtext(".//*[@class='heading reading end']") for step in drawings(LINE)]
    assert costs[:6] == ["", "", "65", "38", "33", "26.5"]


def test_centers_move_in_the_update_step_and_not_before(drawings):
    _, start, assign, update, *_ = (
        [center.get("style") for center in step.find(".//*[@class='centers']")]
        for step in drawings(LINE)
    )
    assert start == assign != update


def test_a_quotation_mark_in_a_title_stays_inside_its_attribute(figure):
    html, _ = figure(f"{LINE}\ncompare: [{{title: 'a\" hidden=\"'}}, {{title: b}}]")
    assert re.search(r'aria-label="a&(quot|#34); hidden=&(quot|#34);"', html)
