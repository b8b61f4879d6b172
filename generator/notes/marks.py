"""The lines `marks: N` and `lines: N` of a quiz."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import Location
from .outline import Block
from .page import Question

MAX_MARKS = 1_000
MAX_LINES = 100


def read_marks(fence: Block, path: Path) -> float | None:
    if not (block := _only(fence, "marks", path)):
        return None
    if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,2})?", block.info) or (
        (marks := float(block.info.replace(",", "."))) > MAX_MARKS
    ):
        raise _not_a_number(block, f"a number from 0 to {MAX_MARKS:,}, such as 2 or 0.5", path)
    return marks


def read_lines(fence: Block, path: Path) -> int:
    """Return how many lines an open question has to write on, or 0 for any other question."""
    if not (block := _only(fence, "lines", path)):
        return 0
    if not re.fullmatch("[0-9]{1,3}", block.info) or not 1 <= int(block.info) <= MAX_LINES:
        raise _not_a_number(block, f"a whole number from 1 to {MAX_LINES}", path)
    return int(block.info)


def total_marks(questions: Iterable[Question]) -> float:
    """Add up the marks. A question in a note that gives none counts 1."""
    return round(sum(1 if each.marks is None else each.marks for each in questions), 2)


def _only(fence: Block, kind: str, path: Path) -> Block | None:
    found = [(at, block) for at, block in enumerate(fence.children) if block.kind == kind]
    if not found:
        return None
    if found[1:]:
        raise Location(path, found[1][1].line).error(
            f'the question has "{kind}:" twice', "keep one, or give each question its own fence"
        )
    [(at, block)] = found
    above = fence.children[max(at - 1, 0)]
    # Only an open question needs its "lines:", so there it cannot be meant as anything else.
    is_needed = kind == "lines" and not any(each.kind == "answer" for each in fence.children)
    is_unfinished = above.kind == "paragraph" and re.search(r"(?:[a-z]|,)\Z", above.text)
    if block.is_joined and is_unfinished and not is_needed:
        raise Location(path, block.line).error(
            f'"{block.text.strip()}" may be the rest of the sentence above it',
            "if it is, join the two lines; if not, put a blank line between them",
        )
    return block


def _not_a_number(block: Block, wanted: str, path: Path) -> Exception:
    return Location(path, block.line).error(
        f'"{block.text.strip()[:40]}" is no number of {block.kind}',
        f'write {wanted}; if this is a sentence, write "{block.kind}\\:"',
    )
