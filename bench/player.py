"""A client that offers compression and reads no more than it must, so that one core can play a thousand of them."""

import asyncio
import secrets
import zlib
from base64 import b64encode
from itertools import count
from typing import Any, cast

import msgspec
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

from bench.processes import HOST, Server

_HANDSHAKE = (
    "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: {}\r\nSec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
    "User-Agent: {}\r\n\r\n"
)
_FINAL, _DEFLATED = 0x80, 0x40
_DEFLATE = PerMessageDeflate(True, True, zlib.MAX_WBITS, zlib.MAX_WBITS, {"level": 1})


def _inflate(data: bytes, most: int = 0) -> bytes:
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, most)


class Player(asyncio.Protocol):
    """`received` counts the bytes of WebSocket frames. Unless it is an iPad, it compresses all that it sends."""

    def __init__(self, name: str, is_ipad: bool) -> None:
        self._is_ipad = is_ipad
        self.name, self.id, self.received = name, "", 0
        self._token, self._ids = secrets.token_hex(16), count(1)
        self._unread = self._state = b""
        self._fragments: list[tuple[int, bytes]] = []
        self._opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._asked: dict[int, asyncio.Future[dict[str, Any]]] = {}

    @classmethod
    async def connect(cls, server: Server, name: str, is_ipad: bool = False) -> "Player":
        _, player = await asyncio.get_running_loop().create_connection(lambda: cls(name, is_ipad), HOST, server.port)
        await player._opened
        return player

    @property
    def state(self) -> Any:
        return msgspec.json.decode(self._state if self._state.startswith(b'{"type"') else _inflate(self._state))

    async def ask(self, type: str, **fields: object) -> dict[str, Any]:
        """The answer, which may be a refusal."""
        who = {"name": self.name, "token": self._token} if type in ("create", "join") else {}
        self._asked[number := next(self._ids)] = answer = asyncio.get_running_loop().create_future()
        frame = Frame(Opcode.TEXT, msgspec.json.encode({"type": type, "id": number} | who | fields))
        self._transport.write(frame.serialize(mask=True, extensions=[] if self._is_ipad else [_DEFLATE]))
        return await answer

    async def do(self, type: str, **fields: object) -> dict[str, Any]:
        if (answer := await self.ask(type, **fields))["type"] == "refused":
            raise RuntimeError(f"The server refused {type}: {answer['message']}")
        self.id = answer["player"] if answer["type"] == "joined" else self.id
        return answer

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        nonce = b64encode(secrets.token_bytes(16)).decode()
        self._transport.write(_HANDSHAKE.format(nonce, "iPad" if self._is_ipad else "bench").encode())

    def connection_lost(self, exc: Exception | None) -> None:
        for waiting in (self._opened, *self._asked.values()):
            if not waiting.done():
                waiting.set_exception(ConnectionError(f"The server dropped {self.name}."))

    def data_received(self, data: bytes) -> None:
        if not self._opened.done():
            return self._opened.set_result(None) if data.startswith(b"HTTP/1.1 101") else self._transport.abort()
        self.received += len(data)
        data = self._unread + data
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._fragments.append((data[0], data[start:end]))
            if data[0] & _FINAL:
                self._take(self._fragments[0][0], b"".join(payload for _, payload in self._fragments))
                self._fragments.clear()
            data = data[end:]
        self._unread = data
        return None

    def _take(self, kind: int, payload: bytes) -> None:
        start = _inflate(payload, 20) if kind & _DEFLATED else payload
        if kind & 0x0F == Opcode.PING:
            self._transport.write(Frame(Opcode.PONG, payload).serialize(mask=True))
        elif start.startswith(b'{"type":"state"'):
            self._state = payload
        elif kind & 0x0F == Opcode.TEXT and not start.startswith(b'{"type":"progress"'):
            message = msgspec.json.decode(_inflate(payload) if kind & _DEFLATED else payload)
            if (answer := self._asked.pop(message.get("id"), None)) and not answer.cancelled():
                answer.set_result(message)


async def room_of(server: Server, names: list[str], on_ipads: bool = False, **wishes: object) -> list[Player]:
    """The first opens it, and the others all come at once."""
    host = await Player.connect(server, names[0], on_ipads)
    code = (await host.do("create", **wishes))["room"]

    async def guest(name: str) -> Player:
        player = await Player.connect(server, name, on_ipads)
        await player.do("join", room=code)
        return player

    return [host, *await asyncio.gather(*map(guest, names[1:]))]
