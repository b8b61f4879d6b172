"""Ids, links and shown files, in Markdown or in raw HTML, as holes for the publisher to fill."""

import re
from collections.abc import Callable
from html import escape, unescape
from urllib.parse import unquote

from ..errors import Location
from ..pictures.published import without_metadata_in_data_urls
from .anchors import Anchors
from .images import Image
from .page import Asset, Feature, Id, IfUnwritten, Link, Remote
from .spans import ATTRIBUTE, SCRIPTS, TAG, pattern
from .stash import LinkEdge, Piece, Stash

# A scheme has two letters or more: "C:" and "file:" name the author's own disk.
_ELSEWHERE = re.compile(r"//|(?!file:)[a-z][a-z0-9+.-]++:", re.IGNORECASE)
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_IMAGE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp)$", re.IGNORECASE)
_CSS_ADDRESS = r"""url\(\s*+(["']?)([^"'()]++)\1\s*+\)"""
_COMMENT = r"(?s)<!--.*?-->"
_CANDIDATE = r"([^\s,]\S*?)(?:,\s|,?$|\s[^,]*+)"
_NAMES_IDS = {"for", "headers", "list", "form", "popovertarget"} | {
    f"aria-{name}" for name in ("labelledby", "describedby", "controls", "details", "owns")
}
_APART = {"br", "p", "div", "li", "td", "th", "/summary"}  # they part words, for search
_LOADS = {"src", "poster", "data"}
_LINKS = {"href", "xlink:href"}
_LINK_EDGES = {"a": LinkEdge.START, "/a": LinkEdge.END}


class Addresses:
    def __init__(self, stash: Stash, anchors: Anchors) -> None:
        self._stash, self._anchors = stash, anchors
        self._open_divs = 0
        self.images: dict[str, Image] = {}  # by token

    def link(self, address: str, location: Location, attribute: str = "href") -> str:
        """Return a link's whole attribute."""
        if _ELSEWHERE.match(address):
            return f'{attribute}="{escape(without_metadata_in_data_urls(address, location))}"'
        path, _, fragment = address.partition("#")
        path, fragment = unquote(path.partition("?")[0]), unquote(fragment)
        return self._stash.part(Link(path, fragment, location, attribute=attribute))

    def image(self, image: Image) -> str:
        """Return a token for a Markdown image."""
        remote: list[str] = []
        address, at = image.address.strip(), image.location
        if image.anywhere:
            source = self._stash.part(Asset(address, at, anywhere=True))
        else:
            source = self._asset(address, at, remote) if address else ""
        html = without_metadata_in_data_urls(image.html(source), at)
        if remote:
            token = self._stash.part(Remote(html, remote[0], image.alt or image.title or remote[0]))
        else:
            token = self._stash.outside_labels(html)
        self.images[token] = image
        return token

    def wiki(self, found: re.Match[str], at: Location, inline: Callable[[str], str]) -> str:
        """Return a token for Obsidian's `[[note#heading|words]]` or `![[image|width]]`."""
        stash, link, words = self._stash, wiki_link(found, at), (found["words"] or "").strip()
        if found["embed"] and is_image(link.path):
            return self.image(Image(link.path, words, at, anywhere=True).with_size_from_alt())
        names = filter(None, (link.path, *link.fragment.split("#")))
        words = words or " › ".join(name.removeprefix("^") for name in names)
        inside = (
            inline(words) if re.search(r"[$`\\%<{]|\*\*", words) else escape(words, quote=False)
        )
        if "," in link.path and not found["words"]:  # without such a note, this is an array
            opening, closing = (stash.part(IfUnwritten(link, each)) for each in ("[[", "]]"))
        else:
            opening = closing = ""
        start, end = stash.link_start(stash.part(link)), stash.link_end
        html = opening + start + inside + end + closing
        return stash.hold(Piece(html, stash.plain(inside, typed=True)))

    def html(self, html: str, location: Location) -> str:
        """Return a token for the author's tag or whole element, with holes for its addresses."""
        remote: list[str] = []
        first = pattern(TAG).match(html)
        assert first
        name = first["name"].lower()
        self._open_divs += (name == "div") - (name == "/div")
        if self._open_divs < 0:  # it would close one of the theme's
            self._open_divs = 0
            return self._stash.literal("")
        if name not in SCRIPTS and "<!--" in html:
            html = first[0] + pattern(_COMMENT).sub("", html[first.end() :])
        holed = self._tags(first[0] if name in SCRIPTS else html, location, remote)
        if name in SCRIPTS:
            inside = html[first.end() :]
            holed += self._css(inside, location) if name == "style" else inside
        if name not in ("pre", "code"):
            holed = without_metadata_in_data_urls(holed, location)
        if remote and name not in ("pre", "code"):
            words = _attributes(first["attributes"])
            text = words.get("alt") or words.get("title") or remote[0]
            html = without_metadata_in_data_urls(html, location)
            return self._stash.part(Remote(html, remote[0], text))
        text = "" if name in SCRIPTS or first[0] == html else self._stash.plain(html)
        if name == "math":
            return self._stash.hold(Piece(holed, text, mathml=html))
        return self._stash.literal(" " if name in _APART else text, holed)

    def in_mathml(self, mathml: str, location: Location) -> str:
        """Return a formula with holes for its equation's id and for its links to others."""

        def numbered(found: re.Match[str]) -> str:
            self._anchors.taken.add(found[1])
            return '"equation-number"' + self._stash.id_attribute(found[1])

        def linked(found: re.Match[str]) -> str:
            start = self._stash.link_start(self.link(found[1], location))
            return start + found[2] + self._stash.link_end

        if ' id="' in mathml:
            mathml = pattern('"equation-number" id="([^"]*)"').sub(numbered, mathml)
        if ' href="' in mathml:
            mathml = pattern('<a href="([^"]*)">(.*?)</a>').sub(linked, mathml)
        return mathml

    def _tags(self, html: str, location: Location, remote: list[str]) -> str:
        line, counted = location.line, 0

        def location_of(position: int) -> Location:
            nonlocal line, counted
            line, counted = line + html.count("\n", counted, position), position
            return Location(location.path, line)

        def tag(found: re.Match[str]) -> str:
            name, start = found["name"].lower(), location_of(found.start())

            def attribute(pair: re.Match[str]) -> str:
                at = location_of(found.start("attributes") + pair.start(1))
                return self._attribute(name, pair, at, remote)

            attributes = pattern(ATTRIBUTE).sub(attribute, found["attributes"])
            holed = f"<{found['name']}{attributes}{html[found.end('attributes') : found.end()]}"
            if name in ("a", "/a", "img"):
                holed = without_metadata_in_data_urls(holed, start)  # a token would hide them
                return self._stash.outside_labels(holed, _LINK_EDGES.get(name))
            return self._stash.fact(Feature.CODE) + holed if name == "pre" else holed

        return pattern(TAG).sub(tag, html)

    def _attribute(self, tag: str, pair: re.Match[str], at: Location, remote: list[str]) -> str:
        """Return an attribute and the space before it, with holes for its addresses."""
        key, value = pair[1].lower(), _value(pair[2] or "")
        if not value:
            return pair[0]
        if key == "class" and any(name.startswith("callout") for name in value.split()):
            return pair[0] + self._stash.fact(Feature.CALLOUTS)
        if key == "id" or (tag, key) == ("a", "name"):
            self._anchors.taken.add(value)
            return self._stash.outside_labels(f' {pair[1]}="{self._stash.part(Id(value))}"')
        if key in _LINKS and (tag in ("a", "area") or value.startswith("#")):
            return self._stash.outside_labels(" " + self.link(value.strip(), at, pair[1]))
        holed = self._holed(key, value, at, remote)
        return pair[0] if holed is None else f' {pair[1]}="{holed}"'

    def _holed(self, key: str, value: str, at: Location, remote: list[str]) -> str | None:
        """Return an attribute's new value, or None if it holds no address."""
        if key in _NAMES_IDS:
            return " ".join(self._stash.part(Id(name)) for name in value.split())
        if key in _LOADS or key in _LINKS:
            return self._asset(value.strip(), at, remote)
        if key == "srcset":
            return pattern(_CANDIDATE).sub(
                lambda each: self._asset(each[1], at, remote) + escape(each[0][len(each[1]) :]),
                value,
            )
        return self._css(value, at).replace('"', "&quot;") if "url(" in value else None

    def _asset(self, address: str, location: Location, remote: list[str]) -> str:
        if _REMOTE.match(address):
            remote.append(address)
        if _ELSEWHERE.match(address):
            return escape(address)
        return self._stash.part(Asset(unquote(re.split("[?#]", address)[0]), location))

    def _css(self, css: str, location: Location) -> str:
        def address(found: re.Match[str]) -> str:
            if found[2].startswith("#"):
                return f"url(#{self._stash.part(Id(found[2][1:]))})"
            if _ELSEWHERE.match(found[2]):
                return found[0]
            return f"url({found[1]}{self._asset(found[2].strip(), location, [])}{found[1]})"

        return pattern(_CSS_ADDRESS).sub(address, css)


def wiki_link(found: re.Match[str], at: Location) -> Link:
    name, _, place = found["target"].partition("#")
    return Link(name.strip(), place.strip(), at, anywhere=True)


def is_image(name: str) -> bool:
    return bool(_IMAGE.search(name))


def _value(typed: str) -> str:
    return unescape(typed[1:-1] if typed[:1] in ("'", '"') else typed)


def _attributes(text: str) -> dict[str, str]:
    return {key.lower(): _value(value) for key, value in pattern(ATTRIBUTE).findall(text)}
