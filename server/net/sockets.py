"""One TCP connection, on the Sans-I/O layer of `websockets`, which needs half the memory of its asyncio layer."""

import asyncio
import logging
from contextlib import suppress
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from server.net import frames
from server.net.http import Web
from server.net.limits import Bucket, address_of
from server.net.session import Session
from shared.limits import FRAME_BYTES

HANDSHAKE_MS = 10_000
PING_AFTER_MS = 12_000
DEAD_AFTER_MS = 20_000
CLOSING_MS = 5_000
MOST_UNSENT_BYTES = 1024 * 1024
# A frame of any kind, or a KiB, costs one. Far above the limit on commands: this only slows a flood.
READ_COST_PER_SECOND = 200
READ_COST_BURST = 1_000

# Small, so that one read cannot bring thousands of frames. Shared, since it is emptied at once.
_read_buffer = memoryview(bytearray(4096))
_silence = logging.Logger("websockets", logging.CRITICAL)


class Socket(asyncio.BufferedProtocol):
    __slots__ = (
        "_all",
        "_budget",
        "_give_up_at",
        "_is_open",
        "_parts",
        "_peer",
        "_ping_at",
        "_session",
        "_transport",
        "_unparsed",
        "_web",
        "_wire",
    )

    def __init__(self, web: Web, all_sockets: set["Socket"]) -> None:
        self._web = web
        self._all = all_sockets
        self._wire = ServerProtocol(max_size=FRAME_BYTES, logger=_silence)
        self._budget = Bucket(READ_COST_PER_SECOND, READ_COST_BURST)
        self._session: Session | None = None
        self._is_open = False
        self._unparsed = 0  # bytes of an unfinished frame that the library holds
        self._parts = b""  # of an unfinished message
        self._ping_at = self._give_up_at = web.services.hub.now() + HANDSHAKE_MS

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer: str = (transport.get_extra_info("peername") or ["this computer"])[0]
        self._transport.set_write_buffer_limits(MOST_UNSENT_BYTES)
        self._all.add(self)
        handshakes, address = self._web.services.guard.handshakes, address_of(self._peer)
        if handshakes.is_full(address) and not self._web.is_proxy(self._peer):
            self._transport.abort()
        handshakes.add(address)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        if self._session:
            self._session.closed()
        else:
            self._web.services.guard.handshakes.remove(address_of(self._peer))
        # Each of these refers back to its owner, and the garbage collector seldom looks at old objects.
        self._session = self._wire.parser_exc = self._wire.handshake_exc = None
        self._wire.parser.close()

    def pause_writing(self) -> None:
        """A client that stopped reading is dropped, and resumes later with a fresh state."""
        self._transport.abort()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        data, now = bytes(_read_buffer[:nbytes]), self._web.services.hub.now()
        if self._is_open and not (self._unparsed or self._parts) and (message := frames.short_text(data)):
            messages, count = [message], 1
        else:
            messages, count = self._parse(data)
        if self._is_open:
            self._ping_at, self._give_up_at = now + PING_AFTER_MS, now + DEAD_AFTER_MS
            self._budget.spend(now, count + nbytes / 1024)
            if wait_ms := self._budget.wait_ms(now):
                self._transport.pause_reading()
                asyncio.get_running_loop().call_later(wait_ms / 1000, self._resume)
        if self._session and messages:
            self._session.receive(*messages)

    def send(self, payload: bytes) -> None:
        if self._is_open and not self._transport.is_closing():
            self._transport.write(frames.text_frame(payload))

    def close(self, code: int, reason: str) -> None:
        if self._is_open:
            self._wire.send_close(code, reason)
            self._flush()

    def shut_down(self) -> None:
        self.close(CloseCode.SERVICE_RESTART, "The server is stopping.")
        self._transport.abort()

    def check(self, now: int) -> None:
        """Called about once a second, which is cheaper than a timer for each socket."""
        if now >= self._give_up_at:
            self._transport.abort()
        elif self._session and self._is_open:
            if now >= self._ping_at:
                self._ping_at = self._give_up_at
                self._wire.send_ping(b"")
                self._flush()
            self._session.check(now)

    def _parse(self, data: bytes) -> tuple[list[bytes], int]:
        """The messages that the data completes, and the number of frames of any kind."""
        self._wire.receive_data(data)
        self._unparsed += len(data)
        messages, events = [], self._wire.events_received()
        for event in events:
            if isinstance(event, Request):
                self._handshake(event)
                self._unparsed = len(data.partition(b"\r\n\r\n")[2])
            elif isinstance(event, Frame):
                self._unparsed -= frames.least_size(event)
                if event.opcode <= Opcode.BINARY:
                    self._parts += event.data
                    if event.fin:
                        messages.append(self._parts)
                        self._parts = b""
        self._flush()
        return messages, len(events)

    def _handshake(self, request: Request) -> None:
        answer = self._web.answer(request, self._peer)
        self._wire.send_response(self._wire.accept(request) if isinstance(answer, str) else answer)
        if isinstance(answer, str) and self._wire.state is State.OPEN:
            self._web.services.guard.handshakes.remove(address_of(self._peer))
            self._session = Session(self._web.services, answer, self.send, self.close)
        # The parser keeps the request for as long as the connection lasts.
        request.headers.clear()

    def _flush(self) -> None:
        self._is_open = self._wire.state is State.OPEN
        for data in self._wire.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                # Half-close: a full one would reset a client that is still sending, before it reads the reason.
                with suppress(OSError):  # it has already gone
                    self._transport.write_eof()
        if self._wire.close_expected():
            self._give_up_at = min(self._give_up_at, self._web.services.hub.now() + CLOSING_MS)

    def _resume(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()
