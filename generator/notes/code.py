"""Listings, highlighted with Pygments' short class names."""

from functools import cache
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Some lexers take quadratic time on what is not their language.
LONGEST_HIGHLIGHTED = 20_000
_UNCOLORED = {"w", "n", "p", "err"}


def is_language(name: str) -> bool:
    return _lexer(name) is not None


def listing(code: str, language: str) -> str:
    lexer = _lexer(language) if language and len(code) <= LONGEST_HIGHLIGHTED else None
    if lexer is None:
        html = escape(code, quote=False)
    else:
        runs = groupby(lexer.get_tokens_unprocessed(code), lambda token: _class(token[1]))
        texts = ((name, escape("".join([each[2] for each in run]), False)) for name, run in runs)
        html = "".join(
            f'<span class="{name}">{text}</span>' if name else text for name, text in texts
        )
    return f'<pre class="code" tabindex="0"><code>{html}</code></pre>'


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Asking for an unknown name would search the installed packages, whose set varies.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language) if known else None


@cache
def _class(kind: Any) -> str:
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES:
        kind = kind.parent
    return "" if STANDARD_TYPES[kind] in _UNCOLORED else STANDARD_TYPES[kind]
