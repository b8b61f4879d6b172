from io import BytesIO

import pytest
from PIL import Image

PHONE = {"viewport": {"width": 360, "height": 700}}
LONG_SUM = " + ".join(f"x_{{{index}}}" for index in range(20))
LONG_TEXT = "is the within-cluster sum of squared distances to the center"
BRACED = r"\underbrace{a + b + c + d + e + f}_{n}"


@pytest.fixture
def show(build, visit):
    """Open a note of this text, and wait for its font."""

    def show(text, **options):
        page = visit(build({"index.md": f"# Math\n\n{text}\n"}) / "index.html", **options)
        page.evaluate("document.fonts.ready")
        return page

    return show


def overflow(locator):
    return locator.evaluate_all("found => found.map(e => e.scrollWidth - e.clientWidth)")


def test_every_glyph_comes_from_the_bundled_font(show):
    page = show(r"$$\sqrt{h'} \le \sum_i \alpha \vec{x} \mathcal{C} \mathbb{R} \log 2 \text{ if}$$")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    leaves = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "mi, mo, mn, mtext"})
    used = {
        (font["familyName"], font["isCustomFont"])
        for leaf in leaves["nodeIds"]
        for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": leaf})["fonts"]
    }
    assert used == {("Stepnotes Math", True)}


def test_brackets_and_braces_stretch_over_what_they_hold(show):
    page = show(rf"$$\begin{{pmatrix}}1\\2\\3\\4\end{{pmatrix}} {BRACED}$$")
    table, bracket, row, brace = (
        page.locator(selector).first.bounding_box()
        for selector in ("mtable", "mo:text('(')", "munder > mrow", "mo:text('⏟')")
    )
    assert bracket["height"] > 0.9 * table["height"]
    assert brace["width"] > 0.9 * row["width"]


@pytest.mark.parametrize(
    "text", [f"$${LONG_SUM}$$", f"Take ${LONG_SUM}$ as given.", rf"$x \text{{{LONG_TEXT}}}$"]
)
def test_a_long_formula_scrolls_by_keyboard_and_the_page_does_not(show, text):
    page = show(text, **PHONE)
    formula = page.locator(".note [tabindex='0']")
    formula.focus()
    assert overflow(page.locator("html")) == [0]
    assert page.locator("mi").first.bounding_box()["x"] >= formula.bounding_box()["x"]
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")


def test_a_formula_that_fits_neither_scrolls_nor_takes_a_tab_stop(show):
    formulas = [r"\int_0^1 f", r"\boxed{\frac{a}{b}} \tag{1}", BRACED, r"\overline{V}"]
    page = show("\n\n".join(f"$${tex}$$" for tex in formulas), **PHONE)
    boxes = page.locator(".formula")
    assert overflow(boxes) == [0] * len(formulas)
    assert boxes.evaluate_all("found => found.every(e => e.scrollHeight <= e.clientHeight)")
    assert page.locator(".formula[tabindex]").count() == 0


@pytest.mark.parametrize("terms", [1, 6, 20])
def test_an_equation_number_keeps_clear_of_its_formula(show, terms):
    page = show(rf"$${' + '.join(['x'] * terms)} = y \label{{a}}$$", **PHONE)
    last = page.locator("mi").last.bounding_box()
    number = page.locator(".equation-number mtext").bounding_box()
    assert number["x"] - (last["x"] + last["width"]) >= 16


@pytest.mark.parametrize("function", ["light-dark(", "unknown("], ids=["new", "Safari 16.4"])
@pytest.mark.parametrize(("scheme", "color"), [("light", (0, 0, 255)), ("dark", (178, 178, 255))])
def test_a_color_is_lightened_in_the_dark_theme(build, visit, function, scheme, color):
    site = build({"a.md": r"$\color{blue} \blacksquare$"})
    for file in [*site.rglob("*.css"), site / "a.html"]:
        file.write_bytes(file.read_bytes().replace(b"light-dark(", function.encode()))
    page = visit(site / "a.html", color_scheme=scheme)
    page.evaluate("document.fonts.ready")
    picture = Image.open(BytesIO(page.locator("math").screenshot())).convert("RGB")
    middle = picture.getpixel((picture.width // 2, picture.height // 2))
    assert middle == pytest.approx(color, abs=2)


def test_a_reference_leads_to_its_equation(show):
    page = show(r"See $\eqref{far}$." + "\n\ntext" * 60 + "\n\n" + r"$$x \label{far}$$")
    page.get_by_role("link", name="(1)").click()
    assert page.locator(":target").text_content() == "(1)"


@pytest.mark.parametrize("fence", ["$$", "$"], ids=["displayed", "inline"])
def test_a_formula_wider_than_the_paper_shrinks_to_fit(build, visit, fence):
    terms = " + ".join(f"x_{{{n}}}" for n in range(30))
    site = build({"index.md": rf"{fence}\sqrt{{{terms}}}{fence}"})
    page = visit(site / "index.html", viewport={"width": 658, "height": 900})  # A4, less margins
    page.evaluate("document.fonts.ready")
    page.wait_for_selector("article [tabindex]")
    page.emulate_media(media="print")
    box = page.locator("msqrt").bounding_box()
    assert 500 < box["x"] + box["width"] <= 658


def test_a_minus_between_words_has_its_spaces(build, visit):
    note = r"$$\frac{\text{cost} - \text{gain}}{\mathrm{t} - 1}$$"
    page = visit(build({"index.md": note}) / "index.html")
    after_words, after_letter = page.locator("main mo").evaluate_all(
        """signs => signs.map(sign => sign.getBoundingClientRect().left
            - sign.previousElementSibling.getBoundingClientRect().right)"""
    )
    assert after_words == pytest.approx(after_letter, abs=1)
    assert after_words > 2
