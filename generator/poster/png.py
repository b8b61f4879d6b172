"""An SVG of ours as pixels."""

import struct
from zlib import crc32

from resvg_py import svg_to_bytes

from .letters import font_file
from .panels import SIGN

_HEADER = 33  # bytes: PNG's signature and its first chunk
_FAMILY = "Stepnotes Sans"


def png_of(svg: str, zoom: int = 1) -> bytes:
    # The font is for signs that become empty boxes, and for the text in an author's own SVG.
    data = bytes(
        svg_to_bytes(
            svg_string=svg,
            zoom=zoom,
            skip_system_fonts=True,
            font_files=[font_file("sans")],
            font_family=_FAMILY,
            serif_family=_FAMILY,
            sans_serif_family=_FAMILY,
        )
    )
    chunk = b"tEXtSoftware\0" + SIGN.encode()
    signed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk))
    return data[:_HEADER] + signed + data[_HEADER:]
