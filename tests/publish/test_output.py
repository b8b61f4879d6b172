"""A build replaces and removes only what an earlier build wrote."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stepnotes.errors import AuthorError
from stepnotes.publish.output import RECORD, write_site
from stepnotes.publish.site import build_site


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def published(folder):
    return {name: data for name, data in tree(folder).items() if name != RECORD}


def publish(files, folder):
    write_site({name: lambda data=data: data for name, data in files.items()}, folder)


def plant(files, folder):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


NAMES = st.sampled_from(["a.html", "b.html", "part/a.html", "part/deep/c.png", "x/y"])


@given(st.lists(st.dictionaries(NAMES, st.binary(max_size=1)), min_size=1, max_size=4))
def test_after_any_builds_the_folder_holds_the_last_and_the_owners_files(tmp_path_factory, builds):
    site = tmp_path_factory.mktemp("site")
    theirs = dict.fromkeys(("CNAME", ".git/HEAD", ".gitignore", "part/marks.csv"), b"theirs")
    plant(theirs, site)
    for files in builds:
        publish(files, site)
        assert published(site) == theirs | files


def test_a_renamed_note_takes_its_page_and_its_empty_folder_along(build, tmp_path):
    site = build({"old/a.md": "x"})
    (tmp_path / "content/old/a.md").rename(tmp_path / "content/b.md")
    build({})
    assert (site / "b.html").exists()
    assert not (site / "old").exists()


def test_someones_own_file_of_the_same_name_stops_the_build_before_any_change(tmp_path):
    publish({"a.html": b"1"}, tmp_path)
    plant({"index.html": b"theirs"}, tmp_path)
    before = tree(tmp_path)
    with pytest.raises(AuthorError, match=r"index\.html:1: this file is not from a build"):
        publish({"a.html": b"2", "index.html": b"ours"}, tmp_path)
    assert tree(tmp_path) == before


def test_a_page_that_someone_has_edited_is_neither_replaced_nor_removed(tmp_path):
    publish({"a.html": b"1"}, tmp_path)
    plant({"a.html": b"edited"}, tmp_path)
    with pytest.raises(AuthorError, match="was changed after the last build"):
        publish({"a.html": b"2"}, tmp_path)
    publish({}, tmp_path)
    assert published(tmp_path) == {"a.html": b"edited"}


def test_someones_file_that_equals_ours_stays_theirs(tmp_path):
    theirs = {"logo.png": b"same", ".nojekyll": b"\n"}
    plant(theirs, tmp_path)
    publish({"logo.png": b"same", ".nojekyll": b""}, tmp_path)
    publish({}, tmp_path)
    assert published(tmp_path) == theirs


@pytest.mark.parametrize("output", [".", "..", "content", "content/part", "alias", "content/a.md"])
def test_an_output_that_holds_the_notes_is_refused_before_any_write(write, tmp_path, output):
    content = write({"a.md": "x", "part/b.md": "x"})
    (tmp_path / "alias").symlink_to(content)
    before = tree(tmp_path)
    with pytest.raises(AuthorError, match=r"holds your notes|not a folder"):
        build_site(content, tmp_path / output)
    assert tree(tmp_path) == before


def test_a_folder_of_notes_can_hold_its_own_site(write):
    content = write({"a.md": "x"})
    assert [build_site(content, content / "site") for _ in range(2)] == [2, 2]


@pytest.mark.parametrize(("link", "target"), [("part", ""), ("a.html", "a.html"), ("a.html", "no")])
def test_nothing_is_written_or_removed_through_a_symbolic_link(tmp_path, link, target):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    publish({"a.html": b"1", "part/a.html": b"1"}, site)
    plant({"a.html": b"1"}, elsewhere)
    (site / link).rename(tmp_path / "moved")
    (site / link).symlink_to(elsewhere / target)
    with pytest.raises(AuthorError, match="is in the way"):
        publish({"a.html": b"2", "part/a.html": b"2"}, site)
    publish({}, site)
    assert tree(elsewhere) == {"a.html": b"1"}
    assert (site / link).is_symlink()


@pytest.mark.parametrize("change", [{"version": 2}, {"files": {"../a": []}}, {"files": {"/a": []}}])
def test_a_record_that_is_newer_or_points_outside_is_refused(tmp_path, change):
    (tmp_path / RECORD).write_text(json.dumps({"version": 1, "files": {}} | change))
    with pytest.raises(AuthorError, match="damaged, or from a newer stepnotes"):
        publish({}, tmp_path)


def test_a_failed_build_leaves_the_last_good_site(build):
    site = build({"a.md": "good"})
    before = tree(site)
    with pytest.raises(AuthorError):
        build({"a.md": "changed", "b.md": "[x](gone.md)"})
    assert tree(site) == before


@pytest.mark.parametrize("moves", range(4))
def test_a_build_killed_at_any_move_leaves_whole_pages_and_the_next_succeeds(tmp_path, moves):
    publish({"a.html": b"old", "gone.html": b"old"}, tmp_path)
    script = f"""
import os, pathlib
from stepnotes.publish.output import write_site
left, replace = iter(range({moves}, -1, -1)), pathlib.Path.replace
pathlib.Path.replace = lambda *paths: replace(*paths) if next(left) else os._exit(9)
write_site(dict.fromkeys(["a.html", "b.html"], lambda: b"new"), pathlib.Path())
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    assert (tmp_path / "a.html").read_bytes() in (b"old", b"new")
    publish({"a.html": b"next"}, tmp_path)
    assert published(tmp_path) == {"a.html": b"next"}
