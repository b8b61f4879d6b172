"""Formulas as they are painted. Lengths are in ems of the formula, and TeX's are Latin Modern's."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

SHEET = Path(__file__).with_name("math_sheet.md")
SIZES = (16, 19, 28)  # of the text, in pixels
ACCENTS = "bar hat tilde dot ddot dddot vec check breve acute grave mathring"
PLAIN = """
body { background: #fff !important; }
.note { color: #000; background: #fff; }
.note p { margin: 0; line-height: 1.5; }
"""
_PAINT = """
const [size, red, blue] = arguments;
for (const p of document.querySelectorAll(".note p")) p.style.fontSize = `${size}px`;
for (const [selector, color] of [[red, "#f00"], [blue, "#00f"]])
  for (const part of document.querySelectorAll(`.note :is(${selector})`)) part.style.color = color;
"""
_BOXES = """
return [...document.querySelectorAll(".note math")].map((formula) => {
  const box = formula.getBoundingClientRect();
  return [box.left - 6, box.top - 4, box.right + 6, box.bottom + 12].map(Math.round);
});
"""


class Ink(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2


def ink(picture, channel, em):
    """Return the box around what is painted red (channel 0) or blue (channel 2)."""
    pixels = np.asarray(picture).astype(int)
    others = np.delete(pixels, channel, axis=2).max(axis=2)
    rows, columns = np.nonzero(pixels[..., channel] - others > 40)
    assert rows.size, "nothing is painted"
    return Ink(*np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / em)


@pytest.fixture
def show(engine, build):
    def show(text, css=""):
        files = {"a.md": text, "site.yml": "css: my.css", "my.css": PLAIN + css}
        engine.open(build(files) / "a.html")

    return show


@pytest.fixture
def measure(engine, show):
    """Yield each formula at each size, with the ink of two parts of it, which selectors name."""

    def measure(formulas, red, blue, sizes=SIZES):
        css = ".note p { display: flex; flex-wrap: wrap; align-items: center; gap: 20px 24px; }"
        show(" ".join(f"${tex}$" for tex in formulas), css + ".long-formula { overflow: visible; }")
        for size in sizes:
            engine.run(_PAINT, size, red, blue)
            engine.painted(".note p")
            screen = engine.screen()
            for tex, box in zip(formulas, engine.run(_BOXES), strict=True):
                parts = (ink(screen.crop(box), channel, 1.1 * size) for channel in (0, 2))
                yield f"{tex} at {size} px", *parts

    return measure


@pytest.mark.parametrize("place", ["%s", r"\dfrac{1 - %s}{2}", r"\frac{1}{%s}", "2^{%s}"])
def test_an_accent_neither_touches_its_letter_nor_floats(measure, place):
    """TeX leaves 0.07 to 0.15, and a pixel is up to 0.06."""
    formulas = [place % rf"\{name}{{{letter}}}" for name in ACCENTS.split() for letter in "xA"]
    gaps = {
        name: round(letter.top - accent.bottom, 2)
        for name, accent, letter in measure(formulas, "mover > mo", "mover > mi")
    }
    assert {name: gap for name, gap in gaps.items() if not 0 < gap <= 0.25} == {}


def test_the_height_of_an_accent_does_not_depend_on_the_readers_fonts(engine, show):
    pictures = []
    for fallback in ("math", "monospace"):
        show(r"$\bar{x}$", f'math {{ font: 60px "Stepnotes Math", {fallback}; }}')
        engine.run(_PAINT, 19, "mo", "mi")
        pictures.append(engine.painted(".note p"))
    gaps = [ink(picture, 2, 60).top - ink(picture, 0, 60).bottom for picture in pictures]
    assert gaps[0] == pytest.approx(gaps[1], abs=0.02)


def test_an_accent_follows_the_slant_of_its_letter(measure):
    # From the middle of the letter's ink to that of the dot, in TeX's rendering at 2,400 dpi.
    tex = {"A": 0.14, "J": 0.14, "d": 0.15, "f": 0.16, "h": -0.04, "x": 0.03}
    found = measure([rf"\dot {letter}" for letter in tex], "mover > mo", "mi", sizes=[48])
    assert [dot.x - letter.x for _, dot, letter in found] == pytest.approx(
        [*tex.values()], abs=0.07
    )


def test_a_wide_accent_spans_its_letters(measure):
    names = ("widetilde", "widehat", "widecheck", "overline", "overrightarrow", "overbrace")
    formulas = [rf"\{name}{{{letters}}}" for name in names for letters in ("xyz", "ABCD")]
    for name, accent, letters in measure(formulas, "mover > mo", "mi"):
        assert 0.8 < accent.width / letters.width < 1.35, name
        assert abs(accent.x - letters.x) < 0.2, name


def test_a_line_over_or_under_takes_no_room_beside_it(measure):
    for name, signs, letter in measure([r"1\overline{x}1", r"1\underline{x}1"], "mn", "mi"):
        assert signs.width - letter.width < 1.1, name  # two digits are 1.0 wide


@pytest.mark.parametrize(
    ("size", "height"), [("big", 1.2), ("Big", 1.8), ("bigg", 2.4), ("Bigg", 3)]
)
def test_sized_brackets_have_the_height_of_tex_with_or_without_a_script(measure, size, height):
    pairs = ["( )", "[ ]", r"\{ \}", r"\| \|", "| |", r"\langle \rangle"]
    formulas = [
        rf"\{size}{opening} x \{size}{closing}{script}"
        for opening, closing in map(str.split, pairs)
        for script in ("^2", "_0")
    ]
    for name, opening, closing in measure(formulas, "math > mo", ":is(msup, msub) > mo"):
        assert [opening.height, closing.height] == pytest.approx([height] * 2, abs=0.2), name
        assert closing.y == pytest.approx(opening.y, abs=0.06), name
        assert closing.left - opening.right < 1.1, name  # the x is 0.57 wide


def test_stretched_brackets_cover_a_sum_a_fraction_and_a_matrix(measure):
    insides = [r"\sum_{i=1}^n x_i", r"\frac{a}{b}", r"\begin{matrix} 1 \\ 2 \\ 3 \end{matrix}"]
    formulas = [rf"\displaystyle \left[ {inside} \right]^2" for inside in insides]
    for name, brackets, inside in measure(formulas, "msup > mrow > mo", "mi, mn:not(msup > *)"):
        assert brackets.height > 0.9 * inside.height, name  # TeX's \delimiterfactor


def test_left_and_right_around_what_is_low_are_ordinary_brackets(measure):
    plain = ["(x)", "[x]", r"\|x_i - y\|"]
    fenced = [r"\left(x\right)", r"\left[x\right]", r"\left\|x_i - y\right\|"]
    formulas = [f"1{tex}1" for pair in zip(plain, fenced, strict=True) for tex in pair]
    found = [
        (brackets.width, brackets.height, brackets.y - letters.y)
        for _, brackets, letters in measure(formulas, "mo", "mi")
    ]
    assert np.array(found[1::2]) == pytest.approx(np.array(found[::2]), abs=0.12)


def test_a_superscript_clears_a_leaning_letter_and_a_subscript_goes_under_it(measure):
    for name, script, letter in measure(["V^2", "P^2", "f^2"], "mn", "mi", sizes=[28]):
        assert script.left >= letter.right, name
    for name, script, letter in measure(["V_2", "P_2", "T_2"], "mn", "mi", sizes=[28]):
        assert script.left < letter.right, name


def test_fractions_have_the_sizes_of_tex(measure):
    scales = {
        r"\frac{X}{2}": 0.7,
        r"\dfrac{X}{2}": 1,
        r"\displaystyle \frac{X}{2}": 1,
        r"\displaystyle \tfrac{X}{2}": 0.7,
        r"\dfrac{\frac{X}{2}}{3}": 0.7,
        r"\begin{smallmatrix} X \end{smallmatrix}": 0.7,
    }
    found = measure([f"{{{tex}}} Z" for tex in scales], ":not(math) > mi", "math > mi", sizes=[40])
    ratios = [inner.height / outer.height for _, inner, outer in found]
    assert ratios == pytest.approx([*scales.values()], abs=0.08)


LONG = " + ".join(f"x_{{{index}}}" for index in range(60))


@pytest.mark.parametrize(
    "text", [f"Take ${LONG}$ as given.", f"Take (${LONG}$).", f"So $${LONG}$$"]
)
def test_a_long_formula_scrolls_and_the_page_does_not(engine, show, text):
    show(text)
    assert (
        engine.run("const e = document.documentElement; return e.scrollWidth - e.clientWidth") == 0
    )
    engine.wait("document.querySelector('.note [tabindex]')")
    before = engine.painted(".note p")
    engine.run("document.querySelector('.note [tabindex]').scrollLeft = 300")
    assert engine.painted(".note p").tobytes() != before.tobytes()


def test_a_long_inline_formula_stands_on_the_baseline(engine, show):
    show(r"$X$ and $X = \frac{1}{2} + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10$")
    engine.run(_PAINT, 19, "p > math mi", "p > span mi")
    short, long = (ink(engine.painted(".note p"), channel, 1) for channel in (0, 2))
    assert long.bottom == pytest.approx(short.bottom, abs=1)


@pytest.mark.parametrize(
    "text", ["$J = 1.5$.", "($J = 1.5$),", "$J = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9$."]
)
def test_punctuation_stays_on_the_line_of_its_formula(engine, show, text):
    show(f"The cost of these clusters is {text}")
    # At each width, how far the mark that is farthest from the formula's line lies from it.
    distances = engine.run("""
        const paragraph = document.querySelector(".note p"), marks = [];
        const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
          if (texts.currentNode.parentElement.closest("math")) continue;
          for (const { index } of texts.currentNode.data.matchAll(/[().,]/g)) {
            marks.push(new Range());
            marks.at(-1).setStart(texts.currentNode, index);
            marks.at(-1).setEnd(texts.currentNode, index + 1);
          }
        }
        return Array.from({ length: 250 }, (_, step) => {
          paragraph.style.width = `${140 + 2 * step}px`;
          const { bottom } = paragraph.querySelector("mi").getBoundingClientRect();
          const bottoms = marks.map((mark) => mark.getBoundingClientRect().bottom);
          return Math.max(...bottoms.map((each) => Math.abs(each - bottom)));
        });
    """)
    assert 0 <= max(distances) < 12


def test_no_formula_of_the_sheet_is_cut_off_or_scrolls(engine, show):
    show(SHEET.read_text(encoding="utf-8"))
    excess = engine.run("""
        return [...document.querySelectorAll(".formula")].map((box) => [
          box.textContent,
          Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight),
        ]);
    """)
    assert len(excess) >= 60
    assert [text for text, pixels in excess if pixels > 1] == []
