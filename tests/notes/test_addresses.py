import pytest
from stepnotes.notes.page import Asset, Id, Link, Remote


def holes(page, kind):
    return [part for part in page.parts() if isinstance(part, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "[a](week%201.md#%D1%88)",
        "[a](<week 1.md#ш>)",
        "[a](week%201.md?plain=1#ш 'title')",
        "[a]\n\n[a]: week%201.md#ш",
        "<a href='week%201.md#ш'>a</a>",
        '<div>\n<A HREF="week 1.md#ш">a</A>\n</div>',
    ],
)
def test_a_link_into_the_folder_is_decoded(read, text):
    [link] = holes(read(text), Link)
    assert (link.path, link.fragment) == ("week 1.md", "ш")


def test_a_file_name_may_keep_its_spaces(read):
    assert [link.path for link in holes(read("[a](week 1.md) f[x](a + b)"), Link)] == ["week 1.md"]


def test_each_address_has_its_own_line(read):
    page = read(
        'a\n[b](b.md) `x\ny`\n[b](b.md)\n\n<video\n poster="p.png">\n<source src=v.mp4></video>'
    )
    found = [(part.path, part.location.line) for part in holes(page, Link | Asset)]
    assert found == [("b.md", 2), ("b.md", 4), ("p.png", 7), ("v.mp4", 8)]


def test_other_addresses_stay_as_they_are(read, html):
    text = "[a](https://a.org/?b=1&c=2) [d](mailto:d@a.org) ![e](data:image/png;base64,AA==)"
    assert holes(read(text), Link | Asset | Remote) == []
    assert 'href="https://a.org/?b=1&amp;c=2"' in html(text)


def test_bare_addresses_become_links_but_not_inside_a_link(html):
    assert html("See https://a.org/b_c_d. [https://e.org](https://f.org)") == (
        '<p>See <a href="https://a.org/b_c_d">https://a.org/b_c_d</a>. '
        '<a href="https://f.org">https://e.org</a></p>'
    )
    raw = '<a href="https://a.org">https://a.org</a>'
    assert html(raw) == f"<p>{raw}</p>"


def test_an_images_words_stay_text(html):
    assert html('![a "<b>" \\* &amp; c](p.png "<t>")') == (
        '<p><img src="p.png" alt="a &quot;&lt;b&gt;&quot; * &amp; c" title="&lt;t&gt;"></p>'
    )


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("![A cat](https://a.org/x)", "A cat"),
        ('<img srcset="https://a.org/x 2x" alt="A cat">', "A cat"),
        ('<iframe src="https://a.org/x" title="A talk"></iframe>', "A talk"),
        ('<video controls><source src="https://a.org/x"></video>', "https://a.org/x"),
        ('<script src="https://a.org/x"></script>', "https://a.org/x"),
        ('<link rel="stylesheet" href="https://a.org/x">', "https://a.org/x"),
    ],
)
def test_what_loads_from_another_site_is_marked_whole(read, text, label):
    [remote] = holes(read(text), Remote)
    assert (remote.url, remote.text) == ("https://a.org/x", label)
    assert remote.html == text or text[0] == "!"


def test_raw_html_has_holes_for_its_ids_and_files(read):
    page = read(
        '# T\n<label for="a">A</label><input id="a" aria-describedby="b c"><a name=d></a>\n'
        '<img srcset="e.png, f.png 2x"> <svg><path fill="url(#g)"/></svg> '
        "<b style=\"background: url('h.png')\">x</b>"
    )
    assert [part.name for part in holes(page, Id)] == ["t", "a", "a", "b", "c", "d", "g"]
    assert [part.path for part in holes(page, Asset)] == ["e.png", "f.png", "h.png"]
    assert page.anchors == {"t", "a", "d"}


def test_comments_are_not_published(html):
    assert "secret" not in html("a <!-- secret --> b\n\n<!-- [secret](x.md)\n\n$secret -->")


def test_a_script_named_in_prose_does_not_swallow_the_page(html):
    assert html("Use a <script> tag") == "<p>Use a &lt;script&gt; tag</p>"


def test_an_images_words_are_not_searched_for_addresses(read):
    assert [part.path for part in holes(read("![url(a.png)](b.png)"), Asset)] == ["b.png"]
