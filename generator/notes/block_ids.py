"""Obsidian's `^name`, which ends a block or stands below it, so that a link can lead there."""

from .outline import Block
from .spans import pattern

# A shorter one is more likely a power, as in "x ^2".
_ID = r"(?<!\S)(\^[a-zA-Z0-9][a-zA-Z0-9-]{2,}+)\Z"


def take_block_ids(note: Block) -> None:
    """Move each name out of the text, and into the `anchor` of its block."""
    for parent in note.walk():
        for index, block in enumerate(parent.children):
            if block.kind not in ("paragraph", "table", "heading") or "^" not in block.text:
                continue
            if found := pattern(_ID).match(block.text, block.text.rfind("^")):
                block.text = block.text[: found.start()].rstrip()
                named = parent.children[index - 1] if index and not block.text else block
                named.anchor = found[1]
