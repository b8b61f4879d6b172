"""Block structure, against markdown-it-py."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

ORACLE = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def shape(html):
    html = re.sub(r'<div class="scroll" tabindex="0">(.*?</table>)</div>', r"\1", html, flags=re.S)
    html = re.sub(r' (class|tabindex|id)="[^"]*"| /(?=>)|;(?=">)', "", html)
    html = re.sub(
        r"<pre>.*?</pre>", lambda pre: pre[0].replace(" ", "·").replace("\n", "¶"), html, flags=re.S
    )
    return re.sub(r"\s+", "", html).replace("<s>", "<del>").replace("</s>", "</del>")


@pytest.mark.parametrize(
    "text",
    [
        "Steps:\n- assign\n- update",
        "Steps:\n1. assign\n2. update",
        "The year was\n1957. Lloyd wrote.",
        "- a\n  - b\n    - c",
        "1. a\n   - b\n   - c\n2. d",
        "- a\n    - b\n        - c",
        "- a\n\t- b",
        "- a\n\n- b\n- c",
        "- a\n* b\n1) c",
        "3. a\n4. b",
        "1. a\n   ```\n   x\n\n     y\n   ```\n2. b",
        "- a\nlazy\n> q\nlazy",
        "> a\n\n> b",
        "Text\n| a | b |\n|---|---|\n| 1 | 2 | |\n| 4 |\n- item",
        "a | b\n:-: | -:\n`x\\|y` | z",
        "| only |\n|---|",
        "| a | b |\n|---|\n*not a table*",
        "Title\nin two lines\n---",
        "## C# ##\n#hashtag\n####### seven",
        "    code\n\n      more\ntext",
        "````\n```\n````",
        "~~~\nnever closed\n",
        "```\nall:\n\tmake\n```",
        "<details>\n<summary>More</summary>\n\n- *a*\n\n</details>",
        "<div>\n*raw*\n</div>\n\n*prose*",
        "n*(n-1)/2 and k*(k+1)",
        "(a+b)*c and (d+e)*f, a*b*c, *(a)*, **a:** b, **a:**b, a**`b`**",
        "one  \ntwo\\\nthree",
        "~~gone~~ a_b_c *a **b** c* `` `x` `` \\* &amp; AT&T 1 < 2",
        "[a] [b] [`c`][] [d]\n\n[a]: https://a.org\n[B]: <https://b.org> 'Bee'\n[`c`]: https://c.org",
        '[a](https://a.org/x_(y) "T") [b [c]](https://b.org) d](e) <https://f.org>',
    ],
)
def test_markdown_is_read_as_on_github(html, text):
    assert shape(html(text)) == shape(ORACLE.render(text + "\n" * (text[-1] != "\n")))


LEAVES = st.sampled_from(
    [
        ["some *text*"],
        ["two lines", "of `text`"],
        ["## Heading"],
        ["***"],
        ["```text", "- code", "", "  more", "```"],
        ["| a | b |", "|---|--:|", "| 1 | 2 |", ""],
        ["<div>", "raw", "</div>", ""],
        ["", "    indented"],
    ]
)


@st.composite
def containers(draw, inner):
    marker = draw(st.sampled_from(["> ", "- ", "* ", "-   ", "1. ", "1.  ", "1) ", " - "]))
    rest = marker if marker == "> " else " " * len(marker)
    lines = []
    for item in draw(st.lists(sequences(inner), min_size=1, max_size=3)):
        lines += [marker + "item", *((rest + line).rstrip() for line in item)]
    return lines


def sequences(blocks):
    spaced = st.tuples(blocks, st.sampled_from([[], [""]]))
    return st.lists(spaced, max_size=3).map(lambda pairs: [x for a, b in pairs for x in a + b])


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(sequences(st.recursive(LEAVES, containers, max_leaves=12)))
def test_generated_documents_have_the_blocks_that_markdown_it_finds(html, lines):
    text = "\n".join(lines) + "\n"
    assert shape(html(text)) == shape(ORACLE.render(text))


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(["*", "**", "a", "2", " b ", "(", ")", ".", "é"]), max_size=9))
def test_asterisks_give_the_emphasis_that_markdown_it_finds(html, pieces):
    text = "a" + "".join(pieces)
    # Which of the two tags is the outer one makes no difference to a reader.
    found, expected = (
        re.sub("(</?(em|strong)>)+", lambda tags: str(sorted(tags[0].split(">"))), shape(each))
        for each in (html(text), ORACLE.render(text))
    )
    assert found == expected


def test_emphasis_may_end_with_a_chinese_mark(html):
    assert html("**注意：**文字") == "<p><strong>注意：</strong>文字</p>"


def test_a_task_list_has_named_boxes(html):
    found = html("- [x] done\n- [ ] open\n- [a] neither")
    assert re.findall(r"<input[^>]*>", found) == [
        '<input type="checkbox" disabled aria-label="Done" checked>',
        '<input type="checkbox" disabled aria-label="To do">',
    ]
    assert "<li>[a] neither</li>" in found


def test_a_table_can_scroll(html):
    assert html("|a|\n|-|\n|1|").startswith('<div class="scroll" tabindex="0"><table>')


def test_code_is_highlighted_and_escaped(html):
    assert html("```Python\nif a < 1: pass\n```") == (
        '<pre class="code" tabindex="0"><code><span class="k">if</span> a '
        '<span class="o">&lt;</span> <span class="mi">1</span>: <span class="k">pass</span>\n'
        "</code></pre>"
    )


@pytest.mark.parametrize("language", ["nonesuch", "console", "yaml", "html", "pycon", "c", "make"])
def test_highlighting_loses_no_text(html, language):
    code = "\n$ a: [1]\n\t>>> b\n\n"
    assert re.sub("<[^>]*>", "", html(f"```{language}\n{code}```")) == code.replace(">", "&gt;")
