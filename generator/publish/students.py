"""Who gets a worksheet of a class set, and with which problems."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

from ..data.roster import read_roster
from ..edition import MAX_VARIANT

DEFAULT_SEED = "0"
_FIRST_DRAWN = 100_000_000  # far above the variants that anyone numbers by hand


@dataclass(frozen=True)
class Student:
    label: str  # on their sheets and in the keys; no other student has it
    variant: int
    name: str = ""  # empty if they write it themselves
    id: str = ""
    number: int = 0  # among those of the same name


def enrolled(roster: Path, seed: str, earlier: Mapping[str, int]) -> list[Student]:
    """`earlier` has the numbers of namesakes by variant. They stay, since sheets may be printed."""
    rows = [(row, _variant(seed, row.identity)) for row in read_roster(roster)]
    namesakes = Counter(row.name.casefold() for row, _ in rows)
    taken = {(row.name.casefold(), earlier.get(str(variant))) for row, variant in rows}
    students = []
    for row, variant in rows:
        name, number = row.name.casefold(), earlier.get(str(variant))
        if number is None and namesakes[name] > 1:
            number = next(
                n for n in count(2 if (name, 0) in taken else 1) if (name, n) not in taken
            )
            taken.add((name, number))
        label = f"{row.name} ({number})" if number else row.name
        students.append(Student(label, variant, row.name, row.id, number or 0))
    return students


def numbered(amount: int, seed: str) -> list[Student]:
    return [
        Student(f"Variant {it}", it if seed == DEFAULT_SEED else _variant(seed, f"variant {it}"))
        for it in range(1, amount + 1)
    ]


def _variant(seed: str, identity: str) -> int:
    """Changing this would give every class other problems than those that were handed out."""
    digest = sha256(f"{seed}\n{identity}".encode(errors="replace")).digest()
    return _FIRST_DRAWN + int.from_bytes(digest) % (MAX_VARIANT + 1 - _FIRST_DRAWN)
