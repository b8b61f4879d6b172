import json
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from stepnotes.errors import AuthorError
from stepnotes.publish.site import build_site
from stepnotes.publish.starter import create_starter

WORKFLOW = ".github/workflows/pages.yml"
REPOSITORY = "example.org/ada/stepnotes"


def installs(folder):
    """Return what the workflow hands to pip."""
    steps = yaml.safe_load((folder / WORKFLOW).read_text())["jobs"]["publish"]["steps"]
    (script,) = [step["run"] for step in steps if "run" in step]
    pip, install, requirement, *rest = shlex.split(script)
    assert [pip, install, *rest] == ["pip", "install", "stepnotes", "build"]
    return requirement


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def installed_from(tmp_path_factory, monkeypatch):
    """Put pip's record of an installation ahead of the real one."""

    def install(record):
        info = tmp_path_factory.mktemp("packages") / "stepnotes-0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: stepnotes\n")
        if record:
            (info / "direct_url.json").write_text(json.dumps(record))
        monkeypatch.syspath_prepend(info.parent)

    return install


def test_the_starter_builds_with_its_math_example_and_quiz(tmp_path):
    create_starter(tmp_path, None)
    build_site(tmp_path / "content", tmp_path / "site")
    page = (tmp_path / "site/index.html").read_text()
    assert all(part in page for part in ("<math", "Six towns", "<fieldset", "after 3 rounds"))


@pytest.mark.parametrize(
    ("source", "requirement"),
    [
        (f"https://{REPOSITORY}", f"git+https://{REPOSITORY}"),
        (f"stepnotes @ git+https://{REPOSITORY}.git@v1", f"git+https://{REPOSITORY}.git@v1"),
        ("git@example.org:ada/stepnotes.git", f"git+https://{REPOSITORY}.git"),
        (f"https://ada:secret@{REPOSITORY}?token=secret", f"git+https://{REPOSITORY}"),
        (f"https://secret@{REPOSITORY}/main.zip", f"https://{REPOSITORY}/main.zip"),
        (f"https://{REPOSITORY}'s;$HOME", f"git+https://{REPOSITORY}'s;$HOME"),
    ],
)
def test_the_workflow_installs_from_the_source_without_credentials(tmp_path, source, requirement):
    lines = create_starter(tmp_path, source)
    assert installs(tmp_path) == requirement
    assert "secret" not in str(lines)


def test_a_wheel_in_the_folder_is_named_from_the_folder(tmp_path):
    (tmp_path / "stepnotes-1-py3-none-any.whl").touch()
    create_starter(tmp_path, str(tmp_path / "stepnotes-1-py3-none-any.whl"))
    assert installs(tmp_path) == "./stepnotes-1-py3-none-any.whl"


@pytest.mark.parametrize("source", ["stepnotes", "https://a.org/${{github.token}}", "https://a\nb"])
def test_a_source_that_cannot_work_is_refused_before_any_write(tmp_path, source):
    with pytest.raises(AuthorError, match="--source is neither"):
        create_starter(tmp_path, source)
    assert not files_in(tmp_path)


def test_by_default_the_workflow_installs_the_commit_that_is_installed(tmp_path, installed_from):
    git = {"vcs": "git", "commit_id": "abc123"}
    installed_from({"url": f"https://ada:secret@{REPOSITORY}", "vcs_info": git})
    create_starter(tmp_path, None)
    assert installs(tmp_path) == f"git+https://{REPOSITORY}@abc123"


@pytest.mark.parametrize(
    "record",
    [
        None,
        {"url": "file:///home/ada/stepnotes", "dir_info": {"editable": True}},
        {"url": "file:///home/ada/stepnotes", "vcs_info": {"vcs": "git", "commit_id": "abc123"}},
    ],
)
def test_without_a_source_it_says_how_to_add_the_workflow(tmp_path, installed_from, record):
    installed_from(record)
    advice = create_starter(tmp_path, None)[-1]
    assert (tmp_path / "content/index.md").is_file()
    assert not (tmp_path / ".github").exists()
    assert advice.startswith(f"To add one: stepnotes new {tmp_path} --source ")


@pytest.mark.parametrize(
    ("platform", "folder", "typed"),
    [
        ("linux", "my notes", "'my notes'"),
        ("win32", "my notes", '"my notes"'),
        ("win32", "Q&A", '"Q&A"'),
        ("win32", "Ada's", '"Ada\'s"'),
        ("win32", "courses\\été", "courses\\été"),
    ],
)
def test_commands_are_quoted_for_the_authors_shell(
    platform, folder, typed, tmp_path, installed_from, monkeypatch
):
    installed_from(None)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("stepnotes.publish.starter.sys", SimpleNamespace(platform=platform))
    advice = "\n".join(create_starter(Path(folder), None))
    assert f"stepnotes new {typed} --source " in advice
    assert f"stepnotes serve {typed.replace(folder, str(Path(folder, 'content')))}\n" in advice


def test_it_adds_only_the_workflow_to_an_authors_own_notes(tmp_path, write):
    write({"mine.md": "# Mine"})
    (tmp_path / ".gitignore").write_text("mine")
    before = files_in(tmp_path)
    create_starter(tmp_path, f"https://{REPOSITORY}/first")
    create_starter(tmp_path, f"https://{REPOSITORY}/second")
    after = files_in(tmp_path)
    assert b"/first" in after.pop(tmp_path / WORKFLOW)
    assert after == before


def test_a_file_in_place_of_the_folder_is_a_located_error(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(AuthorError, match="cannot write the file"):
        create_starter(tmp_path / "notes", None)
    assert (tmp_path / "notes").read_text() == "mine"
