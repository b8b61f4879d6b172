import pytest

PAIRS = [[1, 1], [2, 3]]


@pytest.mark.parametrize(
    ("typed", "points", "names"),
    [
        ("[1e3, 010, -.5, −2, +3]", [[1000], [10], [-0.5], [-2], [3]], None),
        *((typed, [[6], [12]], None) for typed in ["6; 12", "6, 12", "6 12", "[6 12]", "[6; 12]"]),
        *(
            (typed, PAIRS, None)
            for typed in [
                "(1,1), (2,3)",
                "[(1,1), (2,3)]",
                "[(1, 1),\n  (2, 3)]",
                "(1; 1,0) (2; 3)",
                "[1 1; 2 3]",
                "\n  - 1, 1\n  - (2, 3)",
                "|\n  1 1\n  2 3",
            ]
        ),
        *(
            (typed, PAIRS, ("A", "No"))
            for typed in [
                "{A: (1, 1), No: (2, 3)}",
                "A(1, 1), No = (2, 3)",
                "[A(1, 1), No(2, 3)]",
                "\n  - A: [1, 1]\n  - No: 2, 3",
                "\n  - A (1, 1)\n  - No (2, 3)",
            ]
        ),
        ("[1,2,3, 4]", [[1], [2], [3], [4]], None),
        ("[1,2,\n  3,4]", [[1], [2], [3], [4]], None),
        ("{'a\u202eb': 1}", [[1]], ("a b",)),
    ],
)
def test_points_are_read_as_people_type_them(first_run, typed, points, names):
    data = first_run(f"k: 1\npoints: {typed}").data
    assert (data.points.tolist(), data.given_names) == (points, names)


@pytest.mark.parametrize(
    "typed",
    [
        "1,5; 2,5",
        "1,1 2,3",
        "\n  1 1\n  2 3",
        "(1, 1), (2, 3",
        "{A:1, B:2}",
        "{x: [1, 2, 3], y: [4, 5, 6]}",
        "[{x: 1, y: 2}]",
        "[[[1, 2]]]",
        "[]",
    ],
)
def test_unclear_points_are_refused_with_the_right_spelling(refusal, typed):
    assert "[[1, 1], [2, 3]]" in refusal(f"k: 1\npoints: {typed}")
