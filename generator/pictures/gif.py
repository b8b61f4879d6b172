"""A GIF file with only the blocks that draw it."""

from . import DamagedError, take

_FRAME, _EXTENSION, _END = b",", b"!", b";"
_KEPT_EXTENSIONS = (
    b"!\xf9",  # a frame's delay and transparency
    b"!\xff\x0bNETSCAPE2.0",  # looping
    b"!\xff\x0bANIMEXTS1.0",  # looping
    b"!\xff\x0bICCRGBG1012",  # color profile
)


def cleaned(data: bytes) -> bytes:
    at = 13 + _palette_size(take(data, 10, 1)[0])
    kept = [take(data, 0, at)]
    # Some programs leave out the mark at the end, and browsers do not miss it.
    while (kind := data[at : at + 1]) not in (_END, b""):
        if kind == _FRAME:
            end = _end_of_block(data, at + 11 + _palette_size(take(data, at + 9, 1)[0]))
        elif kind == _EXTENSION:
            end = _end_of_block(data, at + 2)
        else:
            raise DamagedError
        if kind == _FRAME or data.startswith(_KEPT_EXTENSIONS, at):
            kept.append(data[at:end])
        at = end
    return b"".join([*kept, _END])


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _end_of_block(data: bytes, at: int) -> int:
    """Skip pieces that each start with their length, up to an empty one."""
    while size := take(data, at, 1)[0]:
        at += 1 + size
    return at + 1
