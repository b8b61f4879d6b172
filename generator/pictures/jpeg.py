"""A JPEG file with only the segments that draw it."""

import re
from collections.abc import Iterator

from . import DamagedError, exif, take

_START, _END, _SCAN, _COMMENT = 0xD8, 0xD9, 0xDA, 0xFE
_JFIF, _EXIF, _PROFILE, _ADOBE = 0xE0, 0xE1, 0xE2, 0xEE
_APPLICATIONS = range(0xE0, 0xF0)
_CODING = {*range(0xC0, 0xD0), *range(0xDA, 0xE0)}  # frames, scans and their tables
# After 0xFF, a zero or a restart code belongs to the scan, and a further 0xFF is filling.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def cleaned(data: bytes) -> bytes:
    kept = [bytes([0xFF, _START])]
    has_exif = has_scan = False
    for marker, body, scan in _segments(data):
        if marker in _CODING:
            kept += [_segment(marker, body), scan]
            has_scan |= marker == _SCAN
        elif marker not in _APPLICATIONS and marker != _COMMENT:
            raise DamagedError
        elif has_scan:
            continue  # viewers have settled the look by now
        elif marker == _JFIF and body.startswith(b"JFIF\0") and len(body) >= 14:
            kept.append(_segment(marker, body[:12] + b"\0\0"))  # a thumbnail of 0 × 0 pixels
        elif marker == _EXIF and body.startswith(b"Exif\0") and not has_exif:
            has_exif = True
            if block := exif.cleaned(body[6:]):
                kept.append(_segment(marker, body[:6] + block))
        elif marker == _PROFILE and body.startswith(b"ICC_PROFILE\0"):
            kept.append(_segment(marker, body))
        elif marker == _ADOBE and body.startswith(b"Adobe"):
            kept.append(_segment(marker, body[:12]))  # says how the colors are coded
    if not has_scan:
        raise DamagedError
    return b"".join([*kept, bytes([0xFF, _END])])


def _segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Yield each marker of the first picture, its body, and for a scan its coded pixels."""
    at = _next_marker(data, 2)
    while (marker := data[at + 1]) != _END:
        length = int.from_bytes(take(data, at + 2, 2))
        body = take(data, at + 4, length - 2)
        end = at + 2 + length
        at = _next_marker(data, end)
        # Some cameras leave stray bytes between segments, which decoders skip.
        yield marker, body, data[end:at] if marker == _SCAN else b""


def _next_marker(data: bytes, start: int) -> int:
    found = _MARKER.search(data, start)
    if not found:
        raise DamagedError
    return found.start()


def _segment(marker: int, body: bytes) -> bytes:
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body
