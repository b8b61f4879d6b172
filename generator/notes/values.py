"""`{{ name.field }}`: values from the page's examples, which are loaded only when needed."""

import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..edition import Edition
from ..errors import Location, Problems
from .outline import Block
from .spans import REFERENCE, pattern

if TYPE_CHECKING:
    from ..examples.blocks import PageExamples, Value
    from ..examples.solved import Example

# An unknown name with one of these fields is a slip. With another, as in {{ site.baseurl }}, the
# braces belong to some other tool.
_OUR_FIELD = re.compile(
    r"\.(?:[nk]|rounds?|sse|cost|centers?|clusters?|silhouette|optimum|best_k|merges?)\d*(?:\.|$)"
)


class Values:
    def __init__(
        self, path: Path, root: Path, edition: Edition, fences: list[Block], problems: Problems
    ) -> None:
        self._path, self._root, self._edition = path, root, edition
        self._fences, self._problems = fences, problems
        self.used: list[str] = []  # each value so far, in order

    @cached_property
    def _examples(self) -> "PageExamples":
        from ..examples import blocks

        found = [blocks.Block(*self._described(fence)) for fence in self._fences]
        return blocks.PageExamples(self._path, found, self._root, self._edition)

    @property
    def inputs(self) -> frozenset[Path]:
        return self._examples.inputs if "_examples" in vars(self) else frozenset()

    def example(self, fence: Block) -> "Example":
        from ..examples import blocks

        return self._examples.example(blocks.Block(*self._described(fence)))

    def value(self, reference: str, location: Location) -> "Value":
        value = self._examples.value(reference, location)
        self.used.append(value.text)
        return value

    def text(self, reference: str, location: Location) -> str | None:
        """Return a value for prose, or None if the braces are not ours."""
        if self._is_ours(reference):
            with self._problems.collect():
                return self.value(reference, location).text
        return None

    def in_tex(self, tex: str, location: Location) -> str:
        counted = 0

        def exchange(found: re.Match[str]) -> str:
            nonlocal location, counted
            location = location.below(tex.count("\n", counted, found.start()))
            counted = found.start()
            if "." not in found["reference"] or not self._is_ours(found["reference"]):
                return found[0]
            with self._problems.collect():
                return f"{{{self.value(found['reference'], location).tex}}}"
            return "{}"

        return pattern(REFERENCE).sub(exchange, tex) if "{{" in tex else tex

    def _is_ours(self, reference: str) -> bool:
        if reference.replace(".", "").isdecimal():
            return False
        return bool(_OUR_FIELD.search(reference)) or self._examples.knows(reference.split(".")[0])

    def _described(self, fence: Block) -> tuple[str, str, Location]:
        return fence.info, fence.text, Location(self._path, fence.line + 1)
