"""A PNG or JPEG file as the colors that a viewer sees."""

import warnings
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ..errors import Location, check_limit
from .limits import MAX_PIXELS
from .points import Floats, Size

LONG_SIDE = 256


def read_picture(path: Path, location: Location) -> tuple[Floats, Size, Size]:
    """Return the (n, 3) pixels row by row, their width and height, and those of the file."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=["PNG", "JPEG"]) as image,
        ):
            check_limit(
                location, image.width * image.height, "pixels", MAX_PIXELS, "make it smaller"
            )
            ImageOps.exif_transpose(image, in_place=True)
            picture = _on_white(image)
    except Image.DecompressionBombError:
        raise location.error(
            f"the picture is past the limit of {MAX_PIXELS:,} pixels", "make it smaller"
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise location.error(
            f'"{path.name}" is damaged, or is not a PNG or JPEG picture', "export it again as one"
        ) from None
    original = picture.size
    picture.thumbnail((LONG_SIDE, LONG_SIDE), Image.Resampling.BOX)
    return np.asarray(picture, np.float64).reshape(-1, 3), picture.size, original


def _on_white(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit gray to 255 rather than scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    colors = _in_srgb(image, profile) if profile else image.convert("RGB")
    if not image.has_transparency_data:
        return colors
    colors.putalpha(image.convert("RGBA").getchannel("A"))
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, colors).convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """Return the colors that an ICC profile means. Like a browser, ignore one that does not fit."""
    from PIL import ImageCms

    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    try:
        to_srgb = ImageCms.buildTransform(
            BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except ImageCms.PyCMSError:
        return image.convert("RGB")
    if mode == "RGB":
        # The many profiles of sRGB itself differ by rounding, which must not change a run.
        samples = np.array([list(product(range(0, 256, 15), repeat=3))], np.uint8)
        converted = np.asarray(to_srgb.apply(Image.fromarray(samples)), int)
        if np.abs(converted - samples).max() <= 1:
            return image.convert("RGB")
    return to_srgb.apply(image.convert(mode))
