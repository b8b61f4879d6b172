"""Finding metadata in the formats from which we cannot remove it."""

import re
import struct
from collections.abc import Iterator

from . import DamagedError, take

_PRIVATE_TIFF_TAGS = {
    *(271, 272, 316),  # the camera's make and model, and the computer
    *(315, 33432, 40093),  # artist, copyright and Windows' author
    *(700, 33723, 34377),  # XMP, IPTC and Photoshop's resources
    *(34665, 34853),  # EXIF and GPS
}
_PRIVATE_BOXES = {b"Exif", b"xml ", b"uuid", b"brob", b"jumb", b"mpvd"}
# An entry in a HEIF file's list of items: its version, flags, id, protection and type.
# XMP has the type "mime".
_PRIVATE_ITEM = re.compile(rb"infe(?:\x02.{7}|\x03.{9})(?:Exif|mime|uri )", re.DOTALL)


def in_tiff(data: bytes) -> bool:
    """Look through every page of a TIFF or BigTIFF file."""
    order = "<" if data.startswith(b"II") else ">"
    is_big = b"+" in data[2:4]
    count_code, offset_code, entry_size = ("Q", "Q", 20) if is_big else ("H", "I", 12)

    def number(code: str, at: int) -> int:
        return int(struct.unpack(order + code, take(data, at, struct.calcsize(order + code)))[0])

    seen = set()
    page = number(offset_code, 8 if is_big else 4)
    while page:
        if page in seen:
            raise DamagedError
        seen.add(page)
        first = page + struct.calcsize(count_code)
        end = first + entry_size * number(count_code, page)
        if any(number("H", at) in _PRIVATE_TIFF_TAGS for at in range(first, end, entry_size)):
            return True
        page = number(offset_code, end)
    return False


def in_boxes(data: bytes) -> bool:
    """Look through a HEIC, AVIF, JPEG XL or JPEG 2000 file."""
    return any(
        name in _PRIVATE_BOXES or (name in (b"meta", b"moov") and _PRIVATE_ITEM.search(body))
        for name, body in _boxes(data)
    )


def _boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at < len(data):
        size, name = struct.unpack(">I4s", take(data, at, 8))
        header = 8
        if size == 0:  # up to the end of the file
            size = len(data) - at
        elif size == 1:  # too large for four bytes
            size, header = int.from_bytes(take(data, at + 8, 8)), 16
        yield name, take(data, at + header, size - header)
        at += size
