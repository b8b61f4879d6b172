"""Search, from file:// and from under a sub-path."""

import re

import pytest
from playwright.sync_api import expect

FILES = {
    "index.md": "# Home\n\nA medoid is mentioned here. Type `<img src=x>` to see.",
    "part/a.md": "# Alpha\n\n" + "Filler words. " * 200 + "Voronoï cells.\n\n## Medoid\n\nA point.",
    "part/b.md": "# 聚类\n\n这是一种无监督学习方法。\n\n## Шаг\n\nЦентры движутся.",
}


@pytest.fixture
def page(visit, build):
    return visit(build(FILES) / "part/b.html")


def results(page):
    return page.get_by_role("search").get_by_role("link")


def test_the_index_is_loaded_once_and_only_when_search_is_used(visit, host, build):
    page = visit(host(build(FILES)) + "part/a.html")
    loads = "performance.getEntriesByType('resource').filter(r => /search/.test(r.name)).length"
    assert page.evaluate(loads) == 0
    page.get_by_role("searchbox").press_sequentially("medoid")
    expect(results(page)).to_have_count(2)
    assert page.evaluate(loads) == 1
    results(page).last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Home")


def test_the_keyboard_alone_finds_a_heading_before_a_mention(page):
    page.keyboard.press("/")
    page.keyboard.type("medoid")
    expect(page.get_by_role("search").get_by_role("status")).to_have_text("2 results")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/part/a.html#medoid")


def test_text_is_found_in_any_script_case_and_accent_and_is_marked_as_written(page):
    marked = {
        "监督": ["监督"],
        "聚类": ["聚类"],
        "центры ШАГ": ["Шаг", "Центры"],
        "voronoi": ["Voronoï"],
        "<img": ["<img"],
    }
    for query, marks in marked.items():
        page.get_by_role("searchbox").fill(query)
        expect(results(page).locator("mark")).to_have_text(marks)


def test_no_match_is_said_and_escape_closes(page):
    page.get_by_role("searchbox").fill("medoid (zebra")
    expect(page.get_by_text("No results")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("No results")).to_be_hidden()


def test_a_slash_typed_into_an_answer_stays_there(visit, build):
    page = visit(build({"index.md": "```quiz\nHalf?\n\nanswer: 0.5\n```"}) / "index.html")
    page.locator("article input").press_sequentially("1/2")
    expect(page.locator("article input")).to_have_value("1/2")


def test_on_a_phone_a_tap_opens_the_field_and_a_result(visit, build):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    page = visit(build(FILES) / "part/b.html", **phone)
    page.get_by_role("searchbox").tap()
    page.keyboard.type("шаг")
    results(page).tap()
    page.wait_for_url("**/b.html#*")
    expect(results(page)).to_have_count(0)


def test_a_title_and_a_first_heading_that_differ_are_both_found(visit, build):
    note = "---\ntitle: Lloyd\n---\n# Iterating\n\nWords.\n\n## More\n\nWords."
    page = visit(build({"a.md": note}) / "a.html")
    for query in ("Lloyd", "Iterating"):
        page.get_by_role("searchbox").fill(query)
        expect(results(page).locator("mark")).to_have_text([query])


def test_a_term_is_found_however_its_parts_are_joined(visit, build):
    spellings = ["kmeans", "k-means", "k\u2013means", "k\u2011means", "k_means", "k means"]
    spellings += ["$k$-means", "KMeans"]
    notes = {f"{at}.md": f"# Note\n\nUse {each} here." for at, each in enumerate(spellings)}
    page = visit(build(notes) / "0.html")
    for query in spellings:
        page.get_by_role("searchbox").fill("zebra")
        expect(results(page)).to_have_count(0)
        page.get_by_role("searchbox").fill(query)
        expect(results(page).locator("mark")).to_have_text([re.compile("eans$")] * len(spellings))


def test_code_is_found_as_typed_and_words_and_numbers_do_not_run_together(visit, build):
    note = "# A\n\nCall `KMeans(n_init=3)[0]` with `--port` for the mean of rows 1-2."
    page = visit(build({"a.md": note}) / "a.html")
    marked = {
        "n_init": ["n_init"],
        "theme": [],
        "KMeans(": ["KMeans("],
        "12": [],
        "kmeans()": ["KMeans("],
        "\\": [],
        "3)[0]": ["3)[0]"],
        "$": [],
        "--port": ["--port"],
        ".*": [],
        "1\u20132": ["1-2"],
    }
    for query, marks in marked.items():
        page.get_by_role("searchbox").fill(query)
        expect(results(page).locator("mark")).to_have_text(marks)
