"""What students type, and which of the four outcomes it gets."""

from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

# The four objects end as {A, B} at (1.5, 1) and {C, D} at (4.5, 3.5), after A | B, C, D.
OBJECTS = (
    "```kmeans\nid: o\nhidden: true\npoints: A(1,1) B(2,1) C(4,3) D(5,4)\nstart: [A, B]\n```\n"
)
LINE = "```kmeans\nid: l\nhidden: true\npoints: [1, 2, 9]\nstart: [1, 9]\n```\n"
OUTCOMES = {"Right": "right", "Close": "close", "Not q": "wrong", "That ": "unclear"}
CHECK = """(form, entries) => entries.map(entry => {
    form.querySelector(".field").value = entry;
    form.requestSubmit();
    return form.querySelector(".quiz-verdict").textContent.slice(0, 5);
})"""


@pytest.fixture
def ask(build, visit):
    def ask(answer, lang="en"):
        note = f"{OBJECTS}{LINE}```quiz\nWhat?\nanswer: {answer}\n\nThe reason.\n```"
        return visit(build({"index.md": note, "site.yml": f"lang: {lang}"}) / "index.html")

    return ask


def outcomes(page, entries):
    found = page.locator(".quiz").evaluate(CHECK, entries)
    return dict(zip(entries, map(OUTCOMES.get, found), strict=True))


@pytest.mark.parametrize(
    ("answer", "cases"),
    [
        (
            "medoid",
            {
                "right": ["a medoid", "medoids", "The Medoid.", '"medoid"', "it is a medoid"],
                "wrong": ["not a medoid", "medoid or mean", "median", "a"],
                "unclear": ["???"],
            },
        ),
        ("local minimum", {"right": ["local minima", "a local-minimum"], "wrong": ["minimum"]}),
        ("A", {"right": ["a", "A."], "wrong": ["as", "B", "the"]}),
        ("0.9", {"right": ["90%", "90 %", "90 percent", "9/10", ",9"], "wrong": ["9%", "90"]}),
        ("90%", {"right": ["90%", "0.9", "90"], "wrong": ["9%"]}),
        (
            "2",
            {
                "right": [
                    "k = 2",
                    "k=2.",
                    "≈ 2",
                    "~2",
                    "about 2",
                    "two",
                    "2 clusters",
                    "√4",
                    "4^½",
                ],
                "wrong": ["k = 3", "-2", "2 = 3", "2²"],
                "unclear": ["2x", "2 x", "not 2", "k > 2", "2 or 3", "2 or more", "2 million"],
            },
        ),
        ("7", {"unclear": ["7 or 8", "7, 8", "7 8", "7/0", "(7", "7+", "alert(7)", "0x7"]}),
        ("5", {"right": ["5 bits", "5 bits per pixel", "5cm", "$5", "5 €", "5 m²"]}),
        ("5 bits", {"right": ["5", "5 bit", "5 Bits"], "wrong": ["5 bytes", "6 bits"]}),
        (
            "7/3",
            {
                "right": ["(1+2+4)/3", "2⅓", "2 1/3", "7 ÷ 3", "1 + 2×2/3", "7/3 ≈ 2.3", "2.333"],
                "close": ["2.3", "x = 2,3"],
                "wrong": ["1+2+4/3", "2", "2.30", "2.34", "7/3 = 2.5"],
            },
        ),
        ("-4", {"right": ["-2^2", "−2 · 2", "2(1-3)", "1 - 2 - 3"], "wrong": ["(-2)^2"]}),
        (
            "3.67",
            {"right": ["11/3", "3.667", "3.665"], "close": ["3.7"], "wrong": ["3.675", "3.66"]},
        ),
        ("13/3", {"close": ["4.3"], "unclear": ["4x"], "wrong": ["4.4"]}),
        ("5.4 ± 0.05", {"right": ["5.4", "5.39", "sqrt(29)", "5.35"], "wrong": ["5.45", "5.3"]}),
        ("1250", {"right": ["1,250", "1 250", "1'250", "1.25e3"], "wrong": ["1.250"]}),
        ("2 | a pair", {"right": ["pairs", "2"], "wrong": ["3", "trio"], "unclear": ["4x"]}),
        (
            "{{ o.clusters }}",
            {
                "right": ["{C, D}, {B, A}", "{A,B}{C,D}", "A B | C D", "AB/CD", "A, B and D, C"],
                "wrong": ["{A, C}, {B, D}", "{A, B}", "{A, B}, {A, B}", "A, B, C, D"],
            },
        ),
        (
            "{{ o.round1.cluster2 }}",
            {
                "right": ["B C D", "{D, B, C}", "b, c and d", "DCB"],
                "wrong": ["B C", "A B C D", "B B C", "B or C"],
            },
        ),
        ("{A, B} and {C}", {"right": ["{C}, {B, A}", "C; A, B"], "wrong": ["{A}, {B, C}"]}),
        ("{{ l.clusters }}", {"right": ["{9}, {2, 1}"], "wrong": ["{1}, {2, 9}"]}),
        (
            "{{ o.round1.cluster2.center }}",
            {
                "right": ["(11/3, 8/3)", "c2 = (3.67, 2.67)", "3,67; 2,67", "(3,67, 2,67)"],
                "close": ["(3.7, 2.67)"],
                "wrong": ["(8/3, 11/3)", "(3.7, 9)"],
                "unclear": ["3.67", "(3.67, y)"],
            },
        ),
        (
            "{{ o.centers }}",
            {
                "right": [
                    "(4.5, 3.5) and (1.5, 1)",
                    "1.5, 1, 4.5, 3.5",
                    "c1=(1.5,1), c2=(4.5,3.5)",
                ],
                "wrong": ["(1, 1.5), (3.5, 4.5)"],
                "unclear": ["(1.5, 1)"],
            },
        ),
    ],
)
def test_each_entry_gets_its_outcome(ask, answer, cases):
    expected = {entry: outcome for outcome, entries in cases.items() for entry in entries}
    assert outcomes(ask(answer), list(expected)) == expected


def test_in_german_the_comma_marks_decimals_and_a_point_may_mark_thousands(ask):
    assert outcomes(ask("1250", "de"), ["1.250", "1,250", "1.250,0"]) == {
        "1.250": "right",
        "1,250": "wrong",
        "1.250,0": "right",
    }
    assert set(outcomes(ask("11/3", "de"), ["3,667", "3.667"]).values()) == {"right"}


def sums():
    """Arithmetic as text, with its exact value."""

    def joined(parts):
        (left, a), sign, (right, b) = parts
        if sign == "/" and not b:
            return left, a
        value = a / b if sign == "/" else {"+": a + b, "-": a - b, "*": a * b}[sign]
        return f"({left} {sign} {right})", value

    whole = st.integers(-9, 9).map(lambda number: (str(number), Fraction(number)))
    signs = st.sampled_from("+-*/")
    return st.recursive(
        whole, lambda inner: st.tuples(inner, signs, inner).map(joined), max_leaves=6
    )


def test_arithmetic_is_worked_out_as_exact_fractions_have_it(ask):
    page = ask("100 ± 0.000001")

    @settings(suppress_health_check=list(HealthCheck))
    @given(sums())
    def check(typed):
        text, value = typed
        right, wrong = (f"{text} + {total - value}" for total in (100, 101))
        assert outcomes(page, [right, wrong]) == {right: "right", wrong: "wrong"}

    check()


@pytest.mark.parametrize(
    ("typed", "said"), [("4.3", "Give two decimals"), ("4x", "not understood")]
)
def test_what_is_close_or_unclear_marks_nothing_and_reveals_nothing(ask, typed, said):
    page = ask("13/3")
    border = "field => getComputedStyle(field).borderColor"
    before = page.get_by_label("Your answer").evaluate(border)
    page.get_by_label("Your answer").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator(".quiz-verdict")).to_contain_text(said)
    expect(page.get_by_text("The reason.")).to_be_hidden()
    assert page.get_by_label("Your answer").evaluate(border) == before


def test_a_question_on_an_exercise_says_which_problem_it_means(build, visit):
    quiz = "```quiz\n{}\nanswer: {}\n```\n".format
    note = "```exercise\nid: hw\n```\n" + quiz("Cost?", "{{ hw.sse }}") + quiz("Other?", "1")
    page = visit(build({"index.md": note}) / "index.html")
    expect(page.get_by_role("group", name="Cost?")).to_contain_text("about problem 1")
    expect(page.get_by_role("group", name="Other?")).not_to_contain_text("problem 1")


@pytest.mark.parametrize(
    ("value", "cases"),
    [
        ("math.inf", {"right": ["inf", "Infinity", "oo", "∞", "\\infty"], "wrong": ["-inf", "9"]}),
        ("9", {"wrong": ["inf"]}),
        ("[7, math.inf]", {"right": ["7,inf", "[7, ∞]"], "wrong": ["7, 8", "inf, 7"]}),
        ("[1, 2, 3]", {"wrong": ["1, 2", "1, 2, 3, 4", "none"], "unclear": ["???"]}),
        ("(1, 2, 3)", {"unclear": ["1, 2"]}),
        ("set()", {"right": ["none", "{}", "∅", "empty"], "wrong": ["A", "0", "{A, B}"]}),
        ("[]", {"right": ["None.", "[]"], "wrong": ["1"]}),
        ("['none']", {"right": ["none"]}),
    ],
)
def test_an_authors_lists_and_infinities_are_marked(build, visit, value, cases):
    code = "import math\nfrom stepnotes import *\n@algorithm\ndef f():\n"
    files = {
        "site.yml": "algorithms: a.py",
        "a.py": f"{code}    yield Step('a', values={{'v': {value}}})",
        "index.md": "```f\nid: x\nhidden: true\n```\n```quiz\nWhat?\nanswer: {{ x.v }}\n```",
    }
    wanted = {entry: outcome for outcome, entries in cases.items() for entry in entries}
    assert outcomes(visit(build(files) / "index.html"), list(wanted)) == wanted
