"""The centers of a plot: each a large copy of its cluster's symbol, with its name."""

from collections.abc import Sequence

from ..clustering.trace import Floats
from .axes import Axes, Box
from .labels import RING, find_room, square
from .scene import Node, node, translate

# There are this many colors and symbols. Further clusters use them again, and cannot gather.
STYLED_CLUSTERS = 10
# Past this many centers, their names would hide the plot.
MOST_NAMED = 16


def center_layer(k: int, part: str, hollow: bool) -> Node:
    """A hollow center lets the point under it show. In a crowd only a solid one stands out."""
    centers = (
        node(
            "g",
            node("use", href=f"#symbol:{at % STYLED_CLUSTERS + 1}"),
            *([node("text", f"c{at + 1}")] if k <= MOST_NAMED else []),
            part=part,
            data_c=at + 1,
        )
        for at in range(k)
    )
    return node("g", *centers, class_="centers hollow" if hollow else "centers")


def center_styles(axes: Axes, centers: Floats, taken: Sequence[Box]) -> list[str]:
    """Return CSS that puts each center in its place, with its name clear of what is taken."""
    places = axes.place_centers(centers).tolist()
    if len(places) > MOST_NAMED:
        return [translate(*place) for place in places]
    busy = [*taken, *(square(place, RING * 0.7) for place in places)]
    styles = []
    for at, place in enumerate(places):
        offset, box = find_room(f"c{at + 1}", place, RING, busy, axes.box[3])
        busy.append(box)
        styles.append(f"{translate(*place)};--label:{offset}")
    return styles


def origins(axes: Axes, centers: Floats) -> str:
    """Return, as CSS, the place around which each cluster gathers."""
    places = axes.place(centers[:STYLED_CLUSTERS]).round().astype(int).tolist()
    return ";".join(f"--o{number}:{x}px {y}px" for number, (x, y) in enumerate(places, 1))
