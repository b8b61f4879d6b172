"""Gives each heading and figure an anchor that is unique on its page."""

from unicodedata import category, normalize

OWN_ANCHOR = r"(?<!\S)\{:? ?#([\w:.-]++) ?\}$"  # as MkDocs, Jekyll and Pandoc write it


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
