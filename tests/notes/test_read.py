import datetime
import pickle
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from stepnotes.edition import Edition
from stepnotes.errors import AuthorError, Location
from stepnotes.notes.read import read_note
from stepnotes.notes.shared import Shared

RICH = (
    "---\ntitle: T\n---\n## A $x$\n\n[a][r] *b*[^1] www.a.org\n\n"
    "[r]: b.md\n[^1]: c\n\n```quiz\nQ\nanswer: 1\n```\n"
)


def test_a_byte_order_mark_and_crlf_change_nothing(read):
    assert read("\ufeff" + RICH.replace("\n", "\r\n")) == read(RICH)


def test_a_page_does_not_depend_on_those_read_before_it(read):
    text = "## A $x$\n\n[a][r] *b*[^1] www.a.org"
    before = read(text)
    read(RICH)
    assert read(text) == before
    assert "[a][r]" in before.sections[1].text


def test_a_page_survives_the_trip_between_processes(read):
    page = read(RICH)
    assert pickle.loads(pickle.dumps(page)) == page


def test_a_file_that_is_not_utf8_is_refused_with_advice(faults):
    [(line, message)] = faults("a\ncafé".encode("cp1252"))
    assert line == 2
    assert "UTF-8" in message


def test_front_matter_is_kept_as_typed_and_other_tools_keys_are_ignored(read):
    page = read(
        "---\ntitle: 1.10\norder: 2\ndate: 2025-03-31 10:00:00 +0100\ndescription: no\n"
        "layout: post\ntags: [a, b]\n---\nText"
    )
    assert (page.title, page.order, page.description) == ("1.10", 2, "no")
    assert page.date == datetime.date(2025, 3, 31)


def test_a_title_with_a_colon_is_an_error_that_says_to_quote_it(faults):
    [(line, message)] = faults("---\norder: 1\ntitle: Lloyd: a tour\n---")
    assert line == 3
    assert "quotes" in message


def test_a_title_stays_text_but_for_its_math(read):
    page = read("---\ntitle: <b>*a*</b> & $k$\n---")
    assert page.title == "<b>*a*</b> & k"
    assert page.title_html == "&lt;b&gt;*a*&lt;/b&gt; &amp; <math><mi>k</mi></math>"


def test_a_draft_is_not_read_further(read):
    assert read("---\ndraft: true\n---\n$\\nonesuch$") is None


def test_a_note_may_open_with_a_rule(html):
    assert html("---\n\nSome text\n\n---") == "<hr>\n<p>Some text</p>\n<hr>"


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", "# Own *title*", "Own title"),
        ("a.md", '<h1 align="center">Raw</h1>', "Raw"),
        ("a.md", "---\ntitle: Given\n---\n# Own", "Given"),
        ("first-steps_in-k-means.md", "## Part", "First steps in k-means"),
        ("index.md", "", "Home"),
        ("week-2/README.md", "Text", "Week 2"),
    ],
)
def test_every_note_has_a_title_and_one_first_heading(read, name, text, title):
    page = read(text, name=name)
    assert page.title == title
    assert [section.level for section in page.sections].count(1) == 1


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("聚类", "聚类"),
        ("Шаг", "шаг"),
        ("गुच्छ", "गुच्छ"),
        ("Choosing $k$", "choosing-k"),
        (r"The mean $\mu_j$", "the-mean-mu_j"),
        ("What's `k-means++`? [Q](b.md) & A", "whats-k-means-q--a"),
        ("?", "section"),
    ],
)
def test_headings_get_githubs_anchors(read, heading, anchor):
    assert read(f"# T\n## {heading}").sections[1].anchor == anchor


def test_repeated_headings_are_numbered_around_the_ids_in_use(read):
    page = read('# A\n## A\n## A\n<a id="a-2"></a>')
    assert [section.anchor for section in page.sections] == ["a", "a-1", "a-3"]


def test_a_section_has_math_for_the_contents_and_plain_text_for_search(read):
    page = read("# T\n## [Choosing](b.md) $k$[^1]\nA *b* &amp; `<c>`\n\n|d|e|\n|-|-|\n\n[^1]: f")
    section = page.sections[1]
    assert section.html == "Choosing <math><mi>k</mi></math>"
    assert (section.title, section.text) == ("Choosing k", "A b & <c> d e f")
    assert "𝑘" in page.math_characters


def test_the_description_is_the_start_of_the_first_paragraph(read):
    page = read("# T\n![logo](a.png)\n\n> quote\n\n" + "word " * 100)
    assert page.description == " ".join(["word"] * 32) + "…"


def test_footnotes_are_numbered_by_their_marks_and_each_shows_once(html):
    found = html(
        "a[^y] b[^X] c[^y] [^none]\n\n[^x]: ex\n\n    more[^z]\n[^y]: why\n[^z]: zed\n[^u]: unused"
    )
    assert found.index("why") < found.index("ex<") < found.index("more") < found.index("zed")
    assert found.count('href="#fn-1">1</a>') == 2
    assert found.count('id="fnref-1"') == found.count("why") == 1
    assert "[^none]" in found
    assert "unused" not in found


def test_all_problems_come_in_one_run_with_their_true_lines(faults):
    text = [
        "---",
        "date: 2025-02-30",  # 2
        "---",
        "> - one",
        r">   two $\nonesuch$",  # 5
        "",
        "| a |",
        "|---|",
        "| {{ nobody.sse }} |",  # 9
        "",
        "1. ```quiz",
        "   Why",
        r"   $\nonesuch$?",  # 13
        "   - [ ] no",  # 14
        "   ```",
        "```math",
        "a",
        r"\nonesuch",  # 18
        "```",
        "```kmeans",
        "points: [1, 2]",
        "kk: 2",  # 22
        "```",
        "<!-- open",  # 24
    ]
    assert [line for line, _ in faults("\n".join(text))] == [2, 5, 9, 13, 14, 18, 22, 24]


def test_a_faulty_note_still_gives_its_links(write):
    root = write({"a.md": "[a](b.md) $\\nonesuch$\n\n```quiz\n![c](d.png)\n```"})
    page = read_note(root / "a.md", Shared(root, Location(root)), Edition())
    faults = pickle.loads(pickle.dumps(page)).faults
    assert [link.path for link in faults.links] == ["b.md", "d.png"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" * 5_000_001, "5 MB"),
        ("> " * 51 + "a", "50 levels"),
        ("".join("  " * depth + "- a\n" for depth in range(51)), "50 levels"),
        ("$" + "x+" * 10_001 + "$", "20,000 characters"),
        ("|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * 1000, "250,000 cells"),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused_by_name(faults, text, limit):
    [(_, message)] = faults(text)
    assert limit in message


def test_fifty_levels_are_allowed(html):
    assert html("> - " * 25 + "a").count("<blockquote>") == 25


@pytest.mark.parametrize(
    "unit",
    [
        *("$a ", "\\(", "[a](", "![", "<a ", '<a b="', "<code>", "` ``", "{{a", " ", "|-"),
        *("\\[ a\n\n", "[", "*a ", "_a* ", " ~a", " ==a", "[[a", "[@a ", " @fig-", "a."),
    ],
)
def test_the_work_on_openings_that_never_close_is_linear(read, unit):
    def seconds(count):
        start = time.process_time()
        with suppress(AuthorError):
            read("a" + unit * count + "a")
        return time.process_time() - start

    # Ten times the text takes a hundred times as long where the work is quadratic.
    # One run may meet a collection of garbage.
    assert min(seconds(20_000), seconds(20_000)) < 30 * seconds(2_000) + 0.1


def test_a_plain_note_imports_nothing_heavy(write):
    root = write({"a.md": "# A\n\n*b* $x$ {{ site.baseurl }}"})
    script = (
        "import sys, pathlib\n"
        "from stepnotes.notes.read import Edition, Location, Shared, read_note\n"
        "root = pathlib.Path(sys.argv[1])\n"
        "read_note(root / 'a.md', Shared(root, Location(root)), Edition())\n"
        "print(*{'numpy', 'pygments', 'yaml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, root], text=True).split() == []
