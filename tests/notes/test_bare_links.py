"""Most cases follow the rules for extended autolinks in GitHub's specification of Markdown."""

import re
from html import unescape
from time import process_time

import pytest

WIKI = "https://en.wikipedia.org/wiki/Silhouette_(clustering)"


def links(html):
    found = re.findall(r'<a href="([^"]*)">(.*?)</a>', html)
    return [(unescape(address), unescape(words)) for address, words in found]


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("See {}.", WIKI),
        ("(See {}), or not", WIKI),
        ("[see {}]", "https://a.org/?b[]=c[1]"),
        ("Is it '{}'?!", "http://a.org/b.c"),
        ("**{}**", "https://a.org/b_c_d/~e/*f*g"),
        ("_{}_", "https://a.org"),
        ("~~{}~~", "ftp://a.org"),
        ("{}&hl;", "https://a.org/?q=1&r=2"),
        ("{}<b", "https://a.org/he"),
        ("{}`code`", "https://a.org/"),
        ("{}; then", "https://a.org/(b))+c"),
        ("{}", "HTTP://localhost:8000/ada@b.org"),
        ("{}", "https://a_b.bücher.example/é"),
        ("<{}>", "https://a.org/b."),
        ("| a |\n|-|\n|{}|", "https://a.org"),
    ],
)
def test_an_address_is_linked_without_the_marks_around_it(html, text, address):
    assert links(html(text.format(address))) == [(address, address)]


def test_an_escaped_underscore_is_part_of_an_email_address(html):
    assert links(html(r"first\_last@uni.edu")) == [
        ("mailto:first_last@uni.edu", "first_last@uni.edu")
    ]


def test_an_address_that_starts_with_www_gets_a_scheme(html):
    assert html("At www.a.org/b.") == '<p>At <a href="http://www.a.org/b">www.a.org/b</a>.</p>'


@pytest.mark.parametrize("text", ["Write to {}.", "({})", "<{}>", "mailto:{}", "So...{}"])
def test_an_email_address_is_linked(html, text):
    address = "a.b-c_d+e@mail.example.org"
    assert links(html(text.format(address))) == [(f"mailto:{address}", address)]


@pytest.mark.parametrize(
    "text",
    [
        "awww.a.org, www. and https:// or http://.",
        "www.a_b.org and https://a.b_c",
        "`https://a.org` and <file:///home/ada>",
        "a@b, a@b.c-, a@b.c_, a@b+c.org, @ada, numpy@2.0 and src/a@b.org",
    ],
)
def test_what_only_resembles_an_address_stays_text(html, text):
    assert "<a " not in html(text)


@pytest.mark.parametrize("words", ["www.b.org", "see https://b.org", "ada@b.org"])
def test_the_words_of_a_link_are_not_linked_again(html, words):
    assert links(html(f"[{words}](https://a.org)")) == [("https://a.org", words)]


@pytest.mark.parametrize("piece", [")", ";", "&a;", "a.", "a@", "-a"])
@pytest.mark.parametrize("start", ["www.a.org/", "@ ", "a@b"])
def test_a_long_address_is_read_in_good_time(html, start, piece):
    began = process_time()
    html(start + piece * 30_000)
    assert process_time() - began < 3
