"""Links to steps, and which figure may change the address."""

import re

import pytest
from playwright.sync_api import expect

FOUR = "points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]"
LONG = "```kmeans\nid: long\nshape: smiley\nstart: [[4, 7], [6, 7], [5, 4]]\n```\n"
NOTE = f"{LONG}\n```kmeans\nid: f\n{FOUR}\n```\n\n[Step](#f/4) [End](#end)\n\n## End"


@pytest.fixture
def page(build, visit):
    page = visit(
        build({"index.md": NOTE}) / "index.html", permissions=["clipboard-read", "clipboard-write"]
    )
    page.wait_for_function("!document.querySelector('figure:not(.ready)')")
    return page


def caption(page, figure):
    return page.locator(f"#{figure} .caption [aria-live]")


def test_a_link_into_a_practice_opens_that_step_of_its_solution(course, visit):
    page = visit(f"{(course / 'four-objects.html').as_uri()}#yours/4")
    expect(caption(page, "yours")).to_be_visible()
    expect(caption(page, "yours")).to_contain_text("Round 2: assign")
    expect(page.locator("#yours").get_by_role("slider")).to_have_value("4")


@pytest.mark.parametrize(("link", "ending"), [("End", "#end"), ("Step", "#f/4")])
def test_a_figure_that_plays_on_leaves_the_address_to_the_link_that_was_followed(
    page, link, ending
):
    page.locator("#long").get_by_role("button", name="Cluster").click()
    expect(page).to_have_url(re.compile(r"#long/\d"))
    page.locator("article").get_by_role("link", name=link, exact=True).click()
    expect(caption(page, "long")).to_contain_text("Round 2")
    assert page.url.endswith(ending)


def test_of_two_figures_the_one_used_last_has_the_address(page):
    page.locator("#long").get_by_role("button", name="Cluster").click()
    page.locator("#f").get_by_role("button", name="Next step").click()
    expect(caption(page, "long")).to_contain_text("Round 2")
    assert page.url.endswith("#f/1")


def test_a_link_works_again_though_the_address_has_not_changed(page):
    page.evaluate("() => { history.replaceState = () => {} }")
    for _ in range(2):
        page.get_by_role("link", name="Step", exact=True).click()
        expect(caption(page, "f")).to_contain_text("B moves to cluster 1.")
        page.locator("#f").get_by_role("button", name="Next step").click()


def test_pressing_the_count_copies_the_link_and_says_so(page):
    page.locator("#f").get_by_role("button", name="Next step").click()
    page.locator("#f .position").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    assert page.url.endswith("index.html#f/1")


def test_without_a_clipboard_the_link_goes_to_the_address_bar(page):
    page.evaluate("() => { Object.defineProperty(navigator, 'clipboard', {}) }")
    page.locator("#f .position").click()
    expect(page.get_by_text("from the address bar")).to_be_visible()
    assert page.url.endswith("#f/0")
