"""Short cuts for the two kinds of frame (RFC 6455, 5.2) that are nearly all traffic. The library does the rest."""

from functools import lru_cache

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_CLIENT_HEADER = 6  # with the mask
_SHORT, _MEDIUM = 126, 2**16  # a length below these takes no more bytes, or two


@lru_cache(maxsize=1)
def text_frame(payload: bytes) -> bytes:
    """Cached, so that a state is framed once for the whole room."""
    if _SHORT <= len(payload) < _MEDIUM:
        return b"\x81\x7e" + len(payload).to_bytes(2) + payload
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


def short_text(data: bytes) -> bytes | None:
    """The payload, if this is one short text frame from a client and nothing else."""
    size = len(data) - _CLIENT_HEADER
    if 0 < size < _SHORT and data[0] == _WHOLE_TEXT and data[1] == _MASKED + size:
        return apply_mask(data[_CLIENT_HEADER:], data[2:_CLIENT_HEADER])
    return None


def least_size(frame: Frame) -> int:
    """The bytes that a client needs to send it."""
    size = len(frame.data)
    return _CLIENT_HEADER + size + (0 if size < _SHORT else 2 if size < _MEDIUM else 8)
