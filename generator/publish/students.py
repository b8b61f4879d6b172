"""Who gets a worksheet of a class set, and with which problems."""

from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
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


def enrolled(roster: Path, seed: str) -> list[Student]:
    rows = read_roster(roster)
    namesakes, so_far = Counter(row.name.casefold() for row in rows), Counter[str]()
    students = []
    for row in rows:
        name = row.name.casefold()
        so_far[name] += 1
        label = f"{row.name} ({so_far[name]})" if namesakes[name] > 1 else row.name
        students.append(Student(label, _variant(seed, row.identity), row.name, row.id))
    return students


def numbered(count: int, seed: str) -> list[Student]:
    return [
        Student(f"Variant {it}", it if seed == DEFAULT_SEED else _variant(seed, f"variant {it}"))
        for it in range(1, count + 1)
    ]


def _variant(seed: str, identity: str) -> int:
    """Changing this would give every class other problems than those that were handed out."""
    digest = sha256(f"{seed}\n{identity}".encode(errors="replace")).digest()
    return _FIRST_DRAWN + int.from_bytes(digest) % (MAX_VARIANT + 1 - _FIRST_DRAWN)
