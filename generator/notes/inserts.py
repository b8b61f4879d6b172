"""What stands on a line of its own in a paragraph: an image with a label, or an embedded note."""

import re

from msgspec.structs import replace

from ..errors import Location
from .addresses import Addresses, is_image, wiki_link
from .anchors import Anchors
from .images import ATTRIBUTES, read_attributes
from .numbers import Numbers, captioned
from .outline import Block
from .page import Asset, Excerpt, Feature, Id, Part
from .spans import WIKI, pattern, spans
from .stash import Stash
from .text import Text

_FIGURE = (
    r"!\[(?P<caption>(?>(?:\\.|\$[^$\n]*+\$|[^\[\]]|\[[^\[\]]*+\])*))\]"
    r"(?P<source>\((?>(?:[^()\n]|\([^()\n]*+\))*)\)|\[[^\[\]\n]*+\])"
    rf" ?(?=\{{[^{{}}]*?#fig-){ATTRIBUTES}"
)
_INSERT = rf"(?ms)^(?:{_FIGURE}|(?=!){WIKI}) *$"


def split_at_inserts(paragraph: Block) -> list[Block]:
    """Return blocks of the kinds "paragraph", "image" and "excerpt", or none if it is all text."""
    text, line, position, pieces = paragraph.text, paragraph.line, 0, []
    # What starts inside code, math or a comment is theirs.
    covered = [it for it in spans(text) if "\n" in text[it.start : it.end]]
    for found in pattern(_INSERT).finditer(text):
        if any(span.start < found.start() < span.end for span in covered):
            continue
        if found["target"] is not None and is_image(found["target"].partition("#")[0].strip()):
            continue
        pieces.append(Block(paragraph.kind, line, text[position : found.start()].rstrip()))
        line += text.count("\n", position, found.start())
        pieces.append(Block("image" if found["source"] else "excerpt", line, found[0]))
        line, position = line + found[0].count("\n") + 1, found.end() + 1
    return [*pieces, Block(paragraph.kind, line, text[position:])] if pieces else []


class Inserts:
    def __init__(
        self, stash: Stash, anchors: Anchors, addresses: Addresses, numbers: Numbers, text: Text
    ) -> None:
        self._stash, self._anchors, self._addresses = stash, anchors, addresses
        self._numbers, self._text = numbers, text

    def excerpt(self, typed: str, at: Location) -> str:
        """Return a hole for what the other note says, and under it a link there."""
        hole = self._stash.part(Excerpt(wiki_link(_parsed(typed), at)))
        return f"{self._stash.fact(Feature.EXCERPTS)}{hole}<p>{self._text.inline(typed, at)}</p>"

    def image(self, typed: str, at: Location) -> str:
        stash, found = self._stash, _parsed(typed)
        attributes = read_attributes(found["attributes"])
        label = next((key[1:] for key in attributes if key.startswith("#fig-")), "")
        at_source = at.below(found["caption"].count("\n"))
        image = self._addresses.images.get(self._text.inline(f"![]{found['source']}", at_source))
        if not image or not label:
            raise at.error("this figure names no file", 'write "![Caption](file){#fig-name}"')
        words = replace(image, alt=found["caption"]).with_size_from_alt()
        caption = self._text.inline(words.alt, at)
        image = replace(words, alt=stash.plain(caption, typed=True)).with_attributes(attributes)
        numbered = self._numbers.add(label, at)
        numbered.anchor = self._anchors.claim(label)
        token, legend = self._addresses.image(image), captioned(numbered, caption)

        def preview() -> tuple[Part, ...]:
            parts = (it for it in stash.expand(token) if isinstance(it, str | Asset))
            return (*parts, f"<p>{stash.label(legend)}</p>")

        numbered.preview = preview
        opening = f'<figure class="numbered" id="{stash.part(Id(numbered.anchor))}">'
        fact = stash.fact(Feature.REFERENCES)
        return f"{fact}{opening}{token}<figcaption>{legend}</figcaption></figure>"


def _parsed(typed: str) -> re.Match[str]:
    found = pattern(_INSERT).match(typed)
    assert found
    return found
