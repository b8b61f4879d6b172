"""A preview reads again only what has changed, and still equals a clean build."""

import pytest
from stepnotes.publish import reading
from stepnotes.publish.preview import Preview

FILES = {
    "site.yml": "macros: {m: x}",
    "a.md": "# A\n\n$\\m$ [b](b.md#part) ![p](p.png)",
    "b.md": "# B\n\n## Part\n\n{{ run.sse }}",
    "examples/run.yml": "data: d.csv\nk: 1",
    "examples/d.csv": "x\n1\n3\n",
    "p.png": b"1",
}


@pytest.fixture
def reads(monkeypatch):
    names, read_note = [], reading.read_note
    monkeypatch.setattr(
        reading,
        "read_note",
        lambda path, *rest, **options: names.append(path.name) or read_note(path, *rest),
    )
    return names


@pytest.mark.parametrize(
    ("change", "read_again"),
    [
        ({"a.md": "# Renamed\n\n$\\omega$"}, ["a.md"]),
        ({"new/c.md": "# C"}, ["c.md"]),
        ({"a.md": "---\ndraft: true\n---\nx"}, ["a.md"]),
        ({"examples/run.yml": "data: d.csv\nk: 2"}, ["b.md"]),
        ({"examples/d.csv": "x\n1\n5\n"}, ["b.md"]),
        ({"p.png": b"2"}, []),
        ({"site.yml": "macros: {m: y}"}, ["a.md", "b.md"]),
    ],
)
def test_a_change_rereads_what_depends_on_it(write, build, reads, change, read_again):
    preview = Preview(write(FILES))
    preview.refresh()
    reads.clear()
    write(change)
    files = preview.refresh().files
    assert reads == read_again
    site = build({})
    clean = {p.relative_to(site).as_posix(): p.read_bytes() for p in site.rglob("*") if p.is_file()}
    del clean[".stepnotes.json"]
    assert {uri: make() for uri, make in files.items()} == clean


def test_links_of_unchanged_notes_are_checked_again(write):
    preview = Preview(write(FILES))
    good = preview.refresh()
    write({"b.md": "# B"})
    assert 'a.md:3: there is no "#part"' in preview.refresh().error
    assert preview.state.files is good.files


def test_a_missing_example_is_found_once_it_is_there(write):
    preview = Preview(write({"a.md": "```kmeans\nfrom: run\n```"}))
    assert "a.md:2" in preview.refresh().error
    write({"examples/run.yml": "points: [1, 3]\nk: 1"})
    assert preview.refresh().error == ""


def test_an_editors_hidden_file_changes_nothing(write):
    preview = Preview(write({"a.md": "x"}))
    state = preview.refresh()
    write({".a.md.swp": "x"})
    assert preview.refresh() is state
