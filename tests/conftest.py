"""Fixtures for every test: content folders, built sites and the installed command."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same few examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture
def write(tmp_path):
    """Write files, given as path to text or bytes, into the test's content folder."""

    def write(files):
        content = tmp_path / "content"
        content.mkdir(exist_ok=True)
        for name, body in files.items():
            path = content / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(body if isinstance(body, bytes) else body.encode())
        return content

    return write


@pytest.fixture
def build(write, tmp_path):
    """Write files, build them in this process, and return the site's folder."""
    from stepnotes.publish.site import build_site

    def build(files):
        build_site(write(files), tmp_path / "site")
        return tmp_path / "site"

    return build


@pytest.fixture(scope="session")
def stepnotes():
    """Run the installed command, and return its exit code and its output as text."""
    command = shutil.which("stepnotes", path=sysconfig.get_path("scripts"))

    def run(*args, cwd=None):
        return subprocess.run(
            [command, *map(str, args)], cwd=cwd, capture_output=True, encoding="utf-8", timeout=120
        )

    return run


@pytest.fixture(scope="session")
def course(stepnotes, pytestconfig, tmp_path_factory) -> Path:
    """The site built from content/. Tests share it, so they only read it."""
    site = tmp_path_factory.mktemp("course") / "site"
    result = stepnotes("build", pytestconfig.rootpath / "content", "-o", site)
    assert result.returncode == 0, result.stderr
    return site
