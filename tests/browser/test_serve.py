"""`stepnotes serve`, with a browser open on it."""

import re
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

FIGURE = "```kmeans\nid: run\npoints: [1, 2, 9, 10]\nstart: [1, 2]\n```\n\n"


@pytest.fixture
def serve(write):
    def serve(files):
        command = [sys.executable, "-m", "stepnotes", "serve", write(files), "--port", "0"]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(server.kill)
        return re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]

    with ExitStack() as stack:
        yield serve


def get(url, path, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_saving_reloads_the_page_at_the_same_place_and_step(serve, visit, write):
    note = FIGURE + "Words.\n\n" * 100
    page = visit(serve({"index.md": note + "Before"}))
    page.get_by_role("button", name="Next step").click(click_count=2)
    step = page.get_by_role("slider", name="Step").input_value()
    page.wait_for_url("**/#run/*")
    page.evaluate("scrollTo(0, 1500)")
    write({"index.md": note + "After"})
    expect(page.locator("article")).to_contain_text("After")
    expect(page.get_by_role("slider", name="Step")).to_have_value(step)
    page.wait_for_function("scrollY === 1500")


def test_an_error_is_shown_over_the_last_good_page_until_it_is_fixed(serve, visit, write):
    page = visit(serve({"a.md": "Good"}) + "handout.html")
    write({"a.md": "Bad\n\n[x](%3Cb%3Egone.md)"})
    expect(page.get_by_role("alert")).to_contain_text('a.md:3: there is no file "<b>gone.md"')
    expect(page.locator("article")).to_contain_text("Good")
    write({"a.md": "Fixed"})
    expect(page.locator("article")).to_contain_text("Fixed")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_it_recovers_when_the_first_build_fails(serve, visit, write):
    page = visit(serve({"index.md": "[x](b.md)"}))
    expect(page.get_by_role("alert")).to_contain_text("index.md:1")
    write({"b.md": "# New"})
    expect(page.get_by_role("navigation", name="Contents")).to_contain_text("New")


def test_it_serves_the_built_site_and_nothing_else_and_only_by_its_own_name(serve, build):
    url = serve({"part/é 1.md": "# A", "marks.csv": "private"})
    status, body = get(url, "/part/%C3%A9%201.html")
    assert status == 200
    assert body.startswith((build({}) / "part/é 1.html").read_bytes())
    assert [get(url, path)[0] for path in ("/part", "/part/")] == [302, 200]
    for path in ("/marks.csv", "/part/%C3%A9%201.md", "/../content/marks.csv"):
        assert get(url, path)[0] == 404
    assert get(url, "/", Host="localhost:1")[0] == 200
    assert get(url, "/", Host="example.org")[0] == 403


def test_an_opened_solution_stays_open_through_a_save(serve, visit, write):
    page = visit(serve({"index.md": "> [!SOLUTION]-\n> Before"}))
    page.locator("summary").click()
    write({"index.md": "> [!SOLUTION]-\n> After"})
    expect(page.get_by_text("After")).to_be_visible()
