"""Short cuts for the frames (RFC 6455, 5.2, and RFC 7692) that are nearly all traffic. The library does the rest."""

import zlib
from collections.abc import Sequence

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, apply_mask  # type: ignore[attr-defined]

# Each message stands alone, so the same bytes serve a whole room and no socket keeps a compressor.
OFFERED = (ServerPerMessageDeflateFactory(server_no_context_takeover=True, client_no_context_takeover=True),)
# Two packets. The state of a few friends is less: compressing it would cost more time than sending it.
LARGE_BYTES = 2_800
# This comes several times a second, so it pays much sooner.
_PROGRESS, _LARGE_PROGRESS_BYTES = b'{"type":"progress"', 256
_HUGE_BYTES = 2**14  # from here on, the time that other rooms wait matters more than the last few bytes

_WHOLE_TEXT, _WHOLE_DEFLATED_TEXT = 0x81, 0xC1
_MASKED = 0x80
_CLIENT_HEADER = 6  # with the mask
_SHORT, _MEDIUM = 126, 2**16  # a length below these takes no more bytes, or two
_FLUSHED = b"\x00\x00\xff\xff"  # ends every deflated message, and is left off on the wire


class Framer:
    """Keeps the last payload's frames, so that a state is framed and compressed once for the whole room."""

    __slots__ = ("_deflated", "_payload", "_plain")

    def __init__(self) -> None:
        self._payload = self._plain = self._deflated = b""

    def frame(self, payload: bytes, may_deflate: bool) -> bytes:
        if payload is not self._payload:
            self._payload, self._plain, self._deflated = payload, b"", b""
        if may_deflate and len(payload) >= (_LARGE_PROGRESS_BYTES if payload.startswith(_PROGRESS) else LARGE_BYTES):
            self._deflated = self._deflated or _framed(_WHOLE_DEFLATED_TEXT, _deflate(payload))
            return self._deflated
        self._plain = self._plain or _framed(_WHOLE_TEXT, payload)
        return self._plain


class Meter(Extension):
    """Counts the bytes of an unfinished frame that the library holds. As an extension it sees frames as they came."""

    unparsed = 0

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        size = len(frame.data)
        self.unparsed -= _CLIENT_HEADER + size + (0 if size < _SHORT else 2 if size < _MEDIUM else 8)
        return frame

    def encode(self, frame: Frame) -> Frame:
        return frame


def may_deflate(agreed: Sequence[Extension]) -> bool:
    """The rare client that asks for a smaller window than everyone's is sent plain frames."""
    return any(isinstance(each, PerMessageDeflate) and each.local_max_window_bits == zlib.MAX_WBITS for each in agreed)


def short_text(data: bytes, may_inflate: bool) -> bytes | None:
    """The payload, if this is one short text frame from a client and nothing else."""
    size = len(data) - _CLIENT_HEADER
    if 0 < size < _SHORT and data[1] == _MASKED + size:
        payload = apply_mask(data[_CLIENT_HEADER:], data[2:_CLIENT_HEADER])
        if data[0] == _WHOLE_TEXT:
            return payload
        if data[0] == _WHOLE_DEFLATED_TEXT and may_inflate:
            try:
                # Deflate gains at most 1,032 to 1, so this is half of the largest frame at worst.
                return zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + _FLUSHED)
            except zlib.error:
                return None
    return None


def _deflate(payload: bytes) -> bytes:
    deflater = zlib.compressobj(9 if len(payload) < _HUGE_BYTES else 1, wbits=-zlib.MAX_WBITS)
    return (deflater.compress(payload) + deflater.flush(zlib.Z_SYNC_FLUSH)).removesuffix(_FLUSHED)


def _framed(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < _SHORT:
        return bytes((kind, size)) + payload
    if size < _MEDIUM:
        return (kind << 24 | 126 << 16 | size).to_bytes(4) + payload
    return bytes((kind, 127)) + size.to_bytes(8) + payload
