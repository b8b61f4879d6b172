import pytest

FOUR = "points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]\n"
LINE = "points: [6, 12, 18, 24, 30, 42, 48]\n"


@pytest.mark.parametrize(
    ("example", "caption"),
    [
        (FOUR, "The centers start at A and B."),
        (FOUR, "Round 2: assign B moves to cluster 1."),
        (FOUR, "c2 to (11/3, 8/3). The cost falls from 26 to 9.33."),
        (FOUR, "Round 3: assign No point changes cluster."),
        (FOUR, "converged, after 3 rounds. The cost is 1.5, the least possible."),
        (LINE + "start: [18, 45]", "a local minimum: 378, where 348 is possible."),
        (
            "points: [0, 2, 4]\nstart: [1, 3]",
            "For 2 it is a tie, which goes to the earlier center.",
        ),
        ("points: [0, 1, 10, 11]\nstart: [0, 10, 100]", "Cluster 3 is empty and keeps its center."),
        (
            "points: [0, 2, 3, 10]\nstart: [0, 2]\nmax_rounds: 1",
            "It has not converged. The cost is 38.",
        ),
        ("points: [0, 7, 8, 13, 14]\nstart: [7, 13]\ndistance: manhattan", "rises from 9 to 11."),
        ("points: [0, 1, 9]\nk: 2\nrestarts: 3", "the best of 3."),
        (
            "points: [0, 2, 10]\nmax_k: 2",
            "k = 2 The cost is 2, down from 56 with 1 cluster. The mean silhouette is 0.52,",
        ),
    ],
)
def test_a_caption_says_what_happened(told, example, caption):
    assert caption in told(example)


@pytest.mark.parametrize(
    "example",
    [
        LINE + "start: [18, 45]\ndistance: manhattan",
        LINE + "start: [18, 45]\ncenter: medoid",
        LINE + "start: [47, 48]\nmax_rounds: 1",
        "shape: blobs\nstart: [[4, 7], [5, 8], [5, 2]]",
    ],
)
def test_only_a_converged_run_of_k_means_is_compared_with_a_proven_optimum(told, example):
    assert "possible" not in told(example)


def test_runs_with_two_kinds_of_cost_name_each(figure):
    _, data = figure("points: [1, 3, 5, 7, 34]\nk: 1\ncompare: [{center: mean}, {center: median}]")
    caption = data["views"][0]["frames"][-1]["caption.html"]
    assert "10. The squared error is 740." in caption
    assert "5. The summed distance is 37." in caption
