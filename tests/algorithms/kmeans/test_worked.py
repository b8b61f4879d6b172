"""The expected lines are worked by hand."""

import pytest

FOUR = "points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]\n"
LINE = "points: [6, 12, 18, 24, 30, 42, 48]\n"
THREE = "points: {A: [1, 1], B: [2, 3], C: [6, 2]}\nk: 1\ndistance: manhattan\n"


@pytest.mark.parametrize(
    ("example", "line"),
    [
        (FOUR, "A (1, 1) 0* 1 1 B (2, 1) 1 0* 2 C (4, 3) 3.61 2.83* 2 D (5, 4) 5 4.24* 2"),
        (FOUR, "A (1, 1) 0* 3.14 1 B (2, 1) 1* 2.36 1 C (4, 3) 3.61 0.47* 2 D (5, 4) 5 1.89* 2"),
        (FOUR, "0.5* 4.30 1 B (2, 1) 0.5* 3.54 1 C (4, 3) 3.20 0.71* 2 D (5, 4) 4.61 0.71* 2"),
        (FOUR, "d(C, c2) = √((4 − 2)² + (3 − 1)²) = √8 ≈ 2.83"),
        (FOUR, "c2 = ((2 + 4 + 5)/3, (1 + 3 + 4)/3) = (11/3, 8/3) ≈ (3.67, 2.67)"),
        (FOUR, "J2 = d(B, c2)² + d(C, c2)² + d(D, c2)² = 50/9 + 2/9 + 32/9 = 28/3 ≈ 9.33"),
        (FOUR, "J = 0.5 + 1 = 1.5"),
        (FOUR, "The update of round 3 left every center where it was."),
        (LINE + "start: [18, 45]", "= 144 + 36 + 0 + 36 + 144 = 360"),
        (LINE + "start: [18, 45]", "J2 = (42 − 45)² + (48 − 45)² = 9 + 9 = 18 J = 360 + 18 = 378"),
        (LINE + "start: [15, 40]", "J = 180 + 168 = 348"),
        ("points: [0.1, 0.2, 0.3]\nstart: [0.1, 0.3]", "0.2 0.1= 0.1= 1"),
        ("points: [0.1, 0.2, 0.4]\nk: 1", "c1 = (0.1 + 0.2 + 0.4)/3 = 7/30 ≈ 0.23"),
        ("points: [-3, -1, 7]\nstart: [-2, 7]", "d(−3, c1) = |−3 − (−2)| = 1"),
        ("points: [-3, -1, 7]\nstart: [-2, 7]", "c1 = (−3 + (−1))/2 = −2"),
        ("points: [0, 1, 10, 11]\nstart: [0, 10, 100]", "c3 has no points and stays at 100"),
        (FOUR + "distance: manhattan", "d(C, c2) = |4 − 2| + |3 − 1| = 2 + 2 = 4"),
        (THREE, "c1 = ((1 + 2 + 6)/3, (1 + 3 + 2)/3) = (3, 2)"),
        (THREE + "center: median", "c1 = (median(1, 2, 6), median(1, 2, 3)) = (2, 2)"),
        (THREE + "center: closest", "A is 3, B is 2 and C is 3 c1 = B (2, 3), the closest"),
        (THREE + "center: medoid", "A = 3 + 6 = 9 Sum from B = 3 + 5 = 8 Sum from C = 6 + 5 = 11"),
        (THREE + "center: medoid", "c1 = B (2, 3), the least sum"),
        ("points: [[0, 0], [1, 1], [3, 4]]\nk: 1\ncenter: medoid", "P1 ≈ 1.41 + 5 ≈ 6.41"),
        ("points: [1, 2, 8, 9]\nlabels: [a, b, a, b]", "1 1, 8 4.5 2 2, 9 5.5"),
        ("points: [[0, 0, 0], [1, 2, 2]]\nstart: [[0, 0, 0], [9, 9, 9]]", "(2 − 0)²) = √9 = 3"),
    ],
)
def test_the_worked_solution_shows_this_line(told, example, line):
    assert line in told(example)


def test_k_means_plus_plus_shows_the_chance_of_each_point(told):
    tables = {
        "0": "0 0 0 0% 1 1 1 10% 3 3 9 90%",
        "1": "0 1 1 20% 1 0 0 0% 3 2 4 80%",
        "3": "0 3 9 69.23% 1 2 4 30.77% 3 0 0 0%",
    }
    for seed in range(4):
        steps = told(f"points: [0, 1, 3]\nk: 2\nseed: {seed}")
        assert tables[steps.split("c1 is ")[1][0]] in steps


def test_scaled_centers_are_reported_in_the_original_units(told):
    table = "age,pay\n20,1000\n22,1200\n60,9000\n62,9400\n"
    steps = told("data: t.csv\nscale: standard\nlabels: [a, a, b, b]", {"t.csv": table})
    assert "Cluster Points age pay Cost 1 2 21 1100" in steps
    assert "2 2 61 9200" in steps


def test_a_mean_of_z_scores_that_cancel_is_zero(told):
    assert "e−" not in told("points: [1, 2, 4, 9, 13]\nscale: standard\nk: 1\ncenter: closest")
