"""CSS colors as plain sRGB, in the light theme."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tinycss2.color4 import parse_color

from .values import Invalid, Token, arguments_of, tokens_of

Triple = Sequence[float]
# Björn Ottosson's matrices, between linear sRGB, the eye's three cones and Oklab.
_RGB_TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_CONES_TO_LAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_LAB_TO_CONES = (
    (1, 0.3963377774, 0.2158037573),
    (1, -0.1055613458, -0.0638541728),
    (1, -0.0894841775, -1.2914855480),
)
_CONES_TO_RGB = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)


class Color(NamedTuple):
    rgb: Triple  # from 0 to 1
    alpha: float = 1

    @property
    def hex(self) -> str:
        return "#" + "".join(f"{round(255 * min(max(each, 0), 1)):02x}" for each in self.rgb)


@lru_cache(maxsize=1024)
def color_of(value: str) -> Color:
    match [token for token in tokens_of(value) if token.type != "whitespace"]:
        case [token]:
            return _color(token)
    raise Invalid


def _color(token: Token) -> Color:
    if token.type == "function":
        match token.lower_name, arguments_of(token):
            case "light-dark", [[light], _]:
                return _color(light)
            case "color-mix", [[_, space, *_], first, second]:
                return _mixed(first, second, is_srgb=space.serialize() == "srgb")
    color = parse_color(token)
    if color is None or isinstance(color, str):
        raise Invalid
    numbers = [each or 0 for each in color.coordinates]
    match color.space:
        case "srgb" | "display-p3":
            return Color(numbers, color.alpha)
        case "hsl" | "hwb":
            return Color(color.to("srgb").coordinates, color.alpha)
        case "oklab":
            return Color(_from_oklab(numbers), color.alpha)
        case "oklch":
            lightness, chroma, hue = numbers[0], numbers[1], math.radians(numbers[2])
            lab = lightness, chroma * math.cos(hue), chroma * math.sin(hue)
            return Color(_from_oklab(lab), color.alpha)
    raise Invalid


def _mixed(first: list[Token], second: list[Token], is_srgb: bool) -> Color:
    """Mix two colors, each with or without its share. Any space but sRGB is taken for Oklab."""
    (one, share), (other, rest) = _with_share(first), _with_share(second)
    share = share if share is not None else 0.5 if rest is None else 1 - rest
    weight, other_weight = share * one.alpha, (1 - share if rest is None else rest) * other.alpha
    if not (alpha := weight + other_weight):
        return Color(one.rgb, 0)
    ends = (one.rgb, other.rgb) if is_srgb else (_to_oklab(one.rgb), _to_oklab(other.rgb))
    mix = [(a * weight + b * other_weight) / alpha for a, b in zip(*ends, strict=True)]
    return Color(mix if is_srgb else _from_oklab(mix), min(alpha, 1))


def _with_share(tokens: list[Token]) -> tuple[Color, float | None]:
    shares = [token.value / 100 for token in tokens if token.type == "percentage"]
    colors = [_color(token) for token in tokens if token.type != "percentage"]
    if len(colors) != 1:
        raise Invalid
    return colors[0], shares[0] if shares else None


def _to_oklab(rgb: Triple) -> Triple:
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb]
    return _times(_CONES_TO_LAB, list(map(math.cbrt, _times(_RGB_TO_CONES, linear))))


def _from_oklab(lab: Triple) -> Triple:
    linear = _times(_CONES_TO_RGB, [each**3 for each in _times(_LAB_TO_CONES, lab)])
    return [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear]


def _times(matrix: Sequence[Triple], vector: Triple) -> Triple:
    return [sum(a * b for a, b in zip(line, vector, strict=True)) for line in matrix]
