"""The gallery builds, is right, and looks right."""

import re
from html import unescape
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

GALLERY = Path(__file__).parent.parent / "docs" / "gallery"


def text(gallery, name):
    page = (gallery / f"{name}.html").read_text("utf-8")
    return " ".join(unescape(re.sub("<[^>]*>", "", page)).split())


def test_each_algorithm_has_at_most_30_lines():
    lengths = [len(path.read_text("utf-8").splitlines()) for path in GALLERY.glob("*/*.py")]
    assert len(lengths) == 6
    assert max(lengths) <= 30


def test_the_numbers_are_those_found_in_other_ways(gallery):
    # The middles are 19, 37, 29 and 23.
    assert "It is at index 8, after 4 looks." in text(gallery, "binary-search")
    # Each move multiplies x by 0.9 and y by 0.5.
    loss = (4 * 0.9**20) ** 2 + 5 * (1.6 * 0.5**20) ** 2
    assert f"from 28.8 to {loss:.2f} in 20 moves" in text(gallery, "gradient-descent")
    assert "visits A, B, C, D, E, F, G, H, and H is 3 hops" in text(gallery, "breadth-first")
    items = [(1, 1), (3, 4), (4, 5), (5, 7)]
    loads = [np.sum(load, axis=0) for n in range(1, 5) for load in combinations(items, n)]
    best = max(worth for weight, worth in loads if weight <= 7)
    assert f"The best load is worth {best}." in text(gallery, "knapsack")
    assert f"It meets zero at {2**0.5:.4f}." in text(gallery, "newton")


@pytest.mark.parametrize("name", ["binary-search", "knapsack"])
def test_the_generated_exercises_give_each_worksheet_its_own_problem(stepnotes, tmp_path, name):
    sheets = []
    for variant in ("1", "2"):
        path = tmp_path / f"{variant}.html"
        stepnotes(
            "handout", GALLERY / f"{name}.md", "--no-answers", "--variant", variant, "-o", path
        )
        sheets.append(re.search(r'(?s)class="problem.*?</figure>', path.read_text("utf-8"))[0])
    assert sheets[0] != sheets[1]
