"""The examples of one page, which can name each other and the files in `examples/`.

Everything that needs NumPy is imported on first use, so that a page without examples stays quick.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import TYPE_CHECKING
from unicodedata import normalize

from ..edition import Edition
from ..errors import AuthorError, Location, suggest
from ..files import find_file, read_text
from . import NAME
from .value import Value

if TYPE_CHECKING:
    from .solved import Example
    from .spec import Layer

__all__ = ["Block", "PageExamples", "Value", "example_file"]

FOLDER = "examples"

_MAX_FILE_MB = 5
_MAX_CHAIN = 50
_SUFFIXES = (".yml", ".yaml")
_ID = re.compile(
    rf"""(?:^["']?|\A\{{.*?\b)id["']? *: *["']?({NAME})["']? *(?:$|#|[,}}])""", re.MULTILINE
)
_KIND_OF_KEY = {
    "linkage": "hierarchy",
    "max_k": "choose-k",
    "variants": "exercise",
    "dimensions": "exercise",
}


@dataclass(frozen=True)
class Block:
    kind: str  # of the fence, or "" for a file, whose keys say what it is
    text: str
    location: Location  # the first line inside the fence


class PageExamples:
    """Solves each example once, when it is first drawn or referred to."""

    def __init__(self, note: Path, blocks: Sequence[Block], root: Path, edition: Edition) -> None:
        self._note, self._root, self._edition = note, root, edition
        self._inputs: set[Path] = set()
        self._solved: dict[Block, Example | AuthorError] = {}
        # Found in the text, so that references to a broken example report only its own fault.
        self._named: dict[str, Block] = {}
        for block in blocks:
            if match := _ID.search(dedent(block.text)):
                self._named.setdefault(match[1], block)

    @property
    def inputs(self) -> frozenset[Path]:
        """The files that have been read so far."""
        return frozenset(self._inputs)

    @property
    def names(self) -> list[str]:
        return [*(normalize("NFC", name) for name in self._named), *self._files]

    def example(self, block: Block) -> "Example":
        if block not in self._solved:
            try:
                self._solved[block] = self._solve(block)
            except AuthorError as error:
                self._solved[block] = error
        if isinstance(solved := self._solved[block], AuthorError):
            raise solved
        return solved

    def value(self, reference: str, location: Location) -> Value:
        """Return the value of a reference such as "objects.round1.centers"."""
        from .fields import look_up

        return look_up(self.referred_to(reference, location), reference, location)

    def referred_to(self, reference: str, location: Location) -> "Example":
        return self.example(self._block(reference.partition(".")[0], location))

    @cached_property
    def _folder(self) -> Path:
        is_lone_file = self._note.suffix in _SUFFIXES and self._note.parent == self._root
        return self._root if is_lone_file else self._root / FOLDER

    @cached_property
    def _files(self) -> dict[str, Path]:
        paths = sorted(path for path in self._folder.glob("*") if path.suffix in _SUFFIXES)
        return {normalize("NFC", path.stem): path for path in paths}

    def _find(self, name: str, location: Location) -> Path:
        path = find_file(name, location, self._root)
        self._inputs.add(path)
        return path

    def _block(self, name: str, location: Location, asker: Block | None = None) -> Block:
        """Return the example with this id on the page, or else the file of this name."""
        on_page = self._named if location.path == self._note else {}
        if name in on_page and (on_page[name] != asker or name not in self._files):
            return on_page[name]
        stem = re.sub(rf"^{FOLDER}/|\.ya?ml$", "", normalize("NFC", name))
        path = self._files.get(stem, self._folder / f"{stem}.yml")
        if not os.path.lexists(path) or ("/" not in stem and stem not in self._files):
            otherwise = f'give an example on this page "id: {name}", or add {FOLDER}/{stem}.yml'
            advice = suggest(name, [*on_page, *self._files], otherwise)
            raise location.error(f'there is no example "{name}"', advice)
        path = self._find(os.path.relpath(path, location.path.parent), location)
        return Block("", read_text(path, _MAX_FILE_MB), Location(path))

    def _solve(self, block: Block) -> "Example":
        from .solve import solve

        kind, layer = self._layer(block, ())
        if "id" in layer:
            self._check_id(layer["id"].value, layer["id"].location, block)

        def override(base: "Layer", new: "Layer") -> "Layer":
            return self._override(base, new, block)

        return solve(kind, layer, block.location, self._edition, self._find, override)

    def _check_id(self, name: str, location: Location, block: Block) -> None:
        if not re.fullmatch(NAME, name):
            raise location.error(f'"{name}" cannot be an id', 'use letters, digits, "-" and "_"')
        if block.kind and (first := self._named.get(name, block)) != block:
            raise location.error(
                f'the example at line {first.location.line} has the id "{name}" too', "rename one"
            )

    def _layer(self, block: Block, askers: tuple[Block, ...]) -> tuple[str, "Layer"]:
        """Return a block's kind and its settings, with all that it inherits."""
        from ..typed_yaml import parse
        from .inherit import inherited
        from .inline import with_brackets
        from .spec import KEYS, read_layer

        mapping = parse(with_brackets(block.text, block.location), block.location)
        kind = block.kind or next((_KIND_OF_KEY[key] for key in mapping if key in _KIND_OF_KEY), "")
        own = read_layer(mapping, KEYS[kind or "kmeans"])
        if (source := own.pop("from", None)) is None:
            return kind or "kmeans", own
        parent = self._block(source.value, source.location, block)
        if parent in (*askers, block):
            raise source.location.error(
                f'"from: {source.value}" leads back to this example', "give one of them the points"
            )
        if len(askers) == _MAX_CHAIN:
            raise source.location.error(
                f'"from" is past the limit of {_MAX_CHAIN} steps', "name the first example"
            )
        parent_kind, base = self._layer(parent, (*askers, block))
        kind = kind or (parent_kind if set(own) <= set(KEYS[parent_kind]) else "kmeans")
        return kind, inherited(base, own, KEYS[kind], is_file=not parent.kind)

    def _override(self, base: "Layer", new: "Layer", asker: Block) -> "Layer":
        """Apply an entry of `compare` or `choices`."""
        from .inherit import overridden
        from .spec import KEYS, MODES

        own = dict(new)
        if source := own.pop("from", None):
            _, other = self._layer(self._block(source.value, source.location, asker), (asker,))
            keys = set(KEYS["kmeans"]) - {"id", "hidden", *MODES}
            base = overridden(base, {key: other[key] for key in other if key in keys})
        return overridden(base, own)


def example_file(path: Path) -> "Example":
    """Solve a YAML file. Its content folder is the one that holds `examples/`, or else its own."""
    folders = (folder for folder in path.absolute().parents if folder.name == FOLDER)
    root = next((folder.parent for folder in folders), path.parent)
    root = root if path.is_absolute() else Path(os.path.relpath(root))
    block = Block("", read_text(path, _MAX_FILE_MB), Location(path))
    return PageExamples(path, [], root, Edition()).example(block)
