"""A picture, repainted round by round in the colors of its centers."""

import base64
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..clustering.trace import Floats, Labels
from ..examples.solved import Painting
from ..formatting import count, number
from .axes import WIDTH
from .captions import why_stopped
from .charts import chart
from .film import Film, Still, selection
from .scene import Frame, Node, headed, node, picture, shared, text
from .steps import Step

# Each repainting is a picture in the page, and the late ones look alike.
MOST_PAINTINGS = 6


def sizes(example: Painting) -> str:
    k = example.run.trace.k
    return (
        f"Before: 24 bits for each pixel, {example.bits_before:,} bits. After: "
        f"{example.bits_per_pixel} for each pixel and 24 for each of the {count(k, 'color')}, "
        f"{example.bits_after:,} bits."
    )


def original(example: Painting) -> Node:
    image = _image(_colors(example.run.trace.points), example.size, lossless=False)
    return picture(image, size=example.size, label="The original picture", kind="photo")


def painting_film(example: Painting) -> Film:
    trace, (width, height) = example.run.trace, example.size
    first = trace.rounds[0]
    shown = selection(len(trace.rounds), MOST_PAINTINGS - 1)
    states = [
        (first.labels, trace.start.centers),
        *((trace.rounds[at].labels, trace.rounds[at].centers) for at in shown),
    ]
    said = f"Each pixel takes the nearest of {count(trace.k, 'starting color')}."
    steps = [Step("Start", f"{said} {_error(example, first.assigned_cost)}")]
    for at in shown:
        done = trace.rounds[at]
        said = (
            why_stopped(trace)
            if done is trace.final
            else "Each color moves to the middle of its pixels."
        )
        steps.append(Step(f"Round {at + 1}", f"{said} {_error(example, done.cost)}"))
    layers = (
        node("g", _image(_colors(centers)[labels], example.size, lossless=True), part="painting")
        for labels, centers in states
    )
    plots = (
        headed("Original", original(example)),
        headed(
            count(trace.k, "color"),
            picture(*layers, size=example.size, label="The repainted picture", kind="photo"),
        ),
    )
    frames: list[Frame] = [
        {
            "painting.display": tuple(
                "inline" if other == at else "none" for other in range(len(states))
            ),
            **_palette_frame(labels, centers),
        }
        for at, (labels, centers) in enumerate(states)
    ]
    remarks = [sizes(example)]
    if example.original_size != example.size:
        remarks.append(f"The picture was first reduced to {width} × {height} pixels.")
    if len(shown) < len(trace.rounds):
        remarks.append(f"The replay shows {len(shown)} of the {len(trace.rounds)} rounds.")
    swatches = (node("rect", y=28, height=48, part="swatch") for _ in range(trace.k))
    return Film(
        kind="pair",
        plots=plots,
        steps=tuple(steps),
        frames=tuple(frames),
        stills={at: Still(plots, frames[at]) for at in selection(len(frames), 4)},
        charts=(chart("Palette, by share of pixels", *swatches, height=84), _bits(example)),
        remarks=tuple(remarks),
    )


def _error(example: Painting, cost: float) -> str:
    return f"The cost per pixel is {number(cost / len(example.run.trace.points))}."


def _colors(values: Floats) -> NDArray[np.uint8]:
    return values.round().clip(0, 255).astype(np.uint8)


def _image(pixels: NDArray[np.uint8], size: tuple[int, int], lossless: bool) -> Node:
    saved = BytesIO()
    image = Image.frombytes("RGB", size, pixels.tobytes())
    image.save(saved, "WEBP", lossless=lossless, quality=20 if lossless else 88, method=1)
    address = "data:image/webp;base64," + base64.b64encode(saved.getvalue()).decode()
    return shared(node("image", href=address, width=size[0], height=size[1]))


def _palette_frame(labels: Labels, centers: Floats) -> Frame:
    """Lay the colors out from dark to light."""
    widths = WIDTH * np.bincount(labels, minlength=len(centers)) / len(labels)
    order = np.argsort(centers.sum(axis=1), kind="stable")
    lefts = np.empty(len(centers))
    lefts[order] = np.cumsum(widths[order]) - widths[order]
    return {
        "swatch.x": tuple(f"{left:.1f}" for left in lefts),
        "swatch.width": tuple(f"{width + 0.4:.1f}" for width in widths),
        "swatch.fill": tuple(f"#{color.tobytes().hex()}" for color in _colors(centers)),
    }


def _bits(example: Painting) -> Node:
    bars = []
    for y, name, bits in ((39, "Before", example.bits_before), (67, "After", example.bits_after)):
        length = 220 * bits / max(example.bits_before, example.bits_after)
        bars += [
            text(name, 0, y, "tick start"),
            node("rect", x=66, y=y - 9, width=length, height=18, rx=2, class_="other"),
            text(f"{bits:,}", 74 + length, y, "name start"),
        ]
    return chart("Size in bits", *bars, height=84, label=sizes(example))
