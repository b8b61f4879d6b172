"""Well-known data sets, in the forms in which they are passed around, and the keys they need."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale
from stepnotes.data.truth import Truth

IRIS = load_iris()
FLOWERS = [(*row, IRIS.target_names[at]) for row, at in zip(IRIS.data, IRIS.target, strict=True)]
HEADINGS = ["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width", "Species"]
# The numbers of these are made up. Only their forms are real.
PENGUINS = """\
species,island,bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,sex,year
Adelie,Torgersen,38.2,18.1,183,3700,male,2007
Adelie,Torgersen,NA,NA,NA,NA,NA,2007
Adelie,Dream,37.5,17.9,186,3550,NA,2008
Gentoo,Biscoe,47.3,14.2,215,5100,female,2008
Gentoo,Biscoe,49.6,15.4,221,5650,male,2009
Gentoo,Biscoe,NA,NA,NA,NA,NA,2009
"""
ERUPTIONS = [(3.5, 78), (1.9, 53), (4.4, 84), (2.2, 58), (4.1, 81), (1.75, 49), (4.7, 90)]
SHOPPERS = """\
CustomerID,Genre,Age,Annual Income (k$),Spending Score (1-100)
0001,Male,22,16,41
0002,Female,35,18,79
0003,Female,58,71,12
0004,Male,29,88,90
"""
SEEDS = """\
15.1\t14.7\t0.872\t5.71\t3.302\t2.25\t5.2\t1
14.2\t14.3\t0.8801\t5.4\t3.27\t\t1.9\t\t5.01\t1
18.4\t16.2\t0.8779\t6.18\t3.66\t3.512\t6.04\t2
19.1\t16.5\t0.884\t6.301\t3.74\t\t4.1\t6.1\t2
"""


def csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def quoted(*words):
    return [f'"{each}"' for each in words]


IRIS_FORMS = {
    "UCI": (csv((*row[:4], f"Iris-{row[4]}") for row in FLOWERS) + "\n", "5"),
    "with ids": (
        csv([("Id", *HEADINGS), *((at, *it) for at, it in enumerate(FLOWERS, 1))]),
        "species",
    ),
    "R": (
        csv([quoted("", *HEADINGS)])
        + csv((f'"{at}"', *it[:4], f'"{it[4]}"') for at, it in enumerate(FLOWERS, 1)),
        "Species",
    ),
    "numbered": (
        csv([HEADINGS, *((*a, b) for a, b in zip(IRIS.data, IRIS.target, strict=True))]),
        "5",
    ),
}


@pytest.mark.parametrize("form", IRIS_FORMS)
def test_the_iris_gives_its_known_numbers(trace, form):
    text, column = IRIS_FORMS[form]
    keys = f"data: i.csv\ncolumns: all\ntruth: {column}\nk: 3\nrestarts: 20"
    found = trace(keys, files={"i.csv": text})
    assert (found["sse"], found["ari"]) == pytest.approx((78.85144, 0.7302), abs=1e-4)


def test_choose_k_judges_its_best_k(trace):
    found = trace(("choose-k", "shape: blobs\ntruth: true\nmax_k: 4"))
    assert (found["best_k"], found["ari"], found["runs"][0]["ari"]) == (3, 1, 0)


def test_the_table_sets_species_against_clusters(told):
    keys = "data: i.csv\ncolumns: all\ntruth: Species\n"
    keys += "start: [[5, 3.4, 1.5, 0.2], [5.9, 2.75, 4.39, 1.43], [6.85, 3.07, 5.74, 2.07]]"
    said = told(keys, {"i.csv": IRIS_FORMS["R"][0]})
    assert "setosa 50 0 0 versicolor 0 48 2 virginica 0 14 36" in said
    assert "adjusted Rand index 0.73" in said


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(-1, 3)), min_size=1, max_size=40))
def test_the_adjusted_rand_index_agrees_with_scikit_learn(pairs):
    words, labels = zip(*pairs, strict=True)
    found = Truth.of(words).agreement(np.array(labels))
    assert found == pytest.approx(adjusted_rand_score(words, labels))


def test_classes_in_another_letter_case_are_the_same():
    assert Truth.of(["Cat", "dog", "cat"]).classes.tolist() == [0, 1, 0]


@pytest.mark.parametrize("is_scaled", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_components_agree_with_scikit_learn(first_run, seed, is_scaled):
    random = np.random.default_rng(seed)
    points = random.normal(size=(40, 5)) @ random.normal(size=(5, 5)) + 9
    keys = f"points: {points.tolist()}\nk: 2\naxes: pca\n" + "scale: standard" * is_scaled
    data, oracle = first_run(keys).data, PCA(2)
    expected = oracle.fit_transform(scale(points) if is_scaled else points)
    assert data.drawn(data.points) == pytest.approx(expected)
    assert data.components.shares == pytest.approx(oracle.explained_variance_ratio_)


def test_a_figure_says_how_much_variance_its_components_hold(figure):
    html, _ = figure("data: i.csv\ncolumns: all\naxes: pca\nk: 3", {"i.csv": IRIS_FORMS["R"][0]})
    assert "hold 97.8% of the variance" in html
    assert "Component 1 (92%)" in html


@pytest.mark.parametrize(
    "text", [PENGUINS, re.sub(r",(\d{4}|year)\n", "\n", PENGUINS).replace("NA", "")]
)
def test_penguins_need_their_empty_rows_skipped(trace, refusal, figure, text):
    keys, files = "data: p.csv\ncolumns: [3, 4, 5, 6]\ntruth: species\nk: 2\n", {"p.csv": text}
    assert re.match(r'p.csv:3: .* missing; .*"missing: skip"', refusal(keys, files=files))
    found = trace(keys + "missing: skip", files=files)
    assert [row[3] for row in found["points"]] == [3700, 3550, 5100, 5650]
    assert found["ari"] == 1
    assert "2 rows of the file lack a cell" in figure(keys + "missing: skip", files)[0]


NUMBERED = [(at, *row) for at, row in enumerate(ERUPTIONS, 1)]


@pytest.mark.parametrize(
    "text",
    [
        csv([quoted("", "eruptions", "waiting"), *NUMBERED]),
        csv([("rownames", "eruptions", "waiting"), *NUMBERED]),
        "Old Faithful Geyser Data\n\n" + csv([("  eruptions", "waiting"), *NUMBERED], "    "),
    ],
)
def test_old_faithful_fills_its_plot(trace, figure, text):
    keys, files = "data: f.csv\nk: 2\n", {"f.csv": text}
    assert trace(keys, files=files)["points"] == list(map(list, ERUPTIONS))
    assert "The two axes differ in scale" in figure(keys, files)[0]
    assert "differ in scale" not in figure(keys + "aspect: equal", files)[0]


def test_the_mall_customers_leave_their_ids_out(trace):
    found = trace("data: m.csv\ncolumns: all\nk: 2", files={"m.csv": SHOPPERS})
    assert found["points"][0] == [22, 16, 41]


def test_the_class_of_a_wheat_seed_is_not_clustered(trace):
    found = trace("data: s.txt\ncolumns: all\ntruth: 8\nk: 2", files={"s.txt": SEEDS})
    assert found["points"][1] == [14.2, 14.3, 0.8801, 5.4, 3.27, 1.9, 5.01]
    assert found["ari"] == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("points: [1, 2]\ntruth: true", '"truth" goes only with "data" or "shape"'),
        ("shape: uniform\ntruth: true", "has no groups"),
        ("shape: blobs\ntruth: species", 'write "truth: true"'),
        ("shape: blobs\nmissing: skip", '"missing" goes only with "data"'),
        ("data: p.csv\ncolumns: [3, 8]\ntruth: year", "both clustered and the truth"),
        ("data: p.csv\ncolumns: [3, 4]\ntruth: specie", 'did you mean "species"?'),
        ("data: p.csv\ncolumns: year\ntruth: sex", "p.csv:3: in column sex, the class is missing"),
    ],
)
def test_a_fault_in_these_keys_is_named(refusal, keys, message):
    assert message in refusal(keys + "\nk: 2", files={"p.csv": PENGUINS})


def test_the_groups_of_a_shape_are_its_truth(first_run):
    data = first_run("shape: smiley\ntruth: true\nk: 3").data
    eye = data.points[data.truth.classes == data.truth.names.index("right eye")]
    assert np.hypot(*(eye - (6, 6)).T) == pytest.approx([0.5] * 20, abs=1e-3)
