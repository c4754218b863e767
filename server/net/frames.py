"""Frames (RFC 6455, 5.2, and RFC 7692) that need not go through the library's state for each connection."""

import zlib
from collections.abc import Sequence

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

# Each message stands alone, so the same bytes serve a whole room and no socket keeps a compressor.
OFFERED = (ServerPerMessageDeflateFactory(server_no_context_takeover=True, client_no_context_takeover=True),)
# The state of a few friends fits in two packets, and compressing it would cost more time than sending it.
LARGE_BYTES = 2_800
# Progress comes several times a second, so compressing it pays much sooner.
_PROGRESS, _LARGE_PROGRESS_BYTES = b'{"type":"progress"', 256
_HUGE_BYTES = 2**14  # From here on, the time that other rooms wait matters more than the last few bytes.

_WHOLE_TEXT, _WHOLE_DEFLATED_TEXT = 0x81, 0xC1
_MASKED = 0x80
_CLIENT_HEADER = 6  # with the mask
_SHORT, _MEDIUM = 126, 2**16  # a length below these takes no more bytes, or two
_FLUSHED = b"\x00\x00\xff\xff"  # ends every deflated message, and is left off on the wire


def is_apple_browser(user_agent: str) -> bool:
    """Safari, or any browser on iOS. They are reported to drop a connection that mixes compressed and plain frames.

    Chromium names WebKit too, but only it says "Chrome/". On iOS, Chrome calls itself "CriOS/".
    """
    is_ios = any(device in user_agent for device in ("iPhone", "iPad", "iPod"))
    return is_ios or ("AppleWebKit/" in user_agent and "Chrome/" not in user_agent)


def may_deflate(agreed: Sequence[Extension]) -> bool:
    """The rare client that asks for a smaller window than everyone's is sent plain frames."""
    return any(isinstance(each, PerMessageDeflate) and each.local_max_window_bits == zlib.MAX_WBITS for each in agreed)


class Framer:
    """Keeps the last payload's frames, so that a state is framed and compressed once for the whole room."""

    __slots__ = ("_deflated", "_payload", "_plain")

    def __init__(self) -> None:
        self._payload = self._plain = self._deflated = b""

    def frame(self, payload: bytes, may_deflate: bool) -> bytes:
        if payload is not self._payload:
            self._payload, self._plain, self._deflated = payload, b"", b""
        if may_deflate and len(payload) >= (_LARGE_PROGRESS_BYTES if payload.startswith(_PROGRESS) else LARGE_BYTES):
            self._deflated = self._deflated or _deflated_frame(payload)
            return self._deflated
        self._plain = self._plain or Frame(Opcode.TEXT, payload).serialize(mask=False)
        return self._plain


def _deflated_frame(payload: bytes) -> bytes:
    level = 9 if len(payload) < _HUGE_BYTES else 1
    deflate = PerMessageDeflate(True, True, zlib.MAX_WBITS, zlib.MAX_WBITS, {"level": level})
    return Frame(Opcode.TEXT, payload).serialize(mask=False, extensions=[deflate])


def short_text(data: bytes, may_inflate: bool) -> bytes | None:
    """The payload, if this is one short text frame from a client and nothing else, as nearly every command is.

    Under load, a guess takes 7% more CPU when the library's parser reads these too.
    """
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


class Meter(Extension):
    """Counts the bytes of an unfinished frame that the library holds, since `short_text` may read only between frames.

    As an extension it sees each frame as it came.
    """

    unparsed = 0

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        size = len(frame.data)
        self.unparsed -= _CLIENT_HEADER + size + (0 if size < _SHORT else 2 if size < _MEDIUM else 8)
        return frame

    def encode(self, frame: Frame) -> Frame:
        return frame
