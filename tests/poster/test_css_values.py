"""CSS is worked out as a browser does it."""

import pytest
from stepnotes.poster.theme import Theme


def style_of(declarations, sheet="", room=400):
    (item,) = Theme([sheet]).styled(f'<p style="{declarations}"></p>', room).children
    return item.style


@pytest.mark.parametrize(
    ("value", "pixels"),
    [
        ("calc(1px + 2 * (3px - 1px) / 4)", 2),
        ("clamp(1px, 50cqw, 2rem)", 32),
        ("max(1em, min(3px, 4px))", 16),
        ("calc(round(down, 7 / 2, 1) * 1px + round(up, 7 / 2, 1) * 10px)", 43),
        ("var(--missing, var(--five))", 5),
        ("var(--loop, 6px)", 6),
        ("calc(1px / 0)", 0),
        ("auto", 0),
    ],
)
def test_a_length(value, pixels):
    style = style_of(f"width:{value}", ":root { --five: 5px; --loop: var(--loop) }")
    assert style.length("width") == pixels


def test_the_arithmetic_in_a_variable_is_done_once_unless_it_depends_on_the_font():
    sheet = ":root { --n: calc(6 / 2); --wide: calc(var(--n) * 1cqw); --tall: calc(2 * 1em) }"
    style = style_of("font-size:10px;height:var(--tall)", sheet)
    assert (style.value("--n"), style.value("--wide")) == ("3.0", "12.0px")
    assert style.length("height") == 20


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        ("light-dark(teal, red)", "#008080"),
        ("hsl(120 100% 50%)", "#00ff00"),
        ("oklch(62.8% 0.2577 29.23)", "#ff0000"),
        ("color-mix(in srgb, red 20%, white)", "#ffcccc"),
        ("color-mix(in oklab, red, blue)", "#8c53a2"),
        ("transparent", "none"),
        ("no-color", "#1d2026"),
    ],
)
def test_a_color(value, plain):
    assert style_of(f"fill:{value}").hex("fill") == plain


def test_only_the_rules_for_a_light_screen_and_this_width_apply():
    sheet = """
        p { width: 1px !important } p:unknown, p { height: 9px }
        @container (width > 300px) { p { top: 2px } } @container (width > 500px) { p { top: 3px } }
        @media (prefers-color-scheme: light) { p { left: 4px } }
        @media (prefers-color-scheme: dark) { p { left: 5px } } @media print { p { left: 6px } }
    """
    style = style_of("width:7px", sheet)
    assert [style.length(name) for name in ("width", "height", "top", "left")] == [1, 0, 2, 4]
