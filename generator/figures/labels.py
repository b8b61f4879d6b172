"""Puts names beside the things that they name, clear of each other."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from .axes import LETTER, LINE, WIDTH, Box

Place = Sequence[float]

# Text is this many units to the em on a phone. Offsets are given in ems, to follow its size.
EM = 15.0
DOT, RING = 7.0, 17.0
ABOVE = ((0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (0, 1))
BELOW = tuple((x, -y) for x, y in ABOVE)


def square(place: Place, radius: float) -> Box:
    x, y = place
    return (x - radius, y - radius, x + radius, y + radius)


def _overlap(a: Box, b: Box) -> float:
    across = min(a[2], b[2]) - max(a[0], b[0])
    return across * max(0.0, min(a[3], b[3]) - max(a[1], b[1])) if across > 0 else 0.0


def is_clear(box: Box, taken: Sequence[Box]) -> bool:
    return all(_overlap(box, other) < 1 for other in taken)


def find_room(
    words: str,
    place: Place,
    gap: float,
    taken: Sequence[Box],
    height: float,
    directions: Sequence[tuple[int, int]] = ABOVE,
) -> tuple[str, Box]:
    """Return a label's offset from its place as CSS, and its box.

    It takes the first free direction, or else the one that covers least.
    """
    letters = sum(1.8 if east_asian_width(letter) in "WF" else 1 for letter in words)
    half_width, half_height = letters * LETTER / 2 + 1.5, LINE / 2
    options = []
    for across, down in directions:
        reach = gap * (0.72 if across and down else 1)
        dx, dy = across * (reach + half_width), down * (reach + half_height)
        x, y = place[0] + dx, place[1] + dy
        box = (x - half_width, y - half_height, x + half_width, y + half_height)
        outside = 4 * half_width * half_height - _overlap(box, (0, 0, WIDTH, height))
        covered = 10 * outside + sum(_overlap(box, other) for other in taken)
        options.append((covered, f"{dx / EM:.2g}em {dy / EM:.2g}em", box))
        if covered < 1:
            break
    return min(options, key=lambda option: option[0])[1:]
