"""Addresses that become links without brackets, by GitHub's rules for extended autolinks."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import (
    AutolinkInlineProcessor,
    AutomailInlineProcessor,
    InlineProcessor,
)
from markdown.util import AtomicString

_SCHEME = r"(?:https?|ftps?)://"
_IN_ANGLES = rf"(?i)<({_SCHEME}[^<>]*+)>"
# \x02 and \x03 open and close the tokens that stand for code, math and finished markup.
_START = (
    r"""(?i)(?:^|(?<=[\s*_~^(\['"\x03]))"""
    rf"(?P<opening>{_SCHEME}|www\.)(?=(?P<host>[^\W_][\w.-]{{0,252}}))"
)
_REST = re.compile(r"[^\s<\x02\x03]*+")
_EMAIL = (
    r"(?ai:(?<![\w+/@-])(?<![\w+-]\.)"  # not from the middle of a name or a path
    r"([\w+-]++(?>(?:\.[\w+-]++)*)@(?:[\w-]++\.)+[\w-]*[a-z])(?![\w@-]))"
)
_PUNCTUATION = "?!.,:;*_~^'\""
_OPENER_OF = {")": "(", "]": "["}
_ENTITY_AT_END = re.compile(r"&[^\W_]++;\Z")
_LONGEST_ENTITY = 40


class BareLinks(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # In place of Python-Markdown's own, which would link <file:///home/ada> too.
        md.inlinePatterns.register(AutolinkInlineProcessor(_IN_ANGLES, md), "autolink", 120)
        # After links in brackets, and before tildes and emphasis, whose marks an address may hold.
        md.inlinePatterns.register(_WebAddress(_START, md), "web_address", 85)
        # After web addresses, which may hold an "@".
        md.inlinePatterns.register(_EmailAddress(_EMAIL, md), "email_address", 84)


class _EmailAddress(AutomailInlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)


class _WebAddress(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(  # type: ignore[override]
        self, start: re.Match[str], text: str
    ) -> tuple[Element, int, int] | tuple[None, None, None]:
        # GitHub allows no underscore in the last two names of a host.
        if "_" in "".join(start["host"].rstrip("._").split(".")[-2:]):
            return None, None, None
        rest = _REST.match(text, start.end())
        assert rest
        address = start["opening"] + _without_closing_marks(rest[0])
        has_scheme = start["opening"].endswith("/")
        link = Element("a", href=address if has_scheme else f"http://{address}")
        link.text = AtomicString(address)
        return link, start.start(), start.start() + len(address)


def _without_closing_marks(address: str) -> str:
    """Drop what belongs to the sentence: punctuation, and brackets that opened before it."""
    unpaired = {
        closer: address.count(closer) - address.count(opener)
        for closer, opener in _OPENER_OF.items()
    }
    end = len(address)
    while True:  # an address starts with a letter or a digit, which ends the loop
        last = address[end - 1]
        if last == ";" and (entity := _ENTITY_AT_END.search(address, end - _LONGEST_ENTITY, end)):
            end = entity.start()
        elif last in _PUNCTUATION:
            end -= 1
        elif unpaired.get(last, 0) > 0:
            unpaired[last] -= 1
            end -= 1
        else:
            return address[:end]
