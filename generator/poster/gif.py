"""Pictures of one size as a GIF."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .panels import SIGN

Pixels = NDArray[np.uint32]  # each as 0xBBGGRR

# In milliseconds. A long run goes faster, so that it takes about a minute.
_STEP, _QUICKEST_STEP, _WHOLE, _REST = 1800, 200, 60_000, 3000
_SAMPLES = 5  # the frames from which the palette is chosen
_EXACT = 96  # so many of the commonest colors are kept as they are
_AT_ONCE = 4096  # colors that are compared with the palette


def gif_of(pngs: Sequence[bytes], advance: Callable[[int], object]) -> bytes:
    """All frames share one palette and have no dither, so that what stays does not flicker."""
    sampled = np.unique(np.linspace(0, len(pngs) - 1, _SAMPLES).round().astype(int)).tolist()
    samples = {at: _pixels(pngs[at]) for at in sampled}
    palette = _Palette(np.concatenate([each.ravel() for each in samples.values()]))

    def each_frame() -> Iterator[Image.Image]:
        for at, png in enumerate(pngs):
            yield palette.frame(samples[at] if at in samples else _pixels(png))
            advance(1)

    frames = each_frame()
    pace = max(_QUICKEST_STEP, min(_STEP, _WHOLE // len(pngs) // 10 * 10))
    saved = BytesIO()
    next(frames).save(
        saved,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[*[pace] * (len(pngs) - 1), _REST] if pngs[1:] else _REST,
        loop=0,
        comment=SIGN,
        optimize=False,
    )
    return saved.getvalue()


def _pixels(png: bytes) -> Pixels:
    image = Image.open(BytesIO(png), formats=["PNG"])
    rgba = image if image.mode == "RGBA" else image.convert("RGBA")
    return np.asarray(np.asarray(rgba).view("<u4")[..., 0] & 0xFFFFFF, np.uint32)


def _channels(colors: Pixels) -> NDArray[np.uint8]:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


class _Palette:
    """Pillow's own matching is coarse: it would turn white paper and pale regions gray."""

    def __init__(self, pixels: Pixels) -> None:
        colors, counts = np.unique(pixels, return_counts=True)
        ranked = _channels(colors[np.argsort(-counts, kind="stable")])
        self._colors = ranked[:_EXACT]
        if len(rest := ranked[_EXACT:]):
            reduced = Image.fromarray(rest[None]).quantize(256 - _EXACT).getpalette()
            self._colors = np.concatenate(
                [self._colors, np.array(reduced, np.uint8).reshape(-1, 3)]
            )
        self._places = np.zeros(1 << 24, np.uint16)  # of each color, counted from 1

    def frame(self, pixels: Pixels) -> Image.Image:
        places = self._places[pixels]
        is_new = places == 0
        new, known = (
            np.unique(pixels[is_new], return_counts=True)[0],
            self._colors.astype(np.float32),
        )
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            # The squared distances, less what is the same for all. They are whole, and so exact.
            distances = (known**2).sum(axis=1) - 2 * _channels(some).astype(np.float32) @ known.T
            self._places[some] = distances.argmin(axis=1) + 1
        places[is_new] = self._places[pixels[is_new]]
        image = Image.fromarray((places - 1).astype(np.uint8))
        image.putpalette(self._colors.tobytes())
        return image
