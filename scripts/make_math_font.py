"""Make templates/fonts/stepnotes-math.otf from Latin Modern Math.

Usage: python scripts/make_math_font.py [latinmodern-math.otf]
The default source is where Debian's fonts-lmodern puts it.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

DEBIAN = "/usr/share/texmf/fonts/opentype/public/lm-math/latinmodern-math.otf"
TARGET = Path(__file__).parents[1] / "templates/fonts/stepnotes-math.otf"
FAMILY, POSTSCRIPT = "Stepnotes Math", "StepnotesMath-Regular"
CREDIT = (
    "Modified from Latin Modern Math 1.959, copyright 2012-2014 B. Jackowski, P. Strzelczyk and "
    "P. Pianowski, on behalf of TeX users groups."
)
LICENSE = "GUST Font License: http://tug.org/fonts/licenses/GUST-FONT-LICENSE.txt"
PRIMES = (*range(0x2032, 0x2038), 0x2057)


def lower_primes(font: TTFont) -> None:
    """MathML raises a prime as a superscript, so it needs the glyph that is not raised already."""
    glyphs = {code: font.getBestCmap()[code] + ".st" for code in PRIMES}
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap.update(glyphs)


def center(font: TTFont, names: list[str], width: int) -> int:
    """Give glyphs a new width, center them in it together, and return how far they moved."""
    glyphs, strings = font.getGlyphSet(), font["CFF "].cff[0].CharStrings
    ink = BoundsPen(glyphs)
    for name in names:
        glyphs[name].draw(ink)
    shift = round((width - ink.bounds[0] - ink.bounds[2]) / 2)
    for name in names:
        old = strings[name]
        pen = T2CharStringPen(width - old.private.nominalWidthX, None)
        glyphs[name].draw(TransformPen(pen, (1, 0, 0, 1, shift, 0)))
        strings[name] = pen.getCharString(old.private, old.globalSubrs)
        font["hmtx"][name] = (width, font["hmtx"][name][1] + shift)
    return shift


def widen_vector_arrow(font: TTFont) -> None:
    """Chromium centers an accent by its width, and a combining arrow has none."""
    name = "uni20D7"
    shift = center(font, [name], 500)
    font["GDEF"].table.GlyphClassDef.classDefs[name] = 1  # a shaper takes the width from a mark
    accents = font["MATH"].table.MathGlyphInfo.MathTopAccentAttachment
    accents.TopAccentAttachment[accents.TopAccentCoverage.glyphs.index(name)].Value += shift


def narrow_parentheses(font: TTFont) -> None:
    """Chromium makes a stretchy parenthesis of any size as wide as the largest."""
    variants, width = font["MATH"].table.MathVariants, 600
    for name in ("parenleft", "parenright"):
        sizes = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(name)]
        center(font, [part.glyph for part in sizes.GlyphAssembly.PartRecords], width)
        for size in sizes.MathGlyphVariantRecord:
            if font["hmtx"][size.VariantGlyph][0] > width:
                center(font, [size.VariantGlyph], width)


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
    options = subset.Options(layout_features=[], hinting=False, desubroutinize=True, name_IDs=["*"])
    options.drop_tables += ["FFTM", "GPOS", "GSUB"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)


def main(source: str = DEBIAN) -> None:
    font = TTFont(source, recalcTimestamp=False)
    lower_primes(font)
    widen_vector_arrow(font)
    narrow_parentheses(font)
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 50
    rename(font)
    slim(font)
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
