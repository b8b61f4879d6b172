"""stepnotes and its peers: how each is installed, set up and run."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from inputs import write
from measure import INSTALLS, ROOT, run

STEPNOTES = Path(sys.executable).with_name("stepnotes")
CONFIGS = ROOT / "benchmarks" / "peers"
RELEASE = "e7c8c11"  # the commit of 0.1.0


@dataclass(frozen=True)
class Generator:
    """A program that turns content/ into site/. `serve` has {port} in it."""

    name: str
    program: Path
    build: str
    serve: str = ""
    config: str = ""
    adapt: Callable[[str, str], tuple[str, str]] = lambda name, text: (name, text)

    def set_up(self, work: Path, notes: dict[str, str]) -> Path:
        folder = work / f"{self.program.name}-{len(notes)}"
        if self.config:
            shutil.copytree(CONFIGS / self.config, folder)
        return write(folder, dict(self.adapt(*item) for item in notes.items()))


OURS = Generator("stepnotes", STEPNOTES, "build", "serve --port {port}")


@cache
def installed(package: str, *more: str, source: str = "") -> Path:
    """Return the bin folder of a package. Each has its own, or one's pins hold another back."""
    home = INSTALLS / package
    if not (home / "installed").exists():
        print(f"Installing {package}", file=sys.stderr)
        run([sys.executable, "-m", "venv", home], ROOT)
        run([home / "bin" / "pip", "install", source or package, *more], ROOT)
        (home / "installed").touch()
    return home / "bin"


def release() -> Path | None:
    """Return the command of the last release, installed from this repository's history."""
    name = f"stepnotes-{RELEASE}"
    archive = INSTALLS / f"{name}.tar"
    if not (INSTALLS / name / "installed").exists():
        INSTALLS.mkdir(parents=True, exist_ok=True)
        export = ["git", "archive", f"--prefix={name}/", "--output", archive, RELEASE]
        if not shutil.which("git") or subprocess.run(export, cwd=ROOT).returncode:
            print(
                f"The release was left out: this copy has no git history with commit {RELEASE}. "
                "Use a full clone, or run `git fetch --unshallow`.\n"
            )
            return None
    return installed(name, source=str(archive)) / "stepnotes"


@cache
def hugo() -> Path | None:
    program = INSTALLS / "hugo" / "bin" / "hugo"
    conda = next(filter(None, map(shutil.which, ("micromamba", "conda", "mamba"))), None)
    if conda and not program.exists():
        print("Installing Hugo", file=sys.stderr)
        channel = ["--override-channels", "--channel", "conda-forge"]
        run([conda, "create", "--yes", "--prefix", INSTALLS / "hugo", *channel, "hugo"], ROOT)
    if found := shutil.which(program) or shutil.which("hugo"):
        return Path(found)
    print("Hugo was left out: there is no micromamba, conda, mamba or hugo on PATH.\n")
    return None


def _titled(text: str) -> str:
    title = text.partition("\n")[0].removeprefix("# ")
    return f"---\ntitle: {title}\n---\n\n{text}"


def _for_pelican(name: str, text: str) -> tuple[str, str]:
    return name, _titled(text).replace("](", "]({filename}")


def _for_hugo(name: str, text: str) -> tuple[str, str]:
    return name.replace("index", "_index"), _titled(text).replace("](index.md)", "](/)")


def generators(alone: bool) -> list[Generator]:
    if alone:
        return [OURS]
    zensical = installed("zensical") / "zensical"
    pelican = installed("pelican", "markdown", "pymdown-extensions") / "pelican"
    mkdocs = installed("mkdocs-material") / "mkdocs"
    serve = "serve --dev-addr 127.0.0.1:{port}"
    found = [
        OURS,
        Generator("Zensical", zensical, "build", serve, "mkdocs"),
        Generator("Pelican", pelican, "--quiet", "", "pelican", _for_pelican),
        Generator("MkDocs Material", mkdocs, "build --quiet", f"{serve} --livereload", "mkdocs"),
    ]
    if program := hugo():
        serve = "server --bind 127.0.0.1 --port {port} --baseURL http://127.0.0.1/ --renderToMemory"
        found.append(Generator("Hugo", program, "build --quiet", serve, "hugo", _for_hugo))
    return found


def versions() -> list[str]:
    """Return the name and version of each peer that is installed."""
    found = [
        record.stem.replace("-", " ").replace("_", "-")
        for home in sorted(INSTALLS.glob("*"))
        for record in home.glob(f"lib/*/site-packages/{home.name.replace('-', '_')}-*.dist-info")
    ]
    if program := hugo():
        found.append(run([program, "version"], ROOT).partition("-")[0])
    return found
