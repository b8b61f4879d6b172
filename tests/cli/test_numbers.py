"""Numbers that only the command's output shows, each worked out by hand."""

import json
from io import BytesIO

import pytest
from PIL import Image


@pytest.fixture
def trace(stepnotes, write):
    return lambda yaml, *flags: stepnotes("trace", write({"e.yml": yaml}) / "e.yml", *flags).stdout


def test_the_ratio_of_a_picture_is_its_bits_before_over_its_bits_after(build):
    picture, saved = Image.new("RGB", (8, 6), "red"), BytesIO()
    picture.paste("blue", (0, 0, 2, 6))
    picture.save(saved, "PNG")
    note = "```kmeans\nid: p\nimage: p.png\nk: 2\nhidden: true\n```\nRatio {{ p.ratio }}."
    # 48 × 24 bits before, and 48 + 2 × 24 after.
    site = build({"index.md": note, "p.png": saved.getvalue()})
    assert "Ratio 12." in (site / "index.html").read_text("utf-8")


def test_the_farthest_point_is_named_with_its_distance_to_the_nearest_center(trace):
    # From any first point, the second and third picks are at these distances.
    gaps = {"0": (10, 3), "3": (7, 3), "10": (10, 3)}
    text = " ".join(trace("points: [0, 3, 10]\nk: 3\nstart: farthest").split())
    first = text.partition("c1 is ")[2].partition(",")[0]
    said = [part.partition(".")[0] for part in text.split("from any center, at ")[1:]]
    assert said == [str(gap) for gap in gaps[first]]


@pytest.mark.parametrize(
    ("points", "best"), [("[0, 1, 50, 51]", 2), ("[0, 1, 50, 51, 99, 100, 150, 151]", 4)]
)
def test_the_json_has_the_best_k(trace, points, best):
    assert json.loads(trace(f"points: {points}\nmax_k: 4", "--json"))["best_k"] == best
