"""The macros of one page, and their expansion.

math-core can expand macros too, but takes no optional arguments and has no bound on their size.
"""

import re
from collections.abc import Mapping

from msgspec import Struct

from ..errors import Location, Problems
from .tokens import MARK, Reader, Token, is_word, plain, tokenize

LONGEST_FORMULA = 20_000
_MOST_PER_PAGE = 2_000_000

# Commands that math-core lacks, in terms of those that it has.
_ALIASES = {
    name: body
    for names, body in {
        r"\cr \newline": r"\\",
        r"\dotsc \dotso \mathellipsis": r"\ldots",
        r"\dotsb \dotsm \dotsi": r"\cdots",
        r"\mbox \hbox \textnormal \textup \textmd": r"\text",
        r"\mathbbm \mathds": r"\mathbb",
        r"\pmb": r"\boldsymbol",
        r"\nonumber": r"\notag",
        r"\hspace*": r"\hspace",
        r"\enskip": r"\enspace",
        r"\centerdot": r"\cdot",
        r"\smallsetminus": r"\setminus",
        r"\thicksim": r"\sim",
        r"\thickapprox": r"\approx",
        r"\substack": r"\begin{subarray}{c}#1\end{subarray}",
        r"\cancelto": r"\cancel{#2}^{#1}",
        r"\mathnormal \ensuremath \mathclap": "{#1}",
        r"\allowbreak \nobreak \displaybreak \hfill \xspace": "",
        r"\tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \Huge": "",
    }.items()
    for name in names.split()
}
_DEFINERS = {r"\def", r"\gdef", r"\let"} | {
    f"\\{name}{star}"
    for name in ("newcommand", "renewcommand", "providecommand", "DeclareMathOperator")
    for star in ("", "*")
}


class _Macro(Struct, frozen=True):
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None  # of the first argument, which is then optional


def _parameter(token: Token) -> int:
    """Return 2 for `#2`, and 0 for a token of any other kind."""
    return int(token.text[1:] or 0) if token.text[0] == "#" else 0


class Macros:
    """The settings' macros, and those that the page's formulas have defined so far."""

    def __init__(self, settings: Mapping[str, str], at: Location, problems: Problems) -> None:
        self._unread = dict(_ALIASES)
        self._read: dict[str, _Macro] = {}
        self._written = 0
        for key, body in settings.items():
            name = "\\" + key.lstrip("\\")
            if not (is_word(name) and name.isascii()):
                advice = r"use letters only, as in norm: '\lVert #1 \rVert'"
                problems.add(at, f'"{key}" cannot be the name of a macro', advice)
            self._unread[name] = body.strip()
        self.commands = {*self._unread, *_DEFINERS}

    @property
    def exhausted(self) -> bool:
        """Have macros written so much that the rest of the page is not worth reading?"""
        return self._written > _MOST_PER_PAGE

    def expand(self, tokens: list[Token]) -> list[Token]:
        """Return the tokens with every definition taken out and every macro written out."""
        if self.commands.isdisjoint([token.text for token in tokens]):
            return tokens
        reader, expanded, before = Reader(tokens), [], self._written
        while reader.stack:
            token = reader.stack.pop()
            if token.text in _DEFINERS:
                self._define(token, reader)
            elif token.text in self.commands:
                reader.push(self._call(token, reader, before + LONGEST_FORMULA))
            else:
                expanded.append(token.written(token.text.lstrip(MARK)))
        return expanded

    def _macro(self, name: Token) -> _Macro:
        if name.text not in self._read:
            body = tokenize(self._unread[name.text], name.at)
            self._read[name.text] = _Macro(body, max(map(_parameter, body), default=0))
        return self._read[name.text]

    def _call(self, call: Token, reader: Reader, limit: int) -> list[Token]:
        macro, arguments = self._macro(call), []
        if macro.default is not None:
            given = reader.optional()
            arguments.append(macro.default if given is None else given)
        arguments += [reader.argument(call) for _ in range(macro.arguments - len(arguments))]
        author = call.macro or ("" if call.text in _ALIASES else call.text)
        written = []
        for token in macro.body:
            number = _parameter(token)
            is_argument = 0 < number <= len(arguments)
            piece = arguments[number - 1] if is_argument else [Token(token.text, call.at, author)]
            self._written += sum(len(part.text) for part in piece) or 1
            if self._written > limit:
                raise call.at.error(
                    f"{author or call.text} grows past the limit of {LONGEST_FORMULA:,} characters",
                    "check that no macro uses itself",
                )
            if self.exhausted:
                what = f"macros write past the limit of {_MOST_PER_PAGE:,} characters for a note"
                raise call.at.error(what, "split the note")
            written += piece
        return written

    def _define(self, definer: Token, reader: Reader) -> None:
        kind = definer.text
        misspelled = definer.error(
            f"cannot read this {kind}", r"write it like \newcommand{\norm}[1]{\lVert #1 \rVert}"
        )
        name = plain(reader.argument(definer))
        if not re.fullmatch(r"\\([a-zA-Z]+|[^\\])", name):
            raise misspelled
        if kind == r"\let":
            meaning = reader.argument(definer)
            if plain(meaning) == "=":
                meaning = reader.argument(definer)
            old = definer.written(plain(meaning))
            # The mark keeps a command of math-core from being read as a later macro.
            known = old.text in self._read or old.text in self._unread
            macro = self._macro(old) if known else _Macro([old.written(MARK + old.text)])
        elif kind.startswith(r"\DeclareMathOperator"):
            operator = kind.replace("DeclareMathOperator", "operatorname")
            opening, closing = tokenize(operator + "{", definer.at), definer.written("}")
            macro = _Macro([*opening, *reader.argument(definer), closing])
        elif kind.endswith("def"):
            count = 0
            while reader.peek() == f"#{count + 1}":
                count = _parameter(reader.stack.pop())
            if reader.peek() != "{":
                raise misspelled
            macro = _Macro(reader.argument(definer), count)
        else:
            digit, default = plain(reader.optional() or []) or "0", reader.optional()
            if not re.fullmatch("[0-9]", digit):
                raise misspelled
            macro = _Macro(reader.argument(definer), int(digit), default)
        if not (kind.startswith(r"\provide") and name in self.commands):
            self._read[name] = macro
            self.commands.add(name)
