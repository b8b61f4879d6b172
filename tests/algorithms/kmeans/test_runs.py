"""Runs whose every number was worked by hand."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris

EIGHT = "points: (2,10) (2,5) (8,4) (5,8) (7,5) (6,4) (1,2) (4,9)\nstart: (2,10) (5,8) (1,2)\n"
LINE = "points: [6, 12, 18, 24, 30, 42, 48]\n"


def near(rows, places=9):
    return approx(np.array(rows), abs=0.5 * 10**-places)


def test_four_objects(trace):
    found = trace("points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]")
    rounds = {key: [step[key] for step in found["rounds"]] for key in found["rounds"][0]}
    assert np.transpose(rounds["distances"], (0, 2, 1)) == near(
        [
            [[0, 1, 3.61, 5], [1, 0, 2.83, 4.24]],
            [[0, 1, 3.61, 5], [3.14, 2.36, 0.47, 1.89]],
            [[0.5, 0.5, 3.20, 4.61], [4.30, 3.54, 0.71, 0.71]],
        ],
        places=2,
    )
    assert rounds["labels"] == [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]]
    assert rounds["centers"] == [[[1, 1], [11 / 3, 8 / 3]], *[[[1.5, 1], [4.5, 3.5]]] * 2]
    assert rounds["sse"] == approx([28 / 3, 1.5, 1.5])
    assert found["start"] == [[1, 1], [2, 1]]
    assert (found["cluster_sse"], found["cost"], found["optimum"]) == ([0.5, 1], 1.5, 1.5)
    assert found["silhouette"] == approx(0.6848, abs=5e-5)
    assert found["stopped"] == "converged"


@pytest.mark.parametrize(
    ("start", "first", "errors"), [("18, 45", 5, [360, 18]), ("15, 40", 4, [180, 168])]
)
def test_points_on_a_line(trace, start, first, errors):
    found = trace(f"{LINE}start: [{start}]")
    assert found["points"][0] == [6]
    assert found["labels"] == [0] * first + [1] * (7 - first)
    assert (found["cluster_sse"], found["sse"]) == (errors, sum(errors))
    assert (len(found["rounds"]), found["optimum"]) == (1, 348)


def test_the_smiley_gives_each_eye_and_the_mouth_a_color_and_cuts_the_outline(trace):
    found = trace("shape: smiley\nstart: [[4, 7], [6, 7], [5, 4]]")
    points, labels = np.array(found["points"]), np.array(found["labels"])
    for cluster, (middle, reach) in enumerate([((4, 6), 0.51), ((6, 6), 0.51), ((5, 3.2), 1.1)]):
        assert set(labels[np.hypot(*(points - middle).T) < reach]) == {cluster}
    assert set(labels[np.hypot(*(points - 5).T) > 2.99]) == {0, 1, 2}
    assert len(found["rounds"]) == 5
    assert "distances" not in found["rounds"][0]
    assert found["optimum"] is None


@pytest.mark.parametrize(
    ("points", "keys", "center", "cost"),
    [
        ("(1,1) (2,3) (6,2)", "distance: manhattan", [3, 2], 3 + 2 + 3),
        ("(1,1) (2,3) (6,2)", "distance: manhattan\ncenter: closest", [2, 3], 8),
        ("(1,1) (2,3) (6,2)", "distance: manhattan\ncenter: medoid", [2, 3], 8),
        ("[0, 1, 2, 3, 24]", "center: closest", [3], 9 + 4 + 1 + 441),
        ("[0, 1, 2, 3, 24]", "center: medoid", [2], 2 + 1 + 1 + 22),
        ("[0.3, 0.1]", "center: medoid", [0.3], 0.2),
    ],
)
def test_centroid_and_medoid(trace, points, keys, center, cost):
    found = trace(f"points: {points}\nk: 1\n{keys}")
    assert (found["centers"], found["cost"]) == ([center], approx(cost))
    assert found["silhouette"] is None


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_eight_points(trace, distance):
    found = trace(f"{EIGHT}distance: {distance}")
    assert found["rounds"][0]["centers"] == [[2, 10], [6, 6], [1.5, 3.5]]
    assert found["rounds"][1]["centers"] == [[3, 9.5], [6.5, 5.25], [1.5, 3.5]]
    assert found["centers"] == near([[11 / 3, 9], [7, 13 / 3], [1.5, 3.5]])
    assert found["optimum"] == found["sse"] == approx(43 / 3)
    if distance == "manhattan":
        assert found["rounds"][0]["distances"][:2] == [[0, 5, 9], [5, 6, 4]]


def test_the_corners_of_a_rectangle_are_stuck_at_once(trace):
    found = trace("points: (1,1) (1,3) (4,1) (4,3)\nstart: (2.5,1) (2.5,3)")
    assert (len(found["rounds"]), found["sse"], found["optimum"]) == (1, 9, 4)


def test_iris_is_solved_by_the_best_of_its_restarts(trace):
    table = "\n".join(",".join(map(str, row)) for row in load_iris().data)
    found = trace("data: iris.csv\ncolumns: all\nk: 3\nrestarts: 20", files={"iris.csv": table})
    assert (found["sse"], found["silhouette"]) == approx((78.85144, 0.552819), abs=2e-6)
    assert len(found["restart_costs"]) == 20
    assert min(found["restart_costs"]) == approx(found["sse"])
    assert max(found["restart_costs"]) > found["sse"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[0, 1, 10, 11]\nstart: [0, 10, 100]", {"centers": [[0.5], [10.5], [100]], "sse": 1}),
        ("[0, 2, 4]\nstart: [1, 3]", {"labels": [0, 0, 1]}),
        ("[0.1, 0.2, 0.3]\nstart: [0.1, 0.3]", {"labels": [0, 0, 1]}),
        (
            "[1000000000, 1000000001, 1000000010, 1000000011]\nstart: [1000000000, 1000000011]",
            {"labels": [0, 0, 1, 1], "sse": 1, "optimum": 1},
        ),
        (
            "[0, 2, 3, 10]\nstart: [0, 2]\nmax_rounds: 1",
            {"labels": [0, 1, 1, 1], "centers": [[0], [5]], "sse": 38, "stopped": "max_rounds"},
        ),
        ("[7]\nk: 1", {"centers": [[7]], "sse": 0, "silhouette": None, "optimum": 0}),
        ("[0, 0]\nk: 1\nscale: standard", {"centers": [[0]], "sse": 0}),
        ("[1, 2, 8, 9]\nlabels: [b, a, a, a]", {"start": [[1], [19 / 3]], "labels": [0, 0, 1, 1]}),
        ("[1, 2, 9]\nlabels: [2, 2, 1]", {"start": [[9], [1.5]]}),
        ("{A: 1, B: 2, C: 9}\nlabels: {C: 2, A: 1, B: 1}", {"start": [[1.5], [9]]}),
    ],
)
def test_edge_cases(trace, text, expected):
    found = trace(f"points: {text}")
    assert {key: found[key] for key in expected} == expected


def test_manhattan_distance_with_the_mean_can_raise_the_cost(first_run):
    step = first_run("points: [0, 7, 8, 13, 14]\nstart: [7, 13]\ndistance: manhattan").trace.rounds[
        0
    ]
    assert (step.assigned_cost, step.cost) == (9, 11)


@pytest.mark.parametrize("method", ["random", "k-means++", "farthest"])
def test_starts_are_distinct_among_repeated_points(trace, method):
    for seed in range(20):
        start = trace(f"points: [0, 0, 5, 9]\nk: 3\nstart: {method}\nseed: {seed}")["start"]
        assert sorted(start) == [[0], [5], [9]]


@pytest.mark.parametrize("power", [-100, 98])
@pytest.mark.parametrize("keys", ["", "center: medoid", "scale: standard", "start: farthest"])
def test_the_smallest_and_largest_numbers_work(trace, power, keys):
    points = ", ".join(f"{digits}e{power}" for digits in (1, 2, 11, 12))
    found = trace(f"points: [{points}]\nk: 2\n{keys}")
    assert found["labels"] in ([0, 0, 1, 1], [1, 1, 0, 0])
    assert found["silhouette"] == approx((9.5 / 10.5 + 8.5 / 9.5) / 2)


def test_scaling_clusters_z_scores_and_reports_the_authors_units(trace):
    found = trace(
        "points: (0, 100, 7) (0, 300, 7) (1, 100, 7) (1, 300, 7)\n"
        "start: (0, 100, 7) (1, 102, 7)\nscale: standard"
    )
    assert found["centers"] == [[0, 200, 7], [1, 200, 7]]
    assert found["sse"] == 4
