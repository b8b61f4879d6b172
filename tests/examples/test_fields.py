import pytest
from stepnotes.errors import AuthorError

FENCES = [
    "id: objects\npoints: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}\nstart: [A, B]",
    "id: both\nfrom: line\ncompare: [{}, {start: [15, 40]}]",
    "id: odd\npoints: {a_1: -0.1, $b: -0.2, c: -0.2}\nk: 1",
    "id: many\nshape: blobs\nn: 1200\nk: 3\nrestarts: 5",
    "id: people\ndata: a.csv\nscale: standard\nlabels: [1, 1, 2]",
    '"id": tiny\npoints: [1e-11, 2e-11]\nk: 1',
    ("choose-k", "id: elbow\nfrom: line\nmax_k: 3"),
]
FILES = {
    "examples/line.yml": "points: [6, 12, 18, 24, 30, 42, 48]\nstart: [18, 45]",
    "a.csv": "Age,Net pay ($)\n20,100\n21,150\n60,900\n",
}


@pytest.fixture
def value(page_examples):
    examples, fences = page_examples(*FENCES, files=FILES)
    return lambda reference: examples.value(reference, fences[0].location)


@pytest.mark.parametrize(
    ("reference", "text", "number"),
    [
        ("objects.rounds", "3", 3),
        ("objects.round1.sse", "9.33", 28 / 3),
        ("objects.round1.centers", "(1, 1) and (11/3, 8/3)", None),
        ("objects.round1.cluster2.center.y", "8/3", 8 / 3),
        ("objects.round1.clusters", "{A} and {B, C, D}", None),
        ("objects.round1.sizes", "1 and 3", None),
        ("objects.start", "(1, 1) and (2, 1)", None),
        ("line.clusters", "{6, 12, 18, 24, 30} and {42, 48}", None),
        ("line.cluster2.center", "45", 45),
        ("line.cluster1.sse", "360", 360),
        ("line.optimum", "348", 348),
        ("both.sse", "378", 378),
        ("both.run2.sse", "348", 348),
        ("odd.centers", "−1/6", -1 / 6),
        ("many.n", "1,200", 1200),
        ("people.cluster1.center.net_pay", "125", 125),
        ("elbow.k2.sse", "348", 348),
    ],
)
def test_a_field_has_its_text_and_its_number(value, reference, text, number):
    found = value(reference)
    assert (found.text, found.number) == (text, pytest.approx(number))


@pytest.mark.parametrize(
    ("reference", "tex"),
    [
        ("objects.round1.centers", r"(1, 1),\ (\tfrac{11}{3}, \tfrac{8}{3})"),
        ("odd.centers", r"-\tfrac{1}{6}"),
        ("odd.clusters", r"\{\text{a\_1}, \text{\$b}, c\}"),
        ("many.n", "1{,}200"),
        ("tiny.centers", r"1.5 \times 10^{-11}"),
    ],
)
def test_a_field_has_its_form_for_math(value, reference, tex):
    assert value(reference).tex == tex


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("objects.see", '"objects" has no field "see"; did you mean "sse"?'),
        ("objects.round4.sse", "round1 to round3"),
        ("objects.round1", '"objects.round1" needs a field'),
        ("objects.sse.x", '"objects.sse" has no fields'),
        ("odd.silhouette", "a silhouette needs two clusters"),
        ("many.optimum", "proven only"),
        ("many.clusters", "more than 50 points"),
        ("object.sse", 'did you mean "objects"?'),
    ],
)
def test_a_field_without_a_value_says_why(value, reference, message):
    with pytest.raises(AuthorError, match=r"note\.md:11: ") as caught:
        value(reference)
    assert message in str(caught.value)


def test_a_page_knows_its_ids_and_the_files_even_when_they_are_broken(page_examples):
    examples, _ = page_examples("id: broken\npoints: [1, ", "{k: 1, id: flow}", files=FILES)
    known = [name for name in ("broken", "flow", "line", "Line", "x") if name in examples.names]
    assert known == ["broken", "flow", "line"]
