"""Finished MathML: its plain text, and the characters that it shows."""

import re
from collections.abc import Collection, Iterable
from html import unescape
from unicodedata import decomposition

# Browsers draw a lone letter in <mi> with the glyph of its mathematical italic.
_ITALICS = {"h": "ℎ"} | {
    chr(int(decomposition(italic).split()[1], 16)): italic
    for block in (range(0x1D434, 0x1D468), range(0x1D6A4, 0x1D6A6), range(0x1D6E2, 0x1D71C))
    for italic in map(chr, block)
    if decomposition(italic)
}
_RAISED = str.maketrans("0123456789+−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_LOWERED = str.maketrans("0123456789+−", "₀₁₂₃₄₅₆₇₈₉₊₋")
_TEXT = re.compile(">(?:(?<=<mi>)[^<]<|[^<]++)")  # a lone letter in <mi> keeps its "<"
_ACCENTED_LETTER = re.compile('<mover accent="true"><mi>([^<])</mi>')


def drawn(letter: str) -> str:
    """Return the character that is drawn for a lone letter in <mi>."""
    return _ITALICS.get(letter, letter)


def typed_as(glyphs: Collection[str]) -> str:
    """Return the letters that are `drawn` as one of these."""
    return "".join(it for it in (*_ITALICS, *glyphs) if drawn(it) in glyphs)


def as_text(mathml: str) -> str:
    """Return a formula for where only text can stand, as in "x² + a/b"."""
    elements: list[list[str]] = [[]]
    for tag, text in re.findall("<([^>]*)>([^<]*)", mathml):
        if tag[0] == "/":
            children = elements.pop()
            elements[-1].append(_spelled(tag[1:], children))
        elif tag[-1] != "/":
            elements.append([])
        if text:
            elements[-1].append(re.sub("[\u2061-\u2064]", "", unescape(text)))
    return "".join(elements[0])


def _spelled(name: str, children: list[str]) -> str:
    match name, children:
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return "√" + _grouped("".join(children))
        case "msup", [base, above]:
            return base + _script("^", above, _RAISED)
        case "msub", [base, below]:
            return base + _script("_", below, _LOWERED)
        case "msubsup", [base, below, above]:
            return base + _script("_", below, _LOWERED) + _script("^", above, _RAISED)
    return "".join(children)


def _script(sign: str, text: str, small: dict[int, int]) -> str:
    if all(ord(each) in small or each in "′″∗*" for each in text):
        return text.translate(small)
    return sign + _grouped(text)


def _grouped(text: str) -> str:
    return text if len(text) < 2 or text.isdecimal() else f"({text})"


def characters(mathml: Iterable[str]) -> frozenset[str]:
    """Return the characters that a font needs to draw this MathML."""
    markup = "".join(mathml)
    texts = set(_TEXT.findall(">" + markup))  # they repeat a great deal
    letters = {drawn(each[1]) for each in texts if each[-1] == "<"}
    rest = unescape("".join(each[1:] for each in texts if each[-1] != "<"))
    radical = "√" if "<msqrt" in markup or "<mroot" in markup else ""
    # Chromium measures a letter by its upright glyph, and an accent needs the true height.
    upright = _ACCENTED_LETTER.findall(markup)
    return frozenset(letters).union(rest, radical, upright)
