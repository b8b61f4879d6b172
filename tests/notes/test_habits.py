"""Notes that were written for GitHub, Obsidian, Jekyll, MkDocs or a paper."""

import datetime

import pytest


def test_other_tools_front_matter_gives_the_title_and_the_date(read):
    page = read("---\nTitle: A\npublished: true\ndate:\n  created: 2025-03-31\n---\nText")
    assert (page.title, page.date) == ("A", datetime.date(2025, 3, 31))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("~one~ and (~two *words*~)", "<del>one</del> and (<del>two <em>words</em></del>)"),
        ("~5 to ~10, Fig.~1 and Fig.~2", "~5 to ~10, Fig.~1 and Fig.~2"),
        ("`a %% b`, 5% or 7 %% 2", "<code>a %% b</code>, 5% or 7 %% 2"),
        (r"x[[a]], [[1]], [[a, b]], \[[c]]", "x[[a]], [[1]], [[a, b]], [[c]]"),
        ("a <title> or <select> b", "a &lt;title&gt; or &lt;select&gt; b"),
        ("<div>a</div></div>b", "<div>a</div>b"),
        ("| | a |\n|-|-|\n| b | c |", "<tr><td></td><th>a</th></tr>"),
        ("## Costs {#price}", '<h2 id="price">Costs</h2>'),
        ("```{python, echo=FALSE}\n1\n```", '<span class="mi">1</span>'),
        ("Eq.~\\eqref{a}\n\n$$x \\label{a}$$", "Eq.\xa0<a "),
        ("<mailto:a@example.org>", "</a>"),
    ],
)
def test_a_habit_shows_as_it_was_meant(html, text, shown):
    assert shown in html(text)


def test_braces_that_were_doubled_for_github_are_braces(html):
    assert html(r"$\\{a\\}$") == html(r"$\{a\}$")


def test_an_admonition_is_a_callout(html):
    assert html('a\n???+ tip "Mind"\n    b\n\n    - c\n\nd') == html(
        "a\n> [!TIP]+ Mind\n> b\n>\n> - c\n\nd"
    )


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("+++\ndraft = true\n+++\n", 1, "TOML"),
        ("a\n\n%%\nsecret", 3, '"%%" is never closed'),
        ("a\n%%\nsecret", 2, '"%%" is never closed'),
        ("| a |\n|-|\n| P(a|b) |", 3, "more cells than the header"),
        ("a\n```k-means\nk: 2\n```", 2, 'did you mean "kmeans"'),
        ("```quizz\nQ\nanswer: 1\n```", 1, 'did you mean "quiz"'),
        ("```quiz\nQ\nanswer: 1\n\n# The rest", 1, "never closed"),
        ("```quiz\nQ\nanswer: 1\n```python\nx\n```\nsecret\n```", 1, "four backticks"),
    ],
)
def test_what_would_be_lost_or_exposed_is_a_located_error(faults, text, line, message):
    [found] = faults(text)
    assert found[0] == line
    assert message in found[1]


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        ("x^2", "x²"),
        ("10^{-3}", "10⁻³"),
        (r"\mu_j", "μ_j"),
        ("x_1^{n+1}", "x₁^(n+1)"),
        (r"\frac{11}{k-1}", "11/(k−1)"),
        (r"\sqrt{n} < 2", "√n<2"),
    ],
)
def test_plain_text_keeps_the_meaning_of_a_formula(read, tex, text):
    page = read(f"# A ${tex}$\n\nB ${tex}$")
    assert page.title == page.sections[0].title == f"A {text}"
    assert page.description == f"B {text}"
