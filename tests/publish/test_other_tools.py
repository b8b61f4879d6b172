"""Folders that were written for Obsidian or Jekyll."""

import pytest
from stepnotes.errors import AuthorError

VAULT = {"a/Starts.md": "# Starts\n\n## Two ways", "a/b.md": "", "c/b.md": "", "d/plot.png": b""}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[[starts]]", '<a href="../a/Starts.html">starts</a>'),
        ("[[Starts#Two ways|these]]", '<a href="../a/Starts.html#two-ways">these</a>'),
        ("| x |\n|-|\n| [[a/b\\|that]] |", '<a href="../a/b.html">that</a>'),
        ("[[b]]", '<a href="../c/b.html">b</a>'),
        ("## Here now\n[[#Here now]]", '<a href="#here-now">Here now</a>'),
        ("![[Starts]]", '<a href="../a/Starts.html">Starts</a>'),
        ("![[plot.png|300]]", '<img src="../d/plot.png?v=00000000" alt="" width="300">'),
        ("[x](../a/Starts#Two%20ways)", '<a href="../a/Starts.html#two-ways">x</a>'),
    ],
)
def test_a_link_by_name_finds_its_file_in_any_folder(build, text, html):
    assert html in (build(VAULT | {"c/note.md": text}) / "c/note.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[b]]", 'may be "a/b.md" or "c/b.md"'),
        ("[[Nowhere]]", 'no note or file "Nowhere"'),
        ("[[exam]]", "is a draft"),
        ("![x](_drafts/key.png)", "is a draft"),
    ],
)
def test_a_link_to_no_one_published_file_is_a_located_error(build, text, message):
    private = {"a/exam.md": "---\npublish: false\n---\n", "_drafts/key.png": b""}
    with pytest.raises(AuthorError, match=f"index.md:2: .*{message}"):
        build(VAULT | private | {"index.md": f"\n{text}"})


def test_a_site_inside_the_vault_does_not_make_a_name_ambiguous(stepnotes, write):
    vault = write(VAULT | {"index.md": "![[plot.png]]"})
    assert [stepnotes("build", ".", cwd=vault).stderr for _ in range(2)] == ["", ""]


def test_jekylls_drafts_and_an_environments_files_are_not_published(build):
    site = build({"index.md": "a", "_drafts/b.md": "b", "venv/site-packages/c/LICENSE.md": "c"})
    assert {path.name for path in site.rglob("*.html")} == {"index.html", "handout.html"}


def test_a_draft_that_is_named_makes_a_handout(stepnotes, write, tmp_path):
    content = write({"index.md": "Welcome", "exam.md": "---\ndraft: true\n---\nFinal exam"})
    for source, is_included in ((content / "exam.md", True), (content, False)):
        assert stepnotes("handout", source, "-o", tmp_path / "out.html").stderr == ""
        assert ("Final exam" in (tmp_path / "out.html").read_text("utf-8")) == is_included
