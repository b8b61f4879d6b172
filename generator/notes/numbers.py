"""Numbers for the figures, theorems and equations that have a label such as `fig-plot`."""

import re
from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from ..errors import Location, Problems
from .page import Label, Part

# By the start of a label, as Quarto spells it.
KINDS = {
    **{"fig": "Figure", "eq": "Equation", "thm": "Theorem", "lem": "Lemma", "prp": "Proposition"},
    **{"cor": "Corollary", "def": "Definition", "exm": "Example", "exr": "Exercise"},
    "alg": "Algorithm",
}
# A label or a BibTeX key. Punctuation counts only inside it, so a sentence may end with one.
KEY = r"[^\W_]++(?>(?:(?:[-_]++|[.:/+])[^\W_]++)*)"


def kind_of(label: str) -> str:
    """Return "Figure" for "fig-plot", and "" for a name that is no label."""
    start, _, rest = label.partition("-")
    return KINDS.get(start, "") if rest else ""


def spelling_of(label: str) -> str:
    """Return how a note gives this label."""
    kind = kind_of(label)
    marked = {"Figure": "![Caption](file)", "Equation": "$$ … $$ "}.get(kind)
    return f"{marked or f'> [!{kind.upper()}] Name '}{{#{label}}}"


def labels_in(text: str) -> frozenset[str]:
    """Return what looks like the labels that a text gives, without reading it as a note."""
    found = re.findall(rf"""(?:#|id: *["']?|\\label\{{|:label: *)({KEY})""", text)
    return frozenset(filter(kind_of, found))


class Numbered(Struct):
    """Its anchor and its preview are set by whoever draws it."""

    kind: str
    number: str
    anchor: str = ""
    preview: Callable[[], tuple[Part, ...]] = tuple

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"


def captioned(numbered: Numbered | None, html: str) -> str:
    """Return a figure's caption with its number in front."""
    if not numbered:
        return html
    return f"<b>{numbered.name}.</b> {html}" if html else f"<b>{numbered.name}</b>"


class Numbers:
    """Counts each kind by itself, in reading order. What a student's copy leaves out counts too."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._counts = Counter[str]()
        self._labeled: dict[str, Numbered] = {}

    def add(self, label: str, at: Location, number: str = "") -> Numbered:
        """Give the next number, unless it has one already, as an equation does."""
        kind = kind_of(label)
        self._counts[kind] += 1
        numbered = Numbered(kind, number or str(self._counts[kind]))
        if not re.fullmatch(KEY, label):
            advice = 'use letters and digits, with "-" or "_" between them'
            self._problems.add(at, f'"{label}" cannot be a label', advice)
        elif self._labeled.setdefault(label, numbered) is not numbered:
            self._problems.add(at, f'the label "{label}" is used twice', "rename one of them")
        return numbered

    def labels(self, *, with_previews: bool) -> dict[str, Label]:
        return {
            label: Label(it.kind, it.number, it.anchor, it.preview() if with_previews else ())
            for label, it in self._labeled.items()
        }
