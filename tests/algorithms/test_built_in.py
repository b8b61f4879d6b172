"""A built-in has no more rights than an author's algorithm, and nothing else knows it."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import stepnotes

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["hierarchy", "dbscan", "mixture"])
def test_it_imports_only_public_names(name):
    tree = ast.parse((ROOT / f"generator/algorithms/{name}.py").read_text("utf-8"))
    (ours,) = (each for each in ast.walk(tree) if isinstance(each, ast.ImportFrom) and each.level)
    assert ours.module is None
    assert {each.name for each in ours.names} <= set(stepnotes.__all__)


def test_deleting_hierarchy_and_its_line_removes_it_whole(write, tmp_path):
    package = tmp_path / "stepnotes"
    for source, target in (("generator", package), ("templates", package / "templates")):
        shutil.copytree(ROOT / source, target, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "algorithms/hierarchy.py").unlink()
    listing = package / "algorithms/__init__.py"
    listing.write_text(listing.read_text().replace('    "hierarchy": "hierarchy",\n', ""))

    files = (path for path in package.rglob("*") if path.is_file())
    words = re.compile(rb"(?i)hierarch|linkage|dendrogram")
    assert [path.name for path in files if words.search(path.read_bytes())] == []

    write({"index.md": "```kmeans\npoints: [1, 2, 9]\nk: 2\n```\n\n```hierarchy\nn: 4\n```"})
    subprocess.run([sys.executable, "-m", "stepnotes", "build"], cwd=tmp_path, check=True)
    page = (tmp_path / "site/index.html").read_text("utf-8")
    assert page.count("<figure") == 1
    assert "n: 4" in page
