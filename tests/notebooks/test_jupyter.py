"""Replays in a real JupyterLab, and in nbconvert's HTML. `make test-notebooks` runs this."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
CELLS = (
    "import stepnotes\nstepnotes.kmeans(points=[1, 2, 9], start=[1, 2])",
    "@stepnotes.algorithm\n"
    "def count():\n"
    "    for at in range(3):\n"
    "        yield stepnotes.Step(f'At ${at}$.', stepnotes.Cells('abc', active=[at]))\n"
    "count()",
)
SECONDS = 60


@pytest.fixture
def jupyter(tmp_path):
    """Return the environment of a Jupyter that has none of the user's settings."""
    folders = ("CONFIG", "DATA", "RUNTIME")
    own = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in folders}
    return os.environ | own | {"IPYTHONDIR": str(tmp_path / "ipython")}


@pytest.fixture
def lab(tmp_path, jupyter):
    """Start JupyterLab on a free port of this machine, and return the address of a notebook."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "two.ipynb")
    token = secrets.token_hex()
    options = [
        *("--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", "--expose-app-in-browser"),
        # Each of these would ask the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=jupyter | {"JUPYTER_TOKEN": token}) as server:
        try:
            record = tmp_path / "RUNTIME" / f"jpserver-{server.pid}.json"
            wait_until(
                lambda: server.poll() is not None or (record.exists() and record.read_text())
            )
            assert server.poll() is None, "JupyterLab did not start"
            port = json.loads(record.read_text())["port"]
            yield f"http://127.0.0.1:{port}/lab/tree/two.ipynb?reset&token={token}"
        finally:
            server.terminate()


@pytest.fixture
def new_page():
    """Open a fresh profile, which reaches nothing but this machine."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)

        def new_page(address):
            page = browser.new_page(viewport={"width": 1280, "height": 1700})
            page.set_default_timeout(SECONDS * 1000)
            # nbconvert's page asks for MathJax, which a replay must not need.
            page.route("https://**", lambda route: route.abort())
            page.goto(address)
            return page

        yield new_page


def wait_until(holds):
    deadline = time.monotonic() + SECONDS
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def check_both_play(page):
    first, second = (page.locator(".jp-OutputArea iframe").nth(at).content_frame for at in (0, 1))
    for frame in (first, second):
        frame.locator("figure.ready").wait_for()
    place = "[location.href, history.length]"
    before = page.evaluate(place)
    plot = first.locator(".stage .plot").screenshot()

    first.get_by_role("slider").press("End")
    expect(first.locator(".caption [aria-live]")).to_contain_text("converged")
    assert first.locator(".stage .plot").screenshot(animations="disabled") != plot
    expect(second.locator(".position")).to_contain_text("0 / 2")

    second.get_by_role("button", name="Play").click()
    expect(second.locator(".caption [aria-live]")).to_contain_text("At 2.")
    expect(second.locator('.stage [data-look="active"]')).to_have_text("c")
    assert page.evaluate(place) == before
    for frame in (first, second):
        assert frame.locator("html").evaluate("root => root.scrollHeight <= root.clientHeight")


def test_two_replays_play_when_run_when_reopened_and_when_exported(
    lab, new_page, jupyter, tmp_path
):
    page = new_page(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    check_both_play(page)
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")
    wait_until(lambda: (tmp_path / "two.ipynb").read_text("utf-8").count("<iframe") == 2)
    page.close()

    check_both_play(new_page(lab))

    export = [sys.executable, "-m", "nbconvert", "--to=html", "two.ipynb"]
    subprocess.run(export, cwd=tmp_path, env=jupyter, check=True)
    check_both_play(new_page((tmp_path / "two.html").as_uri()))
