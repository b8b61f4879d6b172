"""Make templates/fonts/stepnotes-math.otf and generator/latex/slants.py from Latin Modern Math.

Usage: python scripts/make_math_font.py [latinmodern-math.otf]
The default source is where Debian's fonts-lmodern puts it.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from stepnotes.latex.glyphs import ACCENTS, BRACKET_SIZES, BRACKETS, FEATURES

DEBIAN = "/usr/share/texmf/fonts/opentype/public/lm-math/latinmodern-math.otf"
TARGET = Path(__file__).parents[1] / "templates/fonts/stepnotes-math.otf"
SLANTS = Path(__file__).parents[1] / "generator/latex/slants.py"
FAMILY, POSTSCRIPT = "Stepnotes Math", "StepnotesMath-Regular"
CREDIT = (
    "Modified from Latin Modern Math 1.959, copyright 2012-2014 B. Jackowski, P. Strzelczyk and "
    "P. Pianowski, on behalf of TeX users groups."
)
LICENSE = "GUST Font License: http://tug.org/fonts/licenses/GUST-FONT-LICENSE.txt"
PRIMES = (*range(0x2032, 0x2038), 0x2057)
# The Latin and Greek letters that lean: italic, bold italic and script.
SLANTED = (
    *range(0x1D434, 0x1D504),
    *range(0x1D6A4, 0x1D6A6),
    *range(0x1D6E2, 0x1D756),
    *map(ord, "ℎℓℬℰℱℋℐℒℳℛ"),
)
# In thousandths of an em: how far accents come down, and their least gap above a letter.
ACCENT_DROP, ACCENT_GAP = 470, 100


def lower_primes(font: TTFont) -> None:
    """MathML raises a prime as a superscript, so it needs the glyph that is not raised already."""
    glyphs = {code: font.getBestCmap()[code] + ".st" for code in PRIMES}
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap.update(glyphs)


def ink(font: TTFont, names: list[str]) -> tuple[int, int, int, int]:
    """Return the left, bottom, right and top of some glyphs together."""
    glyphs = font.getGlyphSet()
    pen = BoundsPen(glyphs)
    for name in names:
        glyphs[name].draw(pen)
    left, bottom, right, top = map(round, pen.bounds)
    return left, bottom, right, top


def moved(
    font: TTFont, name: str, width: int, right: int = 0, up: int = 0, scale: float = 1
) -> T2CharStringPen:
    """Return a pen that has drawn a glyph in another place, and with another width."""
    pen = T2CharStringPen(width - font["CFF "].cff[0].Private.nominalWidthX, None)
    font.getGlyphSet()[name].draw(TransformPen(pen, (scale, 0, 0, 1, right, up)))
    return pen


def store(font: TTFont, name: str, width: int, pen: T2CharStringPen) -> None:
    outlines = font["CFF "].cff[0]
    outlines.CharStrings[name] = pen.getCharString(outlines.Private, outlines.GlobalSubrs)
    font["hmtx"][name] = (width, ink(font, [name])[0])


def narrow(font: TTFont, names: list[str], width: int) -> None:
    """Give glyphs a smaller width together, by taking a like share of the space on each side."""
    left, _, right, _ = ink(font, names)
    old = font["hmtx"][names[0]][0]
    if old > width:
        shift = round((width - old) * left / (old - right + left))
        for name in names:
            store(font, name, width, moved(font, name, width, shift))


def construction(font: TTFont, sign: str) -> Any:
    """Return the sizes of a bracket, and the parts from which larger ones are made."""
    variants = font["MATH"].table.MathVariants
    name = font.getBestCmap()[ord(sign)]
    return variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(name)]


def narrow_brackets(font: TTFont) -> None:
    """Chromium makes a stretchy bracket of any size as wide as the largest."""
    for signs, width in {"()": 600, "[]": 450, "{}": 680, "⌊⌋⌈⌉": 500}.items():
        for sizes in (construction(font, sign) for sign in signs):
            narrow(font, [part.glyph for part in sizes.GlyphAssembly.PartRecords], width)
            for size in sizes.MathGlyphVariantRecord:
                narrow(font, [size.VariantGlyph], width)


def sized_brackets(font: TTFont, height: float) -> dict[str, str]:
    """Return the glyph of each bracket that is nearest to a height in ems."""
    return {
        font.getBestCmap()[ord(sign)]: min(
            construction(font, sign).MathGlyphVariantRecord,
            key=lambda size: abs(size.AdvanceMeasurement - 1000 * height),
        ).VariantGlyph
        for sign in BRACKETS
    }


def low_accents(font: TTFont, spare: Iterator[str]) -> dict[str, str]:
    """Draw each accent just above the baseline, and return the glyph that has that form.

    WebKit stands an accent's baseline on the letter, and the others its lowest ink. A speck on the
    baseline, too small to paint, makes those the same.
    """
    forms = {font.getBestCmap()[ord(accent)]: next(spare) for accent in ACCENTS}
    for name, form in forms.items():
        left, bottom, right, _ = ink(font, [name])
        width = right - left
        pen = moved(font, name, width, -left, max(-ACCENT_DROP, ACCENT_GAP - bottom))
        pen.moveTo((width // 2, 0))
        pen.lineTo((width // 2 + 1, 0))
        pen.lineTo((width // 2, 1))
        pen.closePath()
        store(font, form, width, pen)
    return forms


def add_forms(font: TTFont, spare: Iterator[str]) -> None:
    """Replace the font's features by those that select an accent's or a bracket's other forms."""
    forms = {name: sized_brackets(font, height) for name, height in BRACKET_SIZES.items()}
    forms["accent"] = low_accents(font, spare)
    source = "languagesystem DFLT dflt;"
    for name, tag in FEATURES.items():
        rules = "".join(f"sub \\{usual} by \\{other};" for usual, other in forms[name].items())
        source += f"feature {tag} {{ {rules} }} {tag};"
    addOpenTypeFeaturesFromString(font, source, tables=["GSUB"])
    # A shaper takes the width from a glyph that it holds for a mark.
    font["GDEF"].table.GlyphClassDef.classDefs.update(dict.fromkeys(forms["accent"].values(), 1))


def stretch_accents(font: TTFont, spare: Iterator[str]) -> None:
    """Let a hat, a tilde and a check span four capitals."""
    variants, names = font["MATH"].table.MathVariants, font.getBestCmap()
    wide = dict(
        zip(variants.HorizGlyphCoverage.glyphs, variants.HorizGlyphConstruction, strict=True)
    )
    for accent in "\u0302\u0303\u030c":
        sizes = wide[names[ord(accent)]].MathGlyphVariantRecord
        widest = sizes[-1]
        for scale in (1.2, 1.45, 1.7):
            size = copy(widest)
            size.VariantGlyph = next(spare)
            size.AdvanceMeasurement = width = round(scale * widest.AdvanceMeasurement)
            pen = moved(font, widest.VariantGlyph, width, scale=scale)
            store(font, size.VariantGlyph, width, pen)
            sizes.append(size)
    # Browsers stretch "ˆ", "~" and "ˇ", but the wide glyphs belong to the combining characters.
    for spacing, combining in ("ˆ\u0302", "~\u0303", "ˇ\u030c"):
        wide[names[ord(spacing)]] = wide[names[ord(combining)]]
    variants.HorizGlyphCoverage.glyphs = sorted(wide, key=font.getGlyphID)
    variants.HorizGlyphConstruction = [wide[name] for name in variants.HorizGlyphCoverage.glyphs]


def widen_slanted_letters(font: TTFont) -> tuple[dict[str, int], dict[str, int]]:
    """Add its italic correction to each letter's width, as TeX does and most browsers do not.

    Return the corrections, and how far right of each letter's middle its accent belongs.
    """
    info, names = font["MATH"].table.MathGlyphInfo, font.getBestCmap()
    italics, accents = info.MathItalicsCorrectionInfo, info.MathTopAccentAttachment
    corrections = dict(zip(italics.Coverage.glyphs, italics.ItalicsCorrection, strict=True))
    tops = dict(zip(accents.TopAccentCoverage.glyphs, accents.TopAccentAttachment, strict=True))
    overhangs, shifts = {}, {}
    for letter, name in ((chr(code), names[code]) for code in SLANTED if code in names):
        width = font["hmtx"][name][0]
        if name in corrections:
            overhangs[letter], corrections[name].Value = corrections[name].Value, 0
            width += overhangs[letter]
            store(font, name, width, moved(font, name, width))
        if name in tops:
            shifts[letter], tops[name].Value = tops[name].Value - width // 2, width // 2
    return overhangs, shifts


def table(name: str, lengths: dict[str, int], least: int) -> str:
    """Return Python for the lengths that are large enough to see, in steps of 0.04 em."""
    letters: dict[float, str] = defaultdict(str)
    for letter, length in lengths.items():
        if abs(length) >= least:
            letters[round(length / 40) * 40 / 1000] += letter
    rows = "".join(f'        {length}: "{letters[length]}",\n' for length in sorted(letters))
    return (
        f"{name} = {{\n    letter: length\n    for length, letters in {{\n{rows}    }}.items()\n"
        "    for letter in letters\n}\n"
    )


def write_slants(overhangs: dict[str, int], shifts: dict[str, int]) -> None:
    SLANTS.write_text(
        '"""Measures of slanted letters, in ems. scripts/make_math_font.py writes this file."""\n\n'
        "# How much of a letter's width is there only for its top.\n"
        + table("OVERHANGS", overhangs, least=75)
        + "# How far right of a letter's middle its accent belongs.\n"
        + table("ACCENT_SHIFTS", shifts, least=30),
        encoding="utf-8",
    )


def rename(font: TTFont) -> None:
    font["name"].names = []
    names = {0: CREDIT, 1: FAMILY, 2: "Regular", 4: FAMILY, 6: POSTSCRIPT, 13: LICENSE}
    for number, text in names.items():
        font["name"].setName(text, number, platformID=3, platEncID=1, langID=0x409)
    outlines = font["CFF "].cff
    outlines.fontNames = [POSTSCRIPT]
    outlines[0].FullName, outlines[0].FamilyName, outlines[0].Notice = FAMILY, FAMILY, CREDIT


def slim(font: TTFont) -> None:
    """Drop hints and script-size alternates. Outlines without subroutines compress better."""
    options = subset.Options(hinting=False, desubroutinize=True, name_IDs=["*"])
    options.layout_features = list(FEATURES.values())
    options.drop_tables += ["FFTM", "GPOS"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)


def main(source: str = DEBIAN) -> None:
    font = TTFont(source, recalcTimestamp=False)
    lower_primes(font)
    narrow_brackets(font)
    # New glyphs overwrite the smallest script letters, which are not kept.
    spare = (name for name in font.getGlyphOrder() if name.endswith(".sts"))
    add_forms(font, spare)
    stretch_accents(font, spare)
    write_slants(*widen_slanted_letters(font))
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 50
    rename(font)
    slim(font)
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
