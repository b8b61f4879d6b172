"""Known points, saved in many ordinary ways, come back exactly or not at all."""

import re
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stepnotes.errors import AuthorError

NAMES = ["Ann", "Bob", "Cy", "Dora", "Emil", "Fay", "Gus", "Hana"]


@pytest.fixture
def read(first_run):
    """Return a table's points, or the message that refuses it."""

    def read(table):
        try:
            run = first_run("data: a.csv\nk: 1\ncolumns: all", files={"a.csv": table})
        except AuthorError as error:
            return str(error)
        return run.data.points.tolist()

    return read


@st.composite
def saved_tables(draw):
    """Return points, and a file that holds them."""

    def one_of(*ways):
        return draw(st.sampled_from(ways))

    width, places, largest = one_of(1, 2, 3), one_of(0, 1, 2), one_of(9, 999, 999_999)
    number = st.integers(one_of(0, -largest), largest).map(lambda whole: whole / 10**places)
    points = draw(
        st.lists(st.lists(number, min_size=width, max_size=width), min_size=2, max_size=8)
    )
    delimiter, mark = one_of(",", ";", "\t", "|", " ", "   ", ", ", "\t\t"), one_of(".", ",")
    is_spaced = delimiter.isspace()
    # Without decimals or semicolons, 1.234 and 5.678 are the very bytes of two decimal numbers.
    other_mark = "," if mark == "." else "." if places or delimiter == ";" else ""
    group = one_of("", "", other_mark, "\u202f")
    money, quote_all = one_of("{}", "{}", "${}", "{}\xa0€"), one_of(False, False, True)

    def written(value):
        return money.format(f"{value:,.{places}f}".translate({44: group, 46: mark}))

    def quoted(cell):
        is_risky = ("," in cell and "," in delimiter) or (not cell and is_spaced)
        return f'"{cell}"' if quote_all or is_risky else cell

    rows = [list(map(written, point)) for point in points]
    header = one_of([], ["height", "weight", "age"][:width], ["x", "y", "z"][:width])
    if width == 1 and not header:
        rows = [[f"{value:.{places}f}"] for [value] in points]  # a bare 1,5 is two columns
    if lead := one_of(None, "name", "ID" if header else None):
        labels = NAMES if lead == "name" else "12345678"
        rows = [[label, *row] for label, row in zip(labels, rows, strict=False)]
        header = header and [lead, *header]
    lines = [delimiter.join(map(quoted, row)) for row in (header, *rows) if row]
    title = one_of([], [], ["Our survey", ""], ["# Measured in spring"])
    end = one_of("\n", "\r\n")
    return points, one_of("", "\ufeff") + end.join([*title, *lines]) + one_of("", end, end * 3)


@settings(
    max_examples=300,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
@given(saved_tables())
def test_a_saved_table_gives_its_points_or_a_located_error(read, saved):
    points, table = saved
    found = read(table)
    assert re.search(r"a\.csv:\d+: .+; ", found) if isinstance(found, str) else found == points


@pytest.mark.parametrize("largest", [5, 9, 20, 99])
def test_clean_tables_of_small_whole_numbers_are_hardly_ever_refused(read, largest):
    random, refused = Random(largest), []
    for _ in range(250):
        size, width, named = random.randint(2, 8), random.randint(1, 3), random.randint(0, 1)
        points = [[random.randint(0, largest) for _ in range(width)] for _ in range(size)]
        rows = [["name", *"xyz"[:width]], *([NAMES[at], *row] for at, row in enumerate(points))]
        found = read("\n".join(",".join(map(str, row[1 - named :])) for row in rows))
        if found != points:
            assert "sums up the others" in found
            refused.append(points)
    assert len(refused) <= 1
