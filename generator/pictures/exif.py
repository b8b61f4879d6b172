"""An EXIF block, cut down to the tags that change how its picture looks.

The tags are copied with their types. Pillow would correct a wrong type, and browsers would then
obey a tag that they had ignored.
"""

import struct
from contextlib import suppress
from typing import NamedTuple

from . import DamagedError, take

PREFIX = b"Exif\0\0"

_ORDERS = {b"II*\0": "<", b"MM\0*": ">"}
_TYPE_SIZES = {2: 1, 3: 2, 4: 4, 5: 8, 9: 4, 10: 8}
_TEXT, _LONG = 2, 4
_ADOBE_RGB = b"R03\0"

# The tags to keep, each with its number of values, or with the tags to keep of the directory
# that it points at. Browsers scale a picture whose resolution and stated size agree.
_Allowed = dict[int, "int | _Allowed"]
_ALLOWED: _Allowed = {
    0x0112: 1,  # Orientation
    0x011A: 1,  # XResolution
    0x011B: 1,  # YResolution
    0x0128: 1,  # ResolutionUnit
    0x013E: 2,  # WhitePoint
    0x013F: 6,  # PrimaryChromaticities
    0x8769: {
        0xA001: 1,  # ColorSpace
        0xA002: 1,  # PixelXDimension
        0xA003: 1,  # PixelYDimension
        0xA005: {0x0001: 4},  # InteroperabilityIndex, by which cameras mark Adobe RGB
        0xA500: 1,  # Gamma
    },
}


class _Tag(NamedTuple):
    type: int
    values: int
    data: "bytes | dict[int, _Tag]"


def cleaned(block: bytes) -> bytes:
    """Return a new block, or nothing if no tag is left. What cannot be read is left out."""
    tiff = block.removeprefix(PREFIX)
    order = _ORDERS.get(tiff[:4])
    if not order or len(tiff) < 8:
        return b""
    tags = _read(tiff, order, struct.unpack_from(f"{order}I", tiff, 4)[0], _ALLOWED)
    if not tags:
        return b""
    return block[: len(block) - len(tiff) + 4] + struct.pack(f"{order}I", 8) + _write(tags, order)


def _read(tiff: bytes, order: str, start: int, allowed: _Allowed) -> dict[int, _Tag]:
    count = int.from_bytes(tiff[start : start + 2], "little" if order == "<" else "big")
    entries = tiff[start + 2 : start + 2 + 12 * count]
    whole_entries = entries[: len(entries) // 12 * 12]
    tags: dict[int, _Tag] = {}
    for number, kind, values, field in struct.iter_unpack(f"{order}HHI4s", whole_entries):
        wanted = allowed.get(number)
        if wanted is None or number in tags:
            continue
        (offset,) = struct.unpack(f"{order}I", field)
        if isinstance(wanted, dict):
            if inner := _read(tiff, order, offset, wanted):
                tags[number] = _Tag(_LONG, 1, inner)
        elif values == wanted and kind in _TYPE_SIZES and (kind != _TEXT or field == _ADOBE_RGB):
            size = values * _TYPE_SIZES[kind]
            with suppress(DamagedError):
                data = field[:size] if size <= 4 else take(tiff, offset, size)
                tags[number] = _Tag(kind, values, data)
    return tags


def _write(tags: dict[int, _Tag], order: str, start: int = 8) -> bytes:
    """Return a directory that will lie at `start`, followed by all that it points at."""
    entries, behind = b"", b""
    end = start + 2 + 12 * len(tags) + 4
    for number, (kind, values, data) in sorted(tags.items()):
        entries += struct.pack(f"{order}HHI", number, kind, values)
        if isinstance(data, bytes) and len(data) <= 4:
            entries += data.ljust(4, b"\0")
        else:
            offset = end + len(behind)
            entries += struct.pack(f"{order}I", offset)
            behind += data if isinstance(data, bytes) else _write(data, order, offset)
    no_next_directory = bytes(4)
    return struct.pack(f"{order}H", len(tags)) + entries + no_next_directory + behind
