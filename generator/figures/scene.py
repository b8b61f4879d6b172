"""A drawing whose named parts change from frame to frame.

A frame maps "part.attribute" to a value, or "part.text" to the part's text. Where several
elements share a part's name, a tuple holds one value for each; so does the shorter `EACH + "112"`.
The script applies frames to the page in the same way that `Canvas.draw` applies them here.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

Value = str | int | tuple[str | int, ...]
Frame = Mapping[str, Value]

# Markup shorter than this costs less to repeat than to refer to.
WORTH_SHARING = 60
EACH = "\0"
UNSEEN = ";opacity:0"


@dataclass(frozen=True, eq=False)
class Node:
    tag: str
    attributes: Mapping[str, object]
    children: tuple["Node | str", ...]
    part: str = ""


def node(tag: str, *children: Node | str, part: str = "", **attributes: object) -> Node:
    """Return an element. `class_` is written as `class`, and `data_point` as `data-point`."""
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    return Node(tag, named, children, part)


def shared(*children: Node) -> Node:
    """Return artwork that never changes. A page holds it once, however often it is drawn."""
    return Node("shared", {}, children)


def picture(*children: Node, size: tuple[float, float], label: str, kind: str) -> Node:
    box = f"0 0 {unit(size[0])} {unit(size[1])}"
    return node("svg", *children, viewBox=box, role="img", aria_label=label, class_=kind)


def headed(title: str, scene: Node, *more: Node) -> Node:
    """Return a picture under a heading, to stand beside others."""
    return node("div", node("p", node("b", title), *more, class_="plot-heading"), scene)


def text(words: str, x: float, y: float, style: str, part: str = "") -> Node:
    return node("text", words, x=x, y=y, class_=style, part=part)


def unit(value: float) -> str:
    """Return a length in the drawing. A tenth of a unit is finer than any screen shows."""
    return f"{round(value, 1) + 0.0:g}"


def path(places: Iterable[Iterable[float]]) -> str:
    """Return the `d` of straight lines through these places."""
    return "M" + " ".join(unit(value) for place in places for value in place)


def drawn_to(length: float) -> str:
    """Return the dash pattern that shows only this much of a line."""
    return f"{unit(length)} 9999"


def translate(x: float, y: float) -> str:
    return f"translate:{unit(x)}px {unit(y)}px"


def _is_unseen(attributes: Mapping[str, object]) -> bool:
    """A still leaves out what only waits for a later frame, or for the pointer."""
    return (
        attributes.get("d") == ""
        or attributes.get("display") == "none"
        or attributes.get("class") == "spot"
        or attributes.get("stroke-dasharray") == drawn_to(0)
        or str(attributes.get("style")).endswith(UNSEEN)
    )


class Canvas:
    """Writes the drawings of one figure, with ids that start with `key`."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._repeats: dict[Node, str] = {}

    def draw(self, scene: Node, frame: Frame, live: bool = False) -> Markup:
        """Return the scene as it looks in a frame. A live one names its parts for the script."""
        changes: dict[str, dict[str, Value]] = defaultdict(dict)
        for key, value in frame.items():
            part, attribute = key.split(".")
            is_digits = isinstance(value, str) and value.startswith(EACH)
            changes[part][attribute] = tuple(str(value)[1:]) if is_digits else value
        seen: Counter[str] = Counter()

        def write(item: Node | str) -> str:
            if isinstance(item, str):
                return escape(item)
            if item.tag == "shared":
                return self._share(item)
            attributes = dict(item.attributes)
            if item.part:
                for name, value in changes[item.part].items():
                    attributes[name] = value[seen[item.part]] if isinstance(value, tuple) else value
                seen[item.part] += 1
                if live:
                    attributes["data-part"] = item.part
            if not live and _is_unseen(attributes):
                return ""
            children = [str(attributes.pop("text"))] if "text" in attributes else item.children
            written = "".join(
                f' {name}="{unit(value) if isinstance(value, float) else escape(str(value))}"'
                for name, value in attributes.items()
            )
            inside = "".join(map(write, children))
            if inside or item.tag == "span":
                return f"<{item.tag}{written}>{inside}</{item.tag}>"
            return "" if item.tag == "g" and not live else f"<{item.tag}{written}/>"

        return Markup(write(scene))

    def _share(self, artwork: Node) -> str:
        if artwork in self._repeats:
            return self._repeats[artwork]
        markup = "".join(
            self.draw(child, {}) for child in artwork.children if isinstance(child, Node)
        )
        if len(markup) < WORTH_SHARING:
            return self._repeats.setdefault(artwork, markup)
        name = f"{self._key}-{len(self._repeats)}"
        self._repeats[artwork] = f'<use href="#{name}"/>'
        return f'<g id="{name}">{markup}</g>'
