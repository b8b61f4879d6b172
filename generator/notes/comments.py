"""Recognizes comments, and mistyped ones whose text would otherwise be published."""

import re

from msgspec import Struct

_NEVER = "(?!)"
# Each opening, with a pattern for its end and with what to do where that is missing.
_KINDS = (
    (r"<!--", "-->", 'end it with "-->"'),
    (r"%%", "%%", 'end it with "%%"'),  # Obsidian's
    (r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}", 'end it with "{% endcomment %}"'),
    (r"\{%-? *#", r"%\}", 'end it with "%}"'),  # also Jekyll's
    (r"\{::comment\}", r"\{:/(?:comment)?\}", 'end it with "{:/comment}"'),  # kramdown's
    (r"\{/\*", r"\*/\}", 'end it with "*/}"'),  # MDX's
    (r"\{# ", r"#\}", 'end it with "#}"'),  # Jinja's, in MkDocs
    (r":::+ *\{?\.?content-hidden", _NEVER, 'write it as "<!-- … -->"'),  # Quarto's
    # Editors turn two hyphens into a dash, and a key is easily missed.
    (
        r"< ?!+ ?[-–—]+|(?:<! |<1?--(?!-*>)|!--)(?=[^<>]{0,300}-->|(?m:$))",
        _NEVER,
        'write it as "<!-- … -->"',
    ),
    (r"\{ ?%-? *(?i:(?:end ?)?com+e?nts?)\b", _NEVER, 'write it as "<!-- … -->"'),
    (r"\[(?://|comment)\]:", _NEVER, 'write it as "<!-- … -->"'),
)
_OPENING = re.compile("|".join(f"({opening})" for opening, _, _ in _KINDS))


class Comment(Struct, frozen=True):
    typed: str  # its opening
    end: str  # a pattern
    advice: str

    @property
    def is_mistyped(self) -> bool:
        return self.end == _NEVER


def comment_at(text: str, at: int = 0) -> Comment | None:
    """Return the comment that opens here, if one does."""
    found = _OPENING.match(text, at)
    if not found or not found.lastindex:
        return None
    return Comment(found[0], *_KINDS[found.lastindex - 1][1:])


def is_remainder(text: str, at: int) -> bool:
    """Tell whether the "%%" here is R's operator, as in "7 %% 2" or "n %% k"."""
    before, after = text[max(0, at - 20) : at], text[at : at + 20]
    follows_operand = re.search(r"(?:\b(?:\d+|[a-z])|\)) ?\Z", before)
    return bool(follows_operand and re.match(r"%% ?(?:\d+|[a-z])(?! ?\w)", after))
