"""Answers with signs, reasons that hold names, and whose answers a browser keeps."""

import shutil

from playwright.sync_api import expect


def verdict(page, typed):
    page.get_by_label("Your answer").fill(typed)
    page.keyboard.press("Enter")
    return page.get_by_role("group").get_by_role("status").inner_text()


def test_a_negative_answer_takes_a_mixed_number_and_a_tolerance_in_percent(build, visit):
    page = visit(build({"index.md": "```quiz\nHow much?\nanswer: -4 ± 10%\n```"}) / "index.html")
    verdicts = [verdict(page, typed)[:5] for typed in ("-3 2/3", "3 2/3", "-4.4", "-4.5")]
    assert verdicts == ["Right", "Not q", "Right", "Not q"]


def test_two_sites_on_one_host_keep_their_own_answers(build, visit, host, tmp_path):
    for title in ("One", "Two"):
        site = build({"index.md": "```quiz\nSum?\nanswer: 4\n```", "site.yml": f"title: {title}"})
        shutil.copytree(site, tmp_path / "hosted" / title)
    address = host(tmp_path / "hosted")
    page = visit(f"{address}One/")
    assert verdict(page, "4") == "Right."
    page.goto(f"{address}Two/")
    expect(page.get_by_label("Your answer")).to_have_value("")
    page.goto(f"{address}One/")
    expect(page.get_by_label("Your answer")).to_have_value("4")


def test_markup_in_a_name_is_text_in_the_reason_for_a_step(show):
    page = show("points: {'<b>A</b>': 1, B: 2, C: 9}\nstart: [1, 9]\npractice: true")
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".reason").first).to_have_text("<b>A</b> is 0 from c1 and 8 from c2.")
