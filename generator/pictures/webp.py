"""A WebP file with only the chunks that draw it."""

from collections.abc import Iterator

from . import DamagedError, exif, take

_PIXELS = {b"VP8 ", b"VP8L"}
_IN_FRAME = {*_PIXELS, b"ALPH"}
_FRAME_HEADER = 16  # bytes: place, size, duration and blending
_HAS_EXIF, _HAS_XMP = 0x08, 0x04


def cleaned(data: bytes) -> bytes:
    size = int.from_bytes(data[4:8], "little")
    chunks = list(_chunks(take(data, 12, size - 4)))
    if not any(name in (*_PIXELS, b"ANMF") for name, _ in chunks):
        raise DamagedError
    block = exif.cleaned(next((body for name, body in chunks if name == b"EXIF"), b""))
    kept = [b"WEBP"]
    for name, body in chunks:
        if name == b"VP8X":
            header = take(body, 0, 10)
            absent = _HAS_XMP if block else _HAS_XMP | _HAS_EXIF
            kept.append(_chunk(name, bytes([header[0] & ~absent]) + header[1:]))
        elif name == b"ANMF":
            inside = (_chunk(*c) for c in _chunks(body[_FRAME_HEADER:]) if c[0] in _IN_FRAME)
            kept.append(_chunk(name, take(body, 0, _FRAME_HEADER) + b"".join(inside)))
        elif name in (*_IN_FRAME, b"ICCP", b"ANIM"):
            kept.append(_chunk(name, body))
    if block:
        kept.append(_chunk(b"EXIF", block))
    return _chunk(b"RIFF", b"".join(kept))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at < len(data):
        size = int.from_bytes(take(data, at + 4, 4), "little")
        yield data[at : at + 4], take(data, at + 8, size)
        at += 8 + size + size % 2


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)
