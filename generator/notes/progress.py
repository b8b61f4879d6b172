"""Short names for questions and figures, under which a browser keeps the reader's progress."""

import os
from collections import Counter
from pathlib import Path
from unicodedata import normalize


class ProgressKeys:
    """Makes a key from the note's name and the block's content, so moving a block keeps it."""

    def __init__(self, path: Path, root: Path) -> None:
        self._path, self._root = path, root
        self._seen: Counter[str] = Counter()

    def make(self, initial: str, content: str) -> str:
        from hashlib import sha256

        self._seen[content] += 1
        note = normalize("NFC", Path(os.path.relpath(self._path, self._root)).as_posix())
        return (
            initial + sha256(f"{note}\n{self._seen[content]}\n{content}".encode()).hexdigest()[:9]
        )
