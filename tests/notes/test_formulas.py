import re

import pytest

X = "<math><mi>x</mi></math>"
DISPLAY = '<math display="block"><mi>x</mi></math>'


@pytest.mark.parametrize("text", ["$x$", r"\(x\)", "$`x`$", "$ x $"])
def test_each_inline_spelling_is_math(html, text):
    assert html(f"a {text} b") == f"<p>a {X} b</p>"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a $x$, b", "a «X,» b"),
        ("a ($x$). b", "a «(X).» b"),
        ("$x$-means", "«X-»means"),
        ("($x$)($x$)", "«(X)»«(X)»"),
        ("*$x$.* b", "<em>«X.»</em> b"),
        ("[$x$,](https://a.org)", '<a href="https://a.org">«X,»</a>'),
    ],
)
def test_punctuation_is_tied_to_the_formula_that_it_touches(html, text, shown):
    shown = shown.replace("X", X).replace("«", '<span class="tied">').replace("»", "</span>")
    assert html(text) == f"<p>{shown}</p>"


def test_a_long_formula_keeps_its_powers_in_plain_text(read):
    page = read("# $a^2 + b + c + d + e + f + g + h + i$.")
    assert page.title == "a²+b+c+d+e+f+g+h+i."


@pytest.mark.parametrize(
    "text", ["$$x$$", "$$\nx\n$$", r"\[x\]", "\\[\nx\n\\]", "```math\nx\n```", "$$\n\nx\n\n$$"]
)
def test_each_display_spelling_is_a_formula_of_its_own(html, text):
    assert html(text) == f'<div class="formula">{DISPLAY}</div>'


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("so$$x$$holds", 1),
        ("so\n$$\nx\n$$\nholds", 1),
        ("$$x$$$$x$$", 2),
        ("$$x$$\n$$x$$", 2),
        ("$$\nx\n$$ and $$\nx\n$$", 2),
        ("1. so\n   $$\n   x\n   $$\n2. and", 1),
        ("> so\n> $$\n> x\n> $$", 1),
    ],
)
def test_display_math_may_touch_text_and_other_math(html, text, count):
    found = html(text)
    assert found.count(f'<span class="formula">{DISPLAY}</span>') == count
    assert "$" not in found


@pytest.mark.parametrize("line", ["+ b", "- b", "> b", "=", "---", "* b", "1. b", "|b|\n|-|"])
@pytest.mark.parametrize("prefix", ["", "> "])
def test_a_line_of_a_formula_starts_no_block(html, line, prefix):
    text = "\n".join(prefix + each for each in f"$$\na\n{line}\nc\n$$".split("\n"))
    assert re.fullmatch('(<blockquote>)?<div class="formula"><math.*</math></div>.*', html(text))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$5-$10", None),
        ("$5 and $10", None),
        ("from 5 $ to 10 $ or so", None),
        ("Price ($) and cost ($)", None),
        ("rated $$$ or $$", None),
        (r"\$5 or \$x\$", "$5 or $x$"),
        (r"see \[1\] and \[the notes\]", "see [1] and [the notes]"),
        ("`$x$` and `$$`", "<code>$x$</code> and <code>$$</code>"),
        ("$5 for `$x`", "$5 for <code>$x</code>"),
        ("3$, 4$", None),
        ("3$-4$ or 5$/kg and 6$/kg", None),
        ("**35$** and **40$**", "<strong>35$</strong> and <strong>40$</strong>"),
        ("km$centers and km$size", None),
        ("km$tot_withinss/km$totss", None),
        ("km$size and $x$", f"km$size and {X}"),
        ("$5, and $x$", f"$5, and {X}"),
    ],
)
def test_other_dollars_and_brackets_are_text(html, text, shown):
    assert html(text) == f"<p>{shown or text}</p>"


@pytest.mark.parametrize(
    "text",
    [
        "```\n$x$\n```",
        "    $x$",
        "- a\n\n      $x$",
        "<script>\nlet a = `$x$`;\n\nb = 1\n</script>",
        "<pre>\n$x$\n</pre>",
        "<code>$x$</code>",
        "[a](https://a.org/$x$)",
        "https://a.org/$x$",
        "![$x$](a.png)",
        '<b title="$x$">a</b>',
    ],
)
def test_code_addresses_and_alt_text_are_left_alone(html, text):
    found = html(text)
    assert "$x$" in found
    assert "<math" not in found


@pytest.mark.parametrize("text", [r"\(a*b*c\)", "$a_i + b_i$", "$a^*$ and $b^*$"])
def test_math_holds_no_emphasis(html, text):
    assert "<math>" in html(text)
    assert "<em>" not in html(text)


@pytest.mark.parametrize(
    "text", ["10$^3$", "H$_2$O", r"3$\sigma$", "2$x^2$", "$n+1$th", "L$p$norm", "设$x+y$为"]
)
def test_a_formula_may_touch_a_word_or_a_number(html, text):
    assert "$" not in html(text)


def test_bars_in_a_formula_do_not_split_its_cell(html):
    cells = re.findall("<t[hd]>(.*?)</t[hd]>", html("| $|x|$ | b |\n|-|-|\n| $|S_j|$ | 2 |"))
    assert [cell.count("<math>") for cell in cells] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    "text",
    [
        "**$x$**",
        "[$x$](https://a.org)",
        "<details><summary>$x$</summary></details>",
        "> [!TIP] $x$",
        "a[^1]\n\n[^1]: $x$",
    ],
)
def test_math_works_wherever_text_does(html, text):
    assert X in html(text)


def test_dollars_inside_text_do_not_end_a_formula(html):
    found = html(r"$a \text{ if $b$ is}$")
    assert re.fullmatch("<p><math>.*</math></p>", found)
    assert "$" not in found


def test_a_bare_environment_is_numbered_and_can_be_referred_to_from_prose(read, html):
    text = "See \\eqref{b}.\n\n\\begin{align}\na &= 1 \\\\\nb &= 2 \\label{b}\n\\end{align}"
    anchor = re.search(r'<a href="#([^"]+)">\(2\)</a>', html(text))[1]
    assert anchor in read(text).anchors


def test_a_notes_macros_override_the_sites(html):
    text = "---\nmacros:\n  a: x\n---\n$\\a$ $\\b$"
    assert html(text, macros={"a": "y", "b": "x"}) == f"<p>{X} {X}</p>"


@pytest.mark.parametrize("opener", ["$$", "\\[", "\\begin{align}"])
def test_a_formula_that_is_never_closed_is_an_error(faults, opener):
    [(line, message)] = faults(f"Text\n\n{opener}\nx\n\nMore")
    assert line == 3
    assert "never closed" in message
