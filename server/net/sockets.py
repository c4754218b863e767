"""One TCP connection, on the Sans-I/O layer of `websockets`, which needs half the memory of its asyncio layer."""

import asyncio
import logging
from contextlib import suppress
from typing import cast

from websockets.exceptions import InvalidMessage
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from server.net import frames
from server.net.http import Web, unreadable
from server.net.limits import Bucket, address_of
from server.net.session import Session
from shared.limits import FRAME_BYTES

HANDSHAKE_MS = 10_000
PING_AFTER_MS = 12_000
DEAD_AFTER_MS = 20_000
CLOSING_MS = 5_000
MOST_UNSENT_BYTES = 1024 * 1024
FRAGMENT_BYTES = 128 * 1024  # more than any state
# A frame of any kind costs one, and so does a full read. Far above the limit on commands: this only slows a flood.
READ_COST_PER_SECOND = 200
READ_COST_BURST = 1_000
READ_BYTES = 4096  # small, so that one read cannot bring thousands of frames
_DRAIN_S = 0.005
_METHOD_BYTES = 16

_silence = logging.Logger("websockets", logging.CRITICAL)


class SocketPool:
    """The sockets of one server, and what they share. Another server may be running on another thread."""

    def __init__(self) -> None:
        self.sockets: set[Socket] = set()
        self.read_buffer = memoryview(bytearray(READ_BYTES))  # emptied as soon as it is filled
        self.framer = frames.Framer()


class Socket(asyncio.BufferedProtocol):
    __slots__ = (
        "_budget",
        "_deflates",
        "_give_up_at",
        "_is_open",
        "_meter",
        "_parts",
        "_peer",
        "_ping_at",
        "_pool",
        "_queued",
        "_session",
        "_transport",
        "_web",
        "_wire",
    )

    def __init__(self, web: Web, pool: SocketPool) -> None:
        self._web = web
        self._pool = pool
        self._wire = ServerProtocol(extensions=frames.OFFERED, max_size=FRAME_BYTES, logger=_silence)
        self._budget = Bucket(READ_COST_PER_SECOND, READ_COST_BURST)
        self._session: Session | None = None
        self._is_open = self._deflates = False
        self._meter = frames.Meter()
        self._queued: list[bytes] | None = None  # the messages that wait while a long one is being sent
        self._parts = b""  # of an unfinished message, or the first few bytes of the HTTP request
        self._ping_at = self._give_up_at = web.services.hub.now() + HANDSHAKE_MS

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer: str = (transport.get_extra_info("peername") or ["this computer"])[0]
        self._transport.set_write_buffer_limits(MOST_UNSENT_BYTES)
        self._pool.sockets.add(self)
        handshakes, address = self._web.services.guard.handshakes, address_of(self._peer)
        if handshakes.is_full(address) and not self._web.is_proxy(self._peer):
            self._transport.abort()
        handshakes.add(address)

    def connection_lost(self, exc: Exception | None) -> None:
        self._pool.sockets.discard(self)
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
        return self._pool.read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        data, now = bytes(self._pool.read_buffer[:nbytes]), self._web.services.hub.now()
        is_between_messages = self._is_open and not (self._meter.unparsed or self._parts)
        if is_between_messages and (message := frames.short_text(data, self._deflates)):
            messages, cost = [message], 1 + len(message) / READ_BYTES
        else:
            messages, cost = self._parse(data)
        if self._is_open:
            self._ping_at, self._give_up_at = now + PING_AFTER_MS, now + DEAD_AFTER_MS
            self._budget.spend(now, cost)
            if wait_ms := self._budget.wait_ms(now):
                self._transport.pause_reading()
                asyncio.get_running_loop().call_later(wait_ms / 1000, self._resume)
        if self._session and messages:
            self._session.receive(*messages)

    def send(self, payload: bytes) -> None:
        if self._queued is not None:
            if sum(map(len, self._queued)) > MOST_UNSENT_BYTES:
                self.pause_writing()
            self._queued.append(payload)
        elif len(payload) > FRAGMENT_BYTES:
            self._queued = []
            self._web.services.hub.tasks.spawn(self._send_in_fragments(payload))
        elif self._is_open and not self._transport.is_closing():
            self._transport.write(self._pool.framer.frame(payload, self._deflates))

    async def _send_in_fragments(self, payload: bytes) -> None:
        """For a long report. Between its fragments the rooms play, and a pong can pass it on a slow link."""
        now, transport = self._web.services.hub.now, self._transport
        for start in range(0, len(payload), FRAGMENT_BYTES):
            give_up_at = now() + DEAD_AFTER_MS
            while not transport.is_closing() and transport.get_write_buffer_size():
                if now() >= give_up_at:
                    self.pause_writing()
                await asyncio.sleep(_DRAIN_S)
            if self._is_open and not transport.is_closing():
                send, end = self._wire.send_continuation if start else self._wire.send_text, start + FRAGMENT_BYTES
                send(payload[start:end], fin=end >= len(payload))
                self._flush()
                await asyncio.sleep(0)
        queued, self._queued = self._queued or [], None
        for each in queued:
            self.send(each)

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

    def _parse(self, data: bytes) -> tuple[list[bytes], float]:
        """The messages that the data completes, and the cost of reading it."""
        if not self._session:
            data = self._read_request(data)
        self._meter.unparsed += len(data)
        self._wire.receive_data(data)
        messages, events, inflated = [], self._wire.events_received(), 0
        for event in events:
            if isinstance(event, Frame) and event.opcode <= Opcode.BINARY:
                inflated += len(event.data)
                self._parts += event.data
                if event.fin:
                    messages.append(self._parts)
                    self._parts = b""
        self._flush()
        return messages, len(events) + max(len(data), inflated) / READ_BYTES

    def _read_request(self, data: bytes) -> bytes:
        """Returns what follows the request. It goes in line by line, or the library would take that for frames."""
        self._parts = (self._parts + data)[:_METHOD_BYTES]
        lines = iter(data.splitlines(keepends=True))
        while not (self._session or self._wire.eof_sent) and (line := next(lines, b"")):
            self._wire.receive_data(line)
            for request in self._wire.events_received():
                self._handshake(cast(Request, request))
            # The library hangs up in silence on what it cannot read, such as any body.
            if isinstance(self._wire.handshake_exc, InvalidMessage):
                self._transport.write(unreadable(self._parts).serialize())
        return b"".join(lines)

    def _handshake(self, request: Request) -> None:
        answer = self._web.answer(request, self._peer)
        if any(map(frames.is_apple_browser, request.headers.get_all("User-Agent"))):
            with suppress(KeyError):
                del request.headers["Sec-WebSocket-Extensions"]
        self._wire.send_response(self._wire.accept(request) if isinstance(answer, str) else answer)
        if isinstance(answer, str) and self._wire.state is State.OPEN:
            self._web.services.guard.handshakes.remove(address_of(self._peer))
            self._session = Session(self._web.services, answer, self.send, self.close)
            self._parts, self._deflates = b"", frames.may_deflate(self._wire.extensions)
            self._wire.extensions.append(self._meter)  # the last is the first to see a frame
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
