"""The optional site.yml of a content folder."""

import re
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..algorithms.library import Library
from ..errors import Location, Problems
from ..files import find_file, read_text

FILE_NAME = "site.yml"


class Settings(msgspec.Struct, frozen=True):
    title: str = ""
    author: str = ""
    description: str = ""
    url: str = ""
    logo: str = ""
    lang: str = "en"
    links: dict[str, str] = {}
    macros: dict[str, str] = {}
    css: str | list[str] = []
    algorithms: str | list[str] = []
    handout: bool = True


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    values: Settings
    lines: dict[str, Location]
    library: Library

    def line_of(self, key: str) -> Location:
        return self.lines.get(key, Location(self.path))


def read_settings(root: Path) -> SettingsFile:
    """Return the folder's settings. A `url` that is set ends with a slash."""
    path = root / FILE_NAME
    problems = Problems()
    if not path.exists():
        if (root / "site.yaml").exists():
            raise Location(root / "site.yaml").error("this file is not read", "name it site.yml")
        return SettingsFile(path, Settings(), {}, Library())
    from ..typed_yaml import load

    values, lines = load(read_text(path, 1), Location(path), Settings)
    if values.url:
        if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", values.url):
            problems.add(
                lines["url"],
                f'"{values.url}" is not the address of a site',
                "write it in full, as in https://example.org/notes/",
            )
        url = values.url.removesuffix("/index.html").rstrip("/") + "/"
        values = msgspec.structs.replace(values, url=url)
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*", values.lang):
        problems.add(
            lines["lang"],
            f'"{values.lang}" is not a language tag',
            "write one such as en, de or pt-BR",
        )
    files: list[Path] = []
    for name in [values.algorithms] if isinstance(values.algorithms, str) else values.algorithms:
        with problems.collect():
            files += _python_files(name, lines["algorithms"], root)
    problems.raise_any()
    return SettingsFile(path, values, lines, Library(root, tuple(dict.fromkeys(files))))


def _python_files(name: str, location: Location, root: Path) -> list[Path]:
    """Return the file of this name, or the .py files right inside the folder of this name."""
    is_folder = (root / name).is_dir()
    inside = sorted(each.name for each in (root / name).glob("[!.]*.py")) if is_folder else []
    files = [find_file(f"{name}/{each}", location, root) for each in inside]
    files = files if is_folder else [find_file(name, location, root)]
    if not files or files[0].suffix != ".py":
        raise location.error(f'"{name}" holds no Python', "name a .py file, or a folder of them")
    return files
