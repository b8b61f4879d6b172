"""Addresses that become links without brackets, by GitHub's rules for extended autolinks."""

import re
from collections.abc import Callable
from html import unescape

from .spans import pattern

_SCHEME = r"(?:https?|ftps?)://"
_EMAIL = r"(?a:[\w+-]++(?>(?:\.[\w+-]++)*)@(?:[\w-]++\.)+[\w-]*[a-z](?![\w@-]))"
# \x02 and \x03 open and close the tokens that stand for code, math and finished markup.
_ADDRESS = (
    rf"(?i)<(?P<angled>{_SCHEME}[^<>\x02]*+)>|<(?:mailto:)?(?P<angled_email>{_EMAIL})>"
    r"""|(?:^|(?<=[\s*_~^(\['"=\x03]))"""
    rf"(?P<opening>{_SCHEME}|www\.)(?=(?P<host>[^\W_][\w.-]{{0,252}}))"
    r"(?P<rest>(?>(?:[^\s<\x02\x03\]]++|\](?![(\[]))*))"  # not past the words of a link
    rf"|(?a:(?<![\w+/@-])(?<![\w+-]\.))(?P<email>{_EMAIL})"  # not from inside a name or a path
)
_PUNCTUATION = "?!.,:;*_~^'\""
_OPENER_OF = {")": "(", "]": "["}
_ENTITY = r"&#?[^\W_]++;"
_LONGEST_ENTITY = 40


def bare_links(text: str, link: Callable[[str, str], str]) -> str:
    """Return the text with `link(address, words)` in the place of each address."""

    def linked(found: re.Match[str]) -> str:
        if email := found["email"] or found["angled_email"]:
            return link(f"mailto:{email}", email)
        # GitHub allows no underscore in the last two names of a host.
        if found["host"] and "_" in "".join(found["host"].rstrip("._").split(".")[-2:]):
            return found[0]
        typed = found["angled"] or found["opening"] + _without_closing_marks(found["rest"])
        words = pattern(_ENTITY).sub(lambda entity: unescape(entity[0]), typed)
        address = f"http://{words}" if words[:4].lower() == "www." else words
        return link(address, words) + ("" if found["angled"] else found[0][len(typed) :])

    return pattern(_ADDRESS).sub(linked, text)


def _without_closing_marks(address: str) -> str:
    """Drop what belongs to the sentence: punctuation, and brackets that opened before it."""
    unpaired = {
        closer: address.count(closer) - address.count(opener)
        for closer, opener in _OPENER_OF.items()
    }
    entity_at_end, end = pattern(_ENTITY + r"\Z"), len(address)
    while True:  # an address starts with a letter or a digit, which ends the loop
        last = address[end - 1]
        if last == ";" and (entity := entity_at_end.search(address, end - _LONGEST_ENTITY, end)):
            end = entity.start()
        elif last in _PUNCTUATION:
            end -= 1
        elif unpaired.get(last, 0) > 0:
            unpaired[last] -= 1
            end -= 1
        else:
            return address[:end]
