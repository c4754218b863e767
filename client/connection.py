"""A connection to a server that resumes by itself. Scripts and bots import it too; see docs/protocol.md."""

import asyncio
import random
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from client.address import Address, parse_address
from shared import protocol
from shared.protocol import Answer, Chatted, Command, Create, Join, Joined, Leave, Refusal, Refused, State
from shared.text import clean

__all__ = ["Connection", "Reconnecting"]

FIRST_DIAL_S = 8
# Short, so that a server that is back is found within three seconds.
REDIAL_S = 2.5
PAUSE_S = (0.2, 0.5)
PING_EVERY_S, PONG_WITHIN_S = 8, 5
_FINAL = {
    protocol.CLOSE_REPLACED: "You joined from somewhere else, so this connection was closed.",
    protocol.CLOSE_KICKED: "The host removed you from the room.",
}


class Reconnecting(Struct, frozen=True):
    """The connection is lost. The next `State` says that it is back."""


class Connection:
    """Use it with `async with`. Iterating gives what happens in the room, until a ConnectionError ends it."""

    def __init__(self, address: str | Address, *, _dial: Callable[[], Awaitable[socket.socket]] | None = None) -> None:
        self.address = parse_address(address) if isinstance(address, str) else address
        self.player: str | None = None
        self.state: State | None = None
        self._dial = _dial
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Answer]] = {}
        self._news: asyncio.Queue[State | Chatted | Reconnecting | ConnectionError] = asyncio.Queue()
        self._seat: Join | None = None  # what takes the seat again
        self._version = -1
        self._is_resuming = False

    async def __aenter__(self) -> Self:
        await self._open(FIRST_DIAL_S)
        self._keeper = asyncio.create_task(self._keep())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._keeper.cancel()
        await self._socket.close()
        await asyncio.gather(self._keeper, self._reader, return_exceptions=True)

    async def __aiter__(self) -> AsyncIterator[State | Chatted | Reconnecting]:
        while not isinstance(news := await self._news.get(), ConnectionError):
            yield news
        raise news

    async def request(self, command: Command) -> Answer:
        """Send a command and wait for its answer. Raises Refusal, with the code `disconnected` if it may be lost."""
        if self._keeper.done() and not self._seat:  # the server closes a connection that joins nothing
            await self.__aenter__()
        if self._is_resuming:
            raise _disconnected()
        answer = await self._ask(command)
        # A script can go faster than the server allows, so it waits its turn.
        while isinstance(answer, Refused) and answer.code == "rate_limited" and self._seat:
            await asyncio.sleep(0.1)
            answer = await self._ask(command)
        if isinstance(answer, Refused):
            raise Refusal(answer.code, clean(answer.message))
        if isinstance(answer, Joined) and isinstance(command, Create | Join):
            self._seat = Join(answer.room, command.name, command.token, command.password, command.watch)
        elif isinstance(command, Leave):
            self._seat = None
        return answer

    async def _ask(self, command: Command) -> Answer:
        number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(protocol.encode(replace(command, id=number)), text=True)
            return await self._waiting[number]
        except ConnectionClosed:
            raise _disconnected() from None
        finally:
            del self._waiting[number]

    async def _open(self, within_s: float) -> None:
        try:
            self._socket = await connect(
                self.address.socket_url,
                sock=await self._dial() if self._dial else None,
                proxy=None if self._dial or self.address.is_nearby else True,
                compression=None,
                open_timeout=within_s,
                ping_interval=None if self._dial else PING_EVERY_S,
                ping_timeout=PONG_WITHIN_S,
                close_timeout=0.5,
            )
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            raise ConnectionError(f"Cannot reach a Hangman server at {self.address}: {_cause(error)}.") from None
        self._reader = asyncio.create_task(self._read(self._socket))

    async def _read(self, from_socket: ClientConnection) -> str | None:
        """Until the socket closes. Returns the reason, if it must not be opened again."""
        try:
            while True:
                self._take(protocol.decode_message(await from_socket.recv()))
        except ConnectionClosed as closed:
            return _FINAL.get(closed.rcvd.code) if closed.rcvd else None
        except ValueError as error:
            return str(error)
        finally:
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_result(Refused("disconnected", _disconnected().message))

    def _take(self, message: protocol.Message | None) -> None:
        if isinstance(message, State):
            if message.version > self._version:
                self._version, self.state = message.version, message
                self._news.put_nowait(message)
        elif isinstance(message, Chatted):
            self._news.put_nowait(message)
        elif message:
            if isinstance(message, Joined):
                # A restored store may be behind what was shown.
                self.player, self._version, self._is_resuming = message.player, -1, False
            if (answer := self._waiting.get(message.id or 0)) and not answer.done():
                answer.set_result(message)

    async def _keep(self) -> None:
        while not (reason := await self._reader) and self._seat:
            self._is_resuming = True
            self._news.put_nowait(Reconnecting())
            if reason := await self._resume(self._seat):
                break
        if reason:
            self._news.put_nowait(ConnectionError(reason))

    async def _resume(self, seat: Join) -> str | None:
        """Until the seat is taken again. Returns the reason if it never can be."""
        while True:
            await asyncio.sleep(random.uniform(*PAUSE_S))
            with suppress(ConnectionError, Refusal):
                await self._open(REDIAL_S)
                answer = await self._ask(seat)
                if not isinstance(answer, Refused):
                    return None
                if answer.code not in ("unavailable", "rate_limited", "disconnected"):
                    return f"Cannot get back in. {clean(answer.message)}"
                await self._socket.close()


def _disconnected() -> Refusal:
    return Refusal("disconnected", "The connection is lost, so that may not have arrived.")


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidStatus) and error.response.status_code == 429:
        return "there are too many connections from your address"
    if isinstance(error, InvalidStatus):
        return f"something there answers with HTTP {error.response.status_code}; check the address"
    if isinstance(error, ssl.SSLError):
        return "its secure connection or its certificate does not work"
    if isinstance(error, socket.gaierror):
        return "there is no computer of that name"
    if isinstance(error, TimeoutError):
        return "nothing answers; check the address, the network and its firewall"
    if isinstance(error, OSError):
        return "nothing is listening there; check the address, and that the server is running"
    return "what answers there is something else"
