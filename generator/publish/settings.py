"""The optional site.yml of a content folder."""

import re
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..errors import Location, Problems
from ..files import read_text

FILE_NAME = "site.yml"


class Settings(msgspec.Struct, frozen=True):
    title: str = ""
    author: str = ""
    description: str = ""
    url: str = ""
    lang: str = "en"
    links: dict[str, str] = {}
    macros: dict[str, str] = {}
    css: str | list[str] = []
    handout: bool = True


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    values: Settings
    lines: dict[str, Location]

    def line_of(self, key: str) -> Location:
        return self.lines.get(key, Location(self.path))


def read_settings(root: Path) -> SettingsFile:
    """Return the folder's settings. A `url` that is set ends with a slash."""
    path = root / FILE_NAME
    problems = Problems()
    if not path.exists():
        if (root / "site.yaml").exists():
            raise Location(root / "site.yaml").error("this file is not read", "name it site.yml")
        return SettingsFile(path, Settings(), {})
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
    problems.raise_any()
    return SettingsFile(path, values, lines)
