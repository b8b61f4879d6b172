"""A PNG file with only the chunks that draw it."""

from collections.abc import Iterator
from zlib import crc32

from . import DamagedError, exif, take

_KEPT = {
    *(b"IHDR", b"PLTE", b"IDAT", b"IEND"),
    *(b"tRNS", b"bKGD"),  # transparency
    *(b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"sBIT", b"cICP", b"mDCV", b"cLLI"),  # color
    *(b"acTL", b"fcTL", b"fdAT"),  # animation
    b"pHYs",  # pixel density
    b"eXIf",
}


def cleaned(data: bytes) -> bytes:
    kept = [data[:8]]
    names = []
    for name, body, checksum in _chunks(data):
        if name not in _KEPT:
            if name[:1].isupper():  # the picture cannot be drawn without this chunk
                raise DamagedError
            continue
        if checksum != _checksum(name, body):
            raise DamagedError
        if name == b"eXIf":
            if name not in names and (block := exif.cleaned(body)):
                kept += [len(block).to_bytes(4), name, block, _checksum(name, block)]
        else:
            kept += [len(body).to_bytes(4), name, body, checksum]
        names.append(name)
    if names[0] != b"IHDR" or b"IDAT" not in names:
        raise DamagedError
    return b"".join(kept)


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes, bytes]]:
    """Yield the name, body and checksum of each chunk, up to the one that ends the picture."""
    at, name = 8, b""
    while name != b"IEND":
        size, name = int.from_bytes(take(data, at, 4)), take(data, at + 4, 4)
        if not name.isalpha():
            raise DamagedError
        yield name, take(data, at + 8, size), take(data, at + 8 + size, 4)
        at += 12 + size


def _checksum(name: bytes, body: bytes) -> bytes:
    return crc32(body, crc32(name)).to_bytes(4)
