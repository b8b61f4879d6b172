from xml.etree import ElementTree

import pytest


# The expected addresses are those of JavaScript's `new URL(url).href`.
@pytest.mark.parametrize(
    ("url", "escaped"),
    [
        ("https://example.org/größe/", "https://example.org/gr%C3%B6%C3%9Fe/"),
        ("https://example.org/~a/b%20é/", "https://example.org/~a/b%20%C3%A9/"),
        ("https://Bücher.example:8443", "https://xn--bcher-kva.example:8443/"),
        ("https://straße.example/", "https://xn--strae-oqa.example/"),
    ],
)
def test_the_sitemap_spells_addresses_in_ascii(build, url, escaped):
    site = build({"site.yml": f"url: {url}", "é.md": "# A"})
    places = ElementTree.parse(site / "sitemap.xml").iterfind(".//{*}loc")
    assert [place.text for place in places] == [escaped, f"{escaped}%C3%A9.html"]
