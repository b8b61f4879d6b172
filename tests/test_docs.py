"""The manual's examples build, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs" / "tutorial.md"


def fences(page, language):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info == language]


@pytest.mark.parametrize(
    "note",
    [
        pytest.param(note, id=f"{page.stem}-{number}")
        for page in PAGES
        if page != TUTORIAL
        for number, note in enumerate(fences(page, "markdown"), 1)
    ],
)
def test_an_example_builds_with_every_value_filled_in(build, note):
    page = (build({"index.md": note}) / "index.html").read_text("utf-8")
    assert "{{" not in re.sub(r"(?s)<(script|code).*?</\1>", "", page)


def test_the_settings_of_the_publishing_page_build(build):
    (settings,) = fences(ROOT / "docs" / "publishing.md", "yaml")
    site = build({"site.yml": settings, "index.md": r"$\R$"})
    assert "ℝ" in (site / "index.html").read_text("utf-8")


def test_the_first_algorithm_of_the_manual_builds(build):
    page = ROOT / "docs" / "algorithms.md"
    files = {"algorithms/sorting.py": "python", "site.yml": "yaml", "index.md": "md"}
    site = build({name: fences(page, language)[0] for name, language in files.items()})
    # 5 2 9 1 6 → 1 2 9 5 6 → 1 2 5 9 6 → 1 2 5 6 9
    assert "It takes 3 swaps." in (site / "index.html").read_text("utf-8")


def test_the_readme_shows_the_gallerys_own_code():
    code = (ROOT / "docs/gallery/algorithms/descent.py").read_text("utf-8")
    assert fences(ROOT / "README.md", "python") == [code]


def test_the_tutorial_works_from_an_empty_folder(stepnotes, tmp_path):
    commands = [line for fence in fences(TUTORIAL, "sh") for line in fence.splitlines()]
    new, *rest = (shlex.split(line)[1:] for line in commands if line.startswith("stepnotes"))
    assert stepnotes(*new, cwd=tmp_path).returncode == 0
    folder = tmp_path / "my-notes"
    (folder / "content" / "week-1.md").write_text("\n".join(fences(TUTORIAL, "markdown")), "utf-8")
    (folder / "content" / "plants.csv").write_text(fences(TUTORIAL, "csv")[0], "utf-8")
    for arguments in rest:
        if arguments != ["serve"]:
            assert stepnotes(*arguments, cwd=folder).stderr == ""
    solution = "finitely many partitions"
    assert solution in (folder / "handouts/week-1-key-1.html").read_text("utf-8")
    assert solution not in (folder / "handouts/week-1-worksheet-1.html").read_text("utf-8")
    assert "The least possible is 348" in (folder / "site" / "week-1.html").read_text("utf-8")
    assert (folder / ".github" / "workflows" / "pages.yml").is_file()


def test_the_links_between_the_pages_of_the_manual_work(build):
    linked = [ROOT / "LICENSE", ROOT / "content/data/README.txt", *ROOT.glob("docs/images/*")]
    linked += [*ROOT.glob("templates/fonts/*.[mt]*"), *ROOT.glob("docs/gallery/algorithms/*.py")]
    site = build({path.relative_to(ROOT).as_posix(): path.read_bytes() for path in PAGES + linked})
    assert (site / "docs" / "tutorial.html").is_file()


def test_the_settings_for_existing_notes_build(build):
    (settings,) = fences(ROOT / "docs" / "existing-notes.md", "yaml")
    site = build({"site.yml": settings, "a.md": "a\nb", "x/b.excalidraw.md": "[](gone)"})
    assert "a<br>" in (site / "a.html").read_text("utf-8")
