"""Sets a formula's MathML in a line of text. Sizes are in ems of the math font."""

import re
from dataclasses import replace
from itertools import zip_longest

from ..latex.mathml import drawn
from .box import Box, element, rectangle, row, short, stack
from .letters import MATH, Pen, written
from .theme import Styled

_SIZE = 1.1  # of the text around it, whose small letters are higher
_SCRIPT = 0.7
_AXIS = 0.25  # the height of a minus sign, and of a fraction's bar
_RULE = 0.045
_BRACKETS = set("()[]{}|‖⟨⟩⌊⌋⌈⌉")
# The room before and after an operator that does not state its own.
_SPACES = {
    **dict.fromkeys("=≠<>≤≥≈∼≃≅≡∝∈∉⊂⊆⊃⊇←→↔⇐⇒⇔↦⟶⟹⟺≪≫∣≔:", (0.278, 0.278)),
    **dict.fromkeys("+−±∓×⋅·∗÷∘∪∩∧∨⊕⊗∖", (0.222, 0.222)),
    **dict.fromkeys("∑∏∫⋃⋂", (0.167, 0.167)),
    **dict.fromkeys(",;", (0, 0.167)),
}
# An accent that joins the letter before it has no width, so its free-standing form is drawn.
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0307\u0308\u030c\u20d7", "`´ˆ˜˙¨ˇ→", strict=True))
_BARS = set("¯‾_\u0304\u0305\u0332")


def formula(math: Styled, text: Pen) -> Box:
    return _set(math, Pen(MATH, text.size * _SIZE, text.color), is_script=False)


def _set(item: Styled, pen: Pen, is_script: bool) -> Box:
    small = replace(pen, size=pen.size * (0.8 if is_script else _SCRIPT))

    def whole(part: Styled) -> Box:
        return _set(part, pen, is_script)

    def script(part: Styled) -> Box:
        return _set(part, small, is_script=True)

    match item.tag, item.children:
        case "mi", _ if len(item.text) == 1 and item.attributes.get("mathvariant") != "normal":
            return written(drawn(item.text), pen)
        case (("mi" | "mn" | "mtext" | "ms"), _):
            return written(item.text, pen)
        case "mo", _:
            return _spaced(written(item.text, pen), item, pen, is_script)
        case "mspace", _:
            return Box(width=_length(item, "width", pen, 0))
        case "msub", [base, low]:
            return _with_scripts(whole(base), script(low), Box(), pen)
        case "msup", [base, high]:
            return _with_scripts(whole(base), Box(), script(high), pen)
        case (("msubsup" | "munderover"), [base, low, high]):
            return _with_scripts(whole(base), script(low), script(high), pen)
        case "mover", [base, mark]:
            return _with_mark(whole(base), mark, script(mark), pen, is_over=True)
        case "munder", [base, mark]:
            return _with_mark(whole(base), mark, script(mark), pen, is_over=False)
        case "mfrac", [top, bottom]:
            has_bar = _length(item, "linethickness", pen, 1) > 0
            return _fraction(script(top), script(bottom), has_bar, pen)
        case "msqrt", _:
            return _root(_row(item, pen, is_script), pen)
        case "mroot", [base, degree]:
            return row(
                [script(degree).scaled(0.8).lowered(-0.4 * pen.size), _root(whole(base), pen)]
            )
        case "mtable", lines:
            return _table([list(map(whole, line.children)) for line in lines], pen)
        case "mphantom", _:
            return replace(_row(item, pen, is_script), svg="")
        case "semantics", [shown, *_]:
            return whole(shown)
    return _row(item, pen, is_script)


def _length(item: Styled, name: str, pen: Pen, otherwise: float) -> float:
    found = item.style.measured(item.attributes.get(name, ""), pen.size)
    return found[0] if found else otherwise * pen.size


def _spaced(sign: Box, item: Styled, pen: Pen, is_script: bool) -> Box:
    usual = (0, 0) if is_script else _SPACES.get(item.text, (0, 0))
    before, after = _length(item, "lspace", pen, usual[0]), _length(item, "rspace", pen, usual[1])
    return replace(sign, svg=sign.at(before, 0), width=before + sign.width + after)


def _row(item: Styled, pen: Pen, is_script: bool) -> Box:
    """Return an element's children side by side, with brackets as tall as what they hold."""
    boxes = [_set(child, pen, is_script) for child in item.children]
    axis = _AXIS * pen.size
    reach = max((max(box.above - axis, box.below + axis) for box in boxes), default=0)
    for at, (child, box) in enumerate(zip(item.children, boxes, strict=True)):
        stretches = child.tag == "mo" and child.attributes.get("stretchy") != "false"
        if stretches and child.text in _BRACKETS and 2 * reach > 1.15 * box.height > 0:
            taller = f"matrix(1 0 0 {short(2 * reach / box.height)} 0 {short(-axis)})"
            svg = element("g", {"transform": taller}, box.at(0, axis))
            boxes[at] = Box(svg, box.width, reach - axis, reach + axis)
    return row(boxes)


def _with_scripts(base: Box, low: Box, high: Box, pen: Pen) -> Box:
    em = pen.size
    low = low.lowered(max((0.27 if high.svg else 0.17) * em, base.below - 0.05 * em))
    high = high.lowered(-max(0.38 * em, base.above - 0.3 * em))
    return row([base, _overlaid(low, high), Box(width=0.04 * em)])


def _with_mark(base: Box, item: Styled, mark: Box, pen: Pen, is_over: bool) -> Box:
    em, sign = pen.size, _ACCENTS.get(item.text, item.text)
    if sign in _BARS:
        mark = Box(rectangle(0, 0, base.width, _RULE * em, pen.color), base.width, _RULE * em)
    elif is_over and re.fullmatch("[`´ˆ˜˙¨ˇ^~]", sign):
        # These are drawn above a small letter already.
        accent = written({"^": "ˆ", "~": "˜"}.get(sign, sign), pen)
        raised = accent.centered(base.width + 0.1 * em).lowered(min(0, 0.45 * em - base.above))
        return _overlaid(base, replace(raised, width=base.width))
    elif sign != item.text:
        mark = written(sign, replace(pen, size=0.55 * em))
    gap, width = 0.1 * em, max(base.width, mark.width)
    shift = -base.above - gap - mark.below if is_over else base.below + gap + mark.above
    return _overlaid(base.centered(width), mark.centered(width).lowered(shift))


def _fraction(top: Box, bottom: Box, has_bar: bool, pen: Pen) -> Box:
    em = pen.size
    axis, gap, width = _AXIS * em, 0.12 * em, max(top.width, bottom.width) + 0.25 * em
    bar = rectangle(0.08 * em, -axis - _RULE * em / 2, width - 0.16 * em, _RULE * em, pen.color)
    return _overlaid(
        Box(bar if has_bar else "", width),
        top.centered(width).lowered(-axis - gap - top.below),
        bottom.centered(width).lowered(max(0.345 * em, bottom.above + gap - axis)),
    )


def _root(inside: Box, pen: Pen) -> Box:
    em = pen.size
    top, bottom, start = inside.above + 0.14 * em, inside.below + 0.08 * em, 0.62 * em
    knee, end = bottom - 0.45 * em, start + inside.width + 0.05 * em
    corners = (0.05 * em, knee + 0.07 * em, 0.16 * em, knee, 0.34 * em, bottom, start, -top, end)
    line: dict[str, str | float] = {"fill": "none", "stroke": pen.color, "stroke-width": _RULE * em}
    sign = element("path", {"d": f"M{' '.join(map(short, (*corners, -top)))}", **line})
    return Box(sign + inside.at(start, 0), end, bottom, top + _RULE * em)


def _table(lines: list[list[Box]], pen: Pen) -> Box:
    em = pen.size
    widths = [max(box.width for box in column) for column in zip_longest(*lines, fillvalue=Box())]
    strut = Box(below=0.2 * em, above=0.7 * em)
    rows = (row(map(Box.centered, line, widths), gap=0.8 * em) for line in lines)
    whole = stack((_overlaid(each, strut) for each in rows), gap=0.2 * em)
    return whole.lowered(-whole.height / 2 - _AXIS * em)


def _overlaid(*boxes: Box) -> Box:
    seen = [box for box in boxes if box.svg or box.height] or [Box()]
    return Box(
        "".join(box.svg for box in seen),
        max(box.width for box in boxes),
        max(box.below for box in seen),
        max(box.above for box in seen),
    )
