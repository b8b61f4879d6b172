"""A first folder of notes, with a workflow that publishes it."""

import json
import re
import shlex
import sys
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import Location

_STARTER = Path(str(files("stepnotes.templates"))) / "starter"
_WORKFLOW = ".github/workflows/pages.yml"
_EXAMPLE_SOURCE = "https://github.com/OWNER/stepnotes"


def create_starter(folder: Path, source: str | None) -> list[str]:
    """Write what `folder` lacks of the starter, and return what to tell the author."""
    requirement = _requirement(source, folder) if source else _installed_from()
    texts = {".gitignore": (_STARTER / "gitignore").read_text("utf-8")}
    lines = []
    if any(folder.glob("content/*")):
        lines.append(f"Kept {folder / 'content'} as it is")
    else:
        for path in sorted(_STARTER.glob("content/**/*.*")):
            texts[path.relative_to(_STARTER).as_posix()] = path.read_text("utf-8")
    if requirement:
        workflow = (_STARTER / "pages.yml").read_text("utf-8")
        texts[_WORKFLOW] = workflow.replace("SOURCE", shlex.quote(requirement))
    lines += [_write_new(folder / name, text) for name, text in texts.items()]
    lines += ["", f"Preview it: stepnotes serve {_as_typed(folder / 'content')}"]
    return lines + _publishing_advice(folder, requirement)


def _publishing_advice(folder: Path, requirement: str | None) -> list[str]:
    if requirement is None:
        return [
            "No workflow for GitHub Pages was written, because it must say where to get stepnotes.",
            f"To add one: stepnotes new {_as_typed(folder)} --source {_EXAMPLE_SOURCE}",
        ]
    lines = ['Publish it: push to GitHub, and set Settings > Pages > Source to "GitHub Actions".']
    if urlsplit(requirement).hostname:
        return [*lines, f"GitHub must be able to read {requirement} without a password."]
    return [*lines, f"GitHub can install {requirement} only if that path is in your repository."]


def _as_typed(path: Path) -> str:
    """Return a path as one word of the author's shell."""
    if sys.platform != "win32":
        return shlex.quote(str(path))
    # Double quotes are the only kind that both cmd and PowerShell know.
    return str(path) if re.fullmatch(r"[\w.:/\\-]+", str(path)) else f'"{path}"'


def _write_new(path: Path, text: str) -> str:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return f"Kept {path} as it is"
        path.write_text(text, "utf-8", newline="\n")
    except OSError as error:
        what = f"cannot write the file ({error.strerror})"
        raise Location(path).error(what, "choose another folder") from None
    return f"Wrote {path}"


def _installed_from() -> str | None:
    """Return the very commit that is installed, if it came from a remote git repository."""
    record = json.loads(distribution("stepnotes").read_text("direct_url.json") or "{}")
    origin = record.get("vcs_info", {})
    if origin.get("vcs") != "git" or not urlsplit(record["url"]).hostname:
        return None
    inside = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    return _public(f"git+{record['url']}@{origin['commit_id']}{inside}")


def _requirement(source: str, folder: Path) -> str:
    """Return what pip needs to hear, from an address as people copy it or from a path."""
    source = re.sub(r"^stepnotes\s*@\s*", "", source.strip())
    source = re.sub(r"^git@([\w.-]+):", r"ssh://\1/", source)
    # GitHub would evaluate "${{", and a bare name would install a stranger's package.
    if source.isprintable() and "${{" not in source:
        if re.fullmatch(r"(git\+)?(https?|ssh|git|file)://[^\s\[\]]+", source):
            is_archive = urlsplit(source).path.endswith((".whl", ".zip", ".tar.gz"))
            return _public(source if is_archive else "git+" + source.removeprefix("git+"))
        path, root = Path(source).resolve(), folder.resolve()
        if path.is_file() or (path / "pyproject.toml").is_file():
            return f"./{path.relative_to(root).as_posix()}" if root in path.parents else str(path)
    raise Location(folder / _WORKFLOW).error(
        "--source is neither an address nor the path of a package",
        f"give one like {_EXAMPLE_SOURCE}",
    )


def _public(url: str) -> str:
    """Drop all that could be a credential. A workflow has no SSH key, so it uses HTTPS."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    if parts.scheme == "git+ssh":
        parts, host = parts._replace(scheme="git+https"), re.sub(r":\d+$", "", host)
    return f"{parts.scheme}://{host}{parts.path}" + (f"#{parts.fragment}" if parts.fragment else "")
