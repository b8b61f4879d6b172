"""Gives each heading and figure an anchor that is unique on its page."""

import re
from unicodedata import category, normalize

# As MkDocs, Jekyll and Pandoc write it. Classes and keys may follow, which are for those tools.
_OWN = (
    r"(?<!\S)\{:? ?(?:#([\w:.-]++)|\.[a-z][\w-]*+|-)"
    r"""(?>(?: +(?:\.[\w-]++|[\w-]++=(?:"[^"]*+"|[^\s}]++)))*) ?\}$"""
)


def split_anchor(title: str) -> tuple[str, str]:
    """Return a heading without its "{#name}", and that name, which may be empty."""
    found = re.search(_OWN, title) if title.endswith("}") else None
    return (title[: found.start()].rstrip(), found[1] or "") if found else (title, "")


def slug(text: str) -> str:
    """Return the anchor that GitHub gives a heading."""
    kept = (
        sign
        for sign in normalize("NFC", text).lower()
        if sign in " -" or category(sign)[0] in "LM" or category(sign) in ("Nd", "Nl", "Pc")
    )
    return "".join(kept).replace(" ", "-")


class Anchors:
    def __init__(self) -> None:
        self.taken: set[str] = set()
        self._repeats: dict[str, int] = {}

    def claim(self, wish: str) -> str:
        """Return `wish`, or else the first of `wish-1`, `wish-2`… that is free."""
        name = wish
        while name in self.taken:
            self._repeats[wish] = self._repeats.get(wish, 0) + 1
            name = f"{wish}-{self._repeats[wish]}"
        self.taken.add(name)
        return name
