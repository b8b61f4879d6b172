"""The names of authors and editors, as a citation and a list of works give them."""

import re
from dataclasses import dataclass

from .tex import plain_from_tex

MOST_NAMES = 10
# One part of BibLaTeX's extended format, as in "family=Berg, given=Jan, prefix=van der".
_PART = re.compile(r'(?:^|,)\s*"?([a-z-]+)\s*=((?:\{[^{}]*\}|\\.|[^,"])*)')
_SUFFIXES = {"Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV"}


@dataclass(frozen=True)
class Name:
    family: str  # with a particle such as "van der"
    given: str = ""
    suffix: str = ""

    def inverted(self) -> str:
        return ", ".join(filter(None, [self.family, self.given, self.suffix]))

    def natural(self) -> str:
        return " ".join(filter(None, [self.given, self.family, self.suffix]))


@dataclass(frozen=True)
class Names:
    listed: tuple[Name, ...]
    has_more: bool

    def __bool__(self) -> bool:
        return bool(self.listed)

    def cited(self) -> str:
        if self.has_more or len(self.listed) > 2:
            return f"{self.listed[0].family} et al."
        return " and ".join(name.family for name in self.listed)

    def in_full(self, *, invert_first: bool) -> str:
        names = [name.natural() for name in self.listed]
        if invert_first:
            names[0] = self.listed[0].inverted()
        needs_commas = len(names) + self.has_more > 2 or "," in "".join(names[:1])
        if self.has_more:
            names.append("et al.")
        elif len(names) > 1:
            names[-1] = f"and {names[-1]}"
        return (", " if needs_commas else " ").join(names)


def read_names(tex: str) -> Names:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    typed = split_multiple_persons_names(re.sub(r",? et[ ~]al\.?$", " and others", tex))
    people = [name for name in typed if name.lower() not in ("others", "et al.", "et al")]
    listed = tuple(name for name in map(_name, people[:MOST_NAMES]) if name.family)
    return Names(listed, bool(listed) and len(typed) > min(len(people), MOST_NAMES))


def _name(tex: str) -> Name:
    from bibtexparser.middlewares.names import parse_single_name_into_parts

    extended = dict(_PART.findall(tex))
    if "family" in extended:
        family, given, prefix, suffix = (
            plain_from_tex(extended.get(part, ""))
            for part in ("family", "given", "prefix", "suffix")
        )
        if extended.get("useprefix", "").strip() == "false":
            return Name(family, f"{given} {prefix}".strip(), suffix)
    else:
        parts = parse_single_name_into_parts(tex, strict=False)
        # DBLP writes "Guy L. Steele Jr.", in which BibTeX takes the last word for the family.
        if "," not in tex and len(parts.first) > 1 and " ".join(parts.last) in _SUFFIXES:
            parts.jr, parts.last = parts.last, [parts.first.pop()]
        family, given, prefix, suffix = (
            plain_from_tex(" ".join(words))
            for words in (parts.last, parts.first, parts.von, parts.jr)
        )
    space = "" if prefix.endswith(("’", "-")) else " "
    return Name(f"{prefix}{space}{family}".strip(), given, suffix)
