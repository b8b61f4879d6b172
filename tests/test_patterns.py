"""Before Python 3.11.5, a possessive repeat of a group can match too much. Debian 12 has 3.11.2."""

import re

# A group, or a constant that may hold one, followed by "*+", "++", "?+" or "{2,}+".
POSSESSIVE_GROUP = re.compile(r"(?<!\\)(?:\)|\{_?[A-Z_]+\})(?:[*+?]|\{+\d*,?\d*\}+)\+")


def test_groups_are_atomic_rather_than_possessive(pytestconfig):
    found = [
        f"{path}:{number}"
        for path in (pytestconfig.rootpath / "generator").rglob("*.py")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if POSSESSIVE_GROUP.search(line)
    ]
    assert found == [], "write (?>(?:ab)*) for (?:ab)*+"
