import base64
import json
import re
import zlib

import pytest
from stepnotes.edition import Edition
from stepnotes.examples.blocks import example_file
from stepnotes.figures.render import render
from stepnotes.figures.terminal import report


@pytest.fixture
def solve(write):
    """Solve an example, given as YAML, with other files beside it."""
    return lambda yaml, files=None: example_file(write({"e.yml": yaml, **(files or {})}) / "e.yml")


@pytest.fixture
def told(solve):
    """The worked steps as the terminal prints them, with runs of white space as one space."""
    return lambda *args: " ".join(report(solve(*args)).split())


@pytest.fixture
def figure(solve):
    """A figure's HTML, and the data that it gives the script."""

    def figure(*args, **edition):
        html, _ = render(
            solve(*args), anchor="a", key="k", title_html=None, edition=Edition(**edition)
        )
        packed = re.search(r'octet-stream">(.*?)</script>', html)
        return html, packed and json.loads(zlib.decompress(base64.b64decode(packed[1])))

    return figure
