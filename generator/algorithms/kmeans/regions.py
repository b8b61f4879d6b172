"""The part of a plot that is nearest to each center."""

import math
from collections.abc import Sequence
from itertools import pairwise, product

from ...film.axes import Box
from ...film.scene import path
from .trace import Distance

Corner = tuple[float, float]
Polygon = list[Corner]

# An outline glides to the next one only if both have as many corners.
CORNERS = 12
# Places come from arithmetic on a drawing 400 units wide; nearer than this is a tie.
TIE = 1e-7


def regions(centers: Sequence[Corner], box: Box, distance: Distance) -> list[list[Polygon]]:
    """Return each center's region as convex pieces. A tie goes to the earlier center."""
    left, top, right, bottom = box
    xs, ys = [left, right], [top, bottom]
    if distance == "manhattan":
        # Between the lines through the centers, every Manhattan distance is linear.
        xs = sorted({*xs, *(x for x, _ in centers)})
        ys = sorted({*ys, *(y for _, y in centers)})

    def measure(corner: Corner, center: Corner) -> float:
        dx, dy = corner[0] - center[0], corner[1] - center[1]
        return abs(dx) + abs(dy) if distance == "manhattan" else dx * dx + dy * dy

    found: list[list[Polygon]] = [[] for _ in centers]
    for (x0, x1), (y0, y1) in product(pairwise(xs), pairwise(ys)):
        # The nearest rival comes first, since it leaves most centers nothing.
        middle = ((x0 + x1) / 2, (y0 + y1) / 2)
        rivals = sorted(enumerate(centers), key=lambda rival: measure(middle, rival[1]))
        for own, center in enumerate(centers):
            piece = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
            for other, rival in rivals:
                if piece and other != own:
                    excess = [measure(corner, center) - measure(corner, rival) for corner in piece]
                    tied = all(abs(value) <= TIE for value in excess)
                    piece = ([] if other < own else piece) if tied else _clip(piece, excess)
            if len(piece) > 2:
                found[own].append(piece)
    return found


def _clip(polygon: Polygon, excess: list[float]) -> Polygon:
    """Keep the part where a linear function, given at the corners, is not positive."""
    kept = []
    for (a, at_a), (b, at_b) in pairwise(
        [*zip(polygon, excess, strict=True), (polygon[0], excess[0])]
    ):
        if at_a <= TIE:
            kept.append(a)
        if min(at_a, at_b) < -TIE and max(at_a, at_b) > TIE:
            share = at_a / (at_a - at_b)
            kept.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
    return kept


def outline(pieces: list[Polygon]) -> str:
    """Return a region as the `d` of a path."""
    return "".join(path((round(x), round(y)) for x, y in piece) + "z" for piece in pieces)


def gliding(pieces: list[Polygon], before: list[Polygon]) -> list[Polygon]:
    """Return a region with its corners repeated, so that it glides from the one before.

    Where it can, each corner follows one of the earlier corners, which keeps the borders straight.
    """
    if len(pieces) != 1:
        return pieces
    padded, earlier = _padded(pieces[0]), before[0] if len(before) == 1 else []
    old, new = list(dict.fromkeys(earlier)), list(dict.fromkeys(padded))
    if len(old) != len(new) or len(earlier) != len(padded):
        return [padded]
    turned = (new[at:] + new[:at] for at in range(len(new)))
    nearest = min(turned, key=lambda corners: sum(map(math.dist, old, corners)))
    return [[nearest[old.index(corner)] for corner in earlier]]


def _padded(polygon: Polygon) -> Polygon:
    """Repeat corners so that the nth lies in about the same direction in every frame."""
    x0, y0 = (sum(values) / len(polygon) for values in zip(*polygon, strict=True))
    turns = sorted((math.atan2(y - y0, x - x0) / math.tau + 0.5, (x, y)) for x, y in polygon)
    padded: Polygon = []
    for index, (turn, corner) in enumerate(turns):
        later = len(turns) - index - 1
        until = round(CORNERS * (turn + turns[index + 1][0]) / 2) if later else CORNERS
        padded += [corner] * max(1, min(until, CORNERS - later) - len(padded))
    return padded
