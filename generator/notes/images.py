"""An image in Markdown, with Obsidian's `|300` or Quarto's `{width=60%}` for its size."""

import re
from html import escape, unescape

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Location
from .spans import pattern

_ATTRIBUTE = r"""([#.][\w:.-]++|[\w-]++(?==))(?:=(?:"([^"]*+)"|'([^']*+)'|([^\s{}"']++)))?"""
ATTRIBUTES = rf"\{{:? *+(?P<attributes>(?>(?:{_ATTRIBUTE}[ ,\n]*+)+))\}}"
_PIXELS = r"(?s)(?:(?P<alt>.*)\|)?(?! +\d{4}) *(?P<width>\d+)(?:x\d+)? *"  # but not "Week 3 | 2024"
_LENGTH = r"(\d+(?:\.\d+)?)(%|px|r?em|in|cm|mm|pt|)"


class Image(Struct, frozen=True):
    address: str
    alt: str
    location: Location
    title: str = ""
    anywhere: bool = False  # a ![[name]]
    width: str = ""  # a number of pixels, or a length in CSS
    height: str = ""

    def with_size_from_alt(self) -> "Image":
        """Read `![words|300](…)` and `![[…|300]]`."""
        found = pattern(_PIXELS).fullmatch(self.alt) if self.alt[-1:].isdecimal() else None
        if not found or (found["alt"] is None and not self.anywhere):
            return self
        return replace(self, alt=(found["alt"] or "").strip(), width=found["width"])

    def with_attributes(self, attributes: dict[str, str]) -> "Image":
        """Take the size and `fig-alt`. The rest is for other tools."""
        sizes = {key: attributes[key] for key in ("width", "height") if key in attributes}
        for key, length in sizes.items():
            if not re.fullmatch(_LENGTH, length) and length != "auto":
                advice = f'write it as in "{key}=60%" or "{key}=300"'
                raise self.location.error(f'the {key} cannot be "{length}"', advice)
        width, height = sizes.get("width", self.width), sizes.get("height", "")
        return replace(self, alt=attributes.get("fig-alt", self.alt), width=width, height=height)

    def html(self, source: str) -> str:
        more = f' title="{escape(self.title)}"' if self.title else ""
        more += f' width="{self.width}"' if self.width.isdecimal() else ""
        lengths = {"width": "" if self.width.isdecimal() else self.width, "height": self.height}
        style = ";".join(
            f"{key}:{length}{'px' if length[-1].isdecimal() else ''}"
            for key, length in lengths.items()
            if length
        )
        if style:
            more += f' style="{style}{";object-fit:contain" if self.height else ""}"'
        return f'<img src="{source}" alt="{escape(self.alt)}"{more}>'


def read_attributes(text: str) -> dict[str, str]:
    """Return `{"#fig-a": "", "width": "60%"}` for what stands between the braces."""
    return {key: unescape("".join(value)) for key, *value in pattern(_ATTRIBUTE).findall(text)}
