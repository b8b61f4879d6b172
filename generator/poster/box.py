"""A piece of SVG that knows its size, and ways to put such pieces together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Box:
    """It starts at x = 0. Text stands on y = 0, and a block hangs from there."""

    svg: str = ""
    width: float = 0
    below: float = 0
    above: float = 0

    @property
    def height(self) -> float:
        return self.above + self.below

    def at(self, x: float, y: float) -> str:
        if not self.svg or x == y == 0:
            return self.svg
        return f'<g transform="translate({short(x)} {short(y)})">{self.svg}</g>'

    def lowered(self, by: float) -> "Box":
        return Box(self.at(0, by), self.width, self.below + by, self.above - by)

    def scaled(self, by: float) -> "Box":
        svg = self.svg if by == 1 else f'<g transform="scale({by:.5g})">{self.svg}</g>'
        return Box(svg, self.width * by, self.below * by, self.above * by)

    def centered(self, width: float) -> "Box":
        return Box(self.at((width - self.width) / 2, 0), width, self.below, self.above)


def row(boxes: Iterable[Box], gap: float = 0) -> Box:
    pieces, x, below, above = [], 0.0, 0.0, 0.0
    for box in boxes:
        pieces.append(box.at(x, 0))
        x, below, above = x + box.width + gap, max(below, box.below), max(above, box.above)
    return Box("".join(pieces), max(0, x - gap), below, above)


def stack(boxes: Iterable[Box], gap: float = 0) -> Box:
    """Return a block of these from top to bottom. One without height takes no gap."""
    pieces, y, width = [], 0.0, 0.0
    for box in boxes:
        if box.height:
            pieces.append(box.at(0, y + box.above))
            y, width = y + box.height + gap, max(width, box.width)
    return Box("".join(pieces), width, max(0, y - gap))


def element(tag: str, attributes: Mapping[str, str | float], inside: str = "") -> str:
    written = "".join(
        f' {name}="{escape(value) if isinstance(value, str) else short(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>"


def rectangle(x: float, y: float, width: float, height: float, fill: str) -> str:
    return element("rect", {"x": x, "y": y, "width": width, "height": height, "fill": fill})


def short(number: float) -> str:
    return f"{round(number, 2) + 0.0:.8g}"
