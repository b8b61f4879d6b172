"""What the course's prose says of its runs, checked with scikit-learn."""

import json
import re
from pathlib import Path

import pytest
from sklearn.metrics import adjusted_rand_score
from stepnotes.data.shapes import groups_of
from stepnotes.examples.report import as_json

CONTENT = Path(__file__).parent.parent / "content"


@pytest.mark.parametrize(("name", "shape"), [("moons", "moons"), ("bands", "stretched")])
def test_the_other_method_solves_what_k_means_fails_on(solve, name, shape):
    note = (CONTENT / "density-and-mixtures.md").read_text("utf-8")
    keys = re.search(f"(?s)```kmeans\n(id: {name}\n.*?)```", note)[1]
    labels = [run["labels"] for run in json.loads(as_json(solve(keys)))["runs"]]
    failed, solved = (adjusted_rand_score(groups_of(shape, len(it)), it) for it in labels)
    assert failed < 0.4
    assert solved == 1
