"""Obsidian's `^name`, which ends a block or stands below it, so that a link can lead there."""

from .outline import Block
from .spans import pattern

# A shorter one is more likely a power, as in "x ^2".
_ID = r"(?<!\S)(\^[a-zA-Z0-9][a-zA-Z0-9-]{2,}+)\Z"
# It stands alone, has a hyphen or mixes letters and digits, or has the six that Obsidian makes up.
_NO_WORD = r"\A\^|\n|-|\d[a-zA-Z]|[a-zA-Z]\d|\^[0-9a-f]{6}\Z"


def take_block_ids(note: Block, *, is_in_vault: bool) -> None:
    """Make each name the `anchor` of its block. It leaves the text, unless it may be a word."""
    for parent in note.walk():
        for index, block in enumerate(parent.children):
            if block.kind not in ("paragraph", "table", "heading") or "^" not in block.text:
                continue
            if found := pattern(_ID).match(block.text, block.text.rfind("^")):
                if is_in_vault or pattern(_NO_WORD).search(block.text, max(found.start() - 1, 0)):
                    block.text = block.text[: found.start()].rstrip()
                named = parent.children[index - 1] if index and not block.text else block
                named.anchor = found[1]
