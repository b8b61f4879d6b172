"""The page around a note: the menu, long titles, the 404 page and the author's own CSS."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 600}
WORD = "Donaudampfschifffahrtselektrizitaetenhauptbetriebswerkbauunterbeamtengesellschaft"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"/>'
# The elements whose text passes the window's edge, or that of a box which would scroll.
OVERFLOWING = """word => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), faults = [];
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement, range = new Range();
    if (!text.data.includes(word) || !holder.checkVisibility()) continue;
    range.selectNode(text);
    const isCut = getComputedStyle(holder).textOverflow === "ellipsis";
    const { left, right } = (isCut ? holder : range).getBoundingClientRect();
    const room = (holder.closest(".menu, .search-panel") ?? document.body).getBoundingClientRect();
    if (left < room.left || right > room.right) faults.push(holder.outerHTML.slice(0, 70));
  }
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "the page"] : faults;
}"""


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_the_menu_shows_the_current_page(visit, build, viewport):
    site = build({f"{at}.md": f"# Lecture {at}" for at in range(1, 25)})
    page = visit(site / "index.html", viewport=viewport)
    for number in (1, 22, 24):
        page.goto((site / f"{number}.html").as_uri())
        if viewport is PHONE:
            page.get_by_role("button", name="Menu").click()
            expect(page.get_by_role("button", name="Close")).to_be_in_viewport()
        expect(page.locator("[aria-current=page]")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("figure", ["", f"```kmeans\ntitle: {WORD}\npoints: [1, 9]\nk: 2\n```"])
def test_a_long_word_in_a_title_overflows_nowhere(visit, build, figure):
    note = f"# {WORD}\n\n{WORD}\n\n## {WORD}\n\n{figure}"
    names = ("index.md", "a.md", "part/index.md", "part/b.md", "part/c.md")
    settings = f"title: {WORD}\nauthor: {WORD}\nurl: https://example.org/{WORD}/"
    site = build({"site.yml": settings, **dict.fromkeys(names, note)})
    page = visit(site / "handout.html", viewport=PHONE)
    faults = page.evaluate(OVERFLOWING, WORD)
    for name in ("index.html", "part/b.html"):
        page.goto((site / name).as_uri())
        faults += page.evaluate(OVERFLOWING, WORD)
        page.get_by_role("searchbox").fill(WORD)
        page.wait_for_selector(".search-panel a")
        faults += page.evaluate(OVERFLOWING, WORD)
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Menu").click()
        faults += page.evaluate(OVERFLOWING, WORD)
    assert set(faults) == set()


def test_a_long_word_fits_the_handout_of_one_note(visit, build):
    site = build({"site.yml": f"title: {WORD}s", "index.md": f"# {WORD}"})
    assert visit(site / "handout.html", viewport=PHONE).evaluate(OVERFLOWING, WORD) == []


def test_the_404_page_has_the_authors_css_at_any_depth(visit, build, host, tmp_path):
    url = host(tmp_path / "site")
    files = {"site.yml": f"url: {url}\ncss: my look/a.css", "my look/a.css": "h1 {color: #010203}"}
    site = build({**files, "a.md": "x"})
    page = visit(url)
    page.route("**/no/such/page", lambda route: route.fulfill(path=site / "404.html"))
    page.goto(url + "no/such/page")
    expect(page.get_by_role("heading", name="Page not found")).to_have_css("color", "rgb(1, 2, 3)")


@pytest.mark.parametrize("name", ["image-set", "-webkit-image-set", "IMAGE-SET"])
def test_the_pictures_of_an_image_set_reach_the_site_and_the_handout(visit, build, name):
    choices = """"a (1).svg" 1x type("image/svg+xml"), /* "no.svg" */ 'b.svg' 2x, url(c.svg) 3x"""
    css = f'h1 {{ background: {name}({choices}) !important }} h1::after {{ content: "no.svg" }}'
    names = ("a (1).svg", "b.svg", "c.svg")
    pictures = {f"look/{each}": PICTURE.format(at) for at, each in enumerate(names, 1)}
    site = build({"site.yml": "css: look/s.css", "look/s.css": css, "index.md": "# A", **pictures})
    assert all((site / each).exists() for each in pictures)
    for file, address in (("index.html", ".svg?v="), ("handout.html", "data:image/svg")):
        heading = visit(site / file).get_by_role("heading", level=1)
        assert heading.evaluate("h => getComputedStyle(h).backgroundImage").count(address) == 3
