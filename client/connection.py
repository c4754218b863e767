"""A connection to a server that resumes by itself. Scripts and bots import it too; see docs/protocol.md."""

import asyncio
import random
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from client.address import Address, parse_address
from shared import protocol
from shared.protocol import Answer, Chatted, Command, Create, Join, Joined, Leave, Progress, Refusal, Refused, State
from shared.sentences import Catalogue, catalogue
from shared.text import clean

__all__ = ["Connection", "Reconnecting"]

A = TypeVar("A", bound=Answer)

FIRST_DIAL_S = 8
# Short, so that a server that is back is found within three seconds.
REDIAL_S = 2.5
PAUSE_S = (0.2, 0.5)
ANSWER_WITHIN_S = 15
# Lost Wi-Fi closes nothing, so only a missing pong shows it.
PING_EVERY_S, PONG_WITHIN_S = 2, 4
LARGEST_MESSAGE_BYTES = 256 * 1024 * 1024  # the largest challenge's report
_FINAL = {
    protocol.CLOSE_REPLACED: "link.replaced",
    protocol.CLOSE_KICKED: "link.kicked",
    protocol.CLOSE_ROOM_CLOSED: "link.room_closed",
}


class Reconnecting(Struct, frozen=True):
    """The connection is lost. The next `State` says that it is back."""

    reason: str = ""  # the server's, if it closed the connection itself


News = State | Progress | Chatted | Reconnecting


class Connection:
    """Use it with `async with`. Iterating gives what happens in the room, until `Leave` or a ConnectionError.

    `state` is the newest state, with the newest `Progress` in its `boards`. `t` words the ConnectionErrors.
    A gateway names the guest's address in `on_behalf_of`, which a server believes only from a trusted proxy.
    """

    def __init__(
        self,
        address: str | Address,
        *,
        t: Catalogue | None = None,
        on_behalf_of: str | None = None,
        _dial: Callable[[], Awaitable[socket.socket]] | None = None,
    ) -> None:
        self.address = parse_address(address) if isinstance(address, str) else address
        self.player: str | None = None
        self.state: State | None = None
        self.room_is_gone = False
        self._t = t or catalogue()
        self._on_behalf_of = on_behalf_of
        self._dial = _dial
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Answer]] = {}
        self._news: asyncio.Queue[News | None] = asyncio.Queue()
        self._seat: Join | None = None  # what takes the seat again
        self._version = -1
        self._is_resuming = False
        self._end: ConnectionError | None = None

    @property
    def token(self) -> str:
        """Of the seat that it holds."""
        return self._seat.token if self._seat else ""

    def another(self) -> "Connection":
        """To the same server, for what may only be asked outside a room."""
        return Connection(self.address, t=self._t, on_behalf_of=self._on_behalf_of, _dial=self._dial)

    async def __aenter__(self) -> Self:
        await self._open(FIRST_DIAL_S)
        self._resumer = asyncio.create_task(self._resume_when_lost())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._resumer.cancel()
        await self._socket.close()
        await asyncio.gather(self._resumer, self._reader, return_exceptions=True)

    async def __aiter__(self) -> AsyncIterator[News]:
        while (news := await self._news.get()) is not None:
            yield news
        if self._end:
            raise self._end

    async def request(self, command: Command) -> Answer:
        """Send a command and wait for its answer. Raises Refusal, with the code `disconnected` if it may be lost."""
        if self._end:
            raise self._end
        if self._resumer.done() and not self._seat:  # the server closes a connection that joins nothing
            await self.__aenter__()
        if self._is_resuming:
            raise _disconnected()
        answer = await self._ask(command)
        # A script can go faster than the server allows, so it waits its turn.
        while isinstance(answer, Refused) and answer.code == "rate_limited" and self._seat:
            await asyncio.sleep(0.1)
            answer = await self._ask(command)
        if isinstance(answer, Refused) and self._end:
            raise self._end
        if isinstance(answer, Refused):
            raise _cleaned(answer)
        if isinstance(answer, Joined) and isinstance(command, Create | Join):
            self._seat = Join(answer.room, command.name, command.token, command.password, command.watch)
        elif isinstance(command, Leave):
            self._seat = None
            self._news.put_nowait(None)
        return answer

    async def answer(self, command: Command, kind: type[A]) -> A:
        """`request`, for a command that has one kind of answer."""
        if not isinstance(answer := await self.request(command), kind):
            raise ConnectionError(self._t("link.unreadable"))
        return answer

    async def answer_or_none(self, command: Command, kind: type[A]) -> A | None:
        """For what a client can do without: a refusal is None."""
        with suppress(Refusal):
            if isinstance(answer := await self.request(command), kind):
                return answer
        return None

    async def info(self) -> protocol.Info:
        answer = await self.request(protocol.GetInfo())
        return answer if isinstance(answer, protocol.Info) else protocol.Info([])

    async def knows(self, command: str) -> bool:
        """Whether the server has that type of command. One from before version 1.2 is taken to have none."""
        return command in (await self.info()).commands

    async def _ask(self, command: Command) -> Answer:
        number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            # A large workbook may take longer, and the pings still show a server that has gone.
            may_be_slow = self._dial or isinstance(command, protocol.GetReport)
            async with asyncio.timeout(None if may_be_slow else ANSWER_WITHIN_S):
                await self._socket.send(protocol.encode(replace(command, id=number)), text=True)
                return await self._waiting[number]
        except (ConnectionClosed, TimeoutError):
            self._socket.transport.abort()
            raise _disconnected() from None
        finally:
            del self._waiting[number]

    async def _open(self, within_s: float) -> None:
        proxy = None
        try:
            if not self._dial and not self.address.is_nearby:
                proxy = get_proxy(parse_uri(self.address.socket_url))
            self._socket = await connect(
                self.address.socket_url,
                sock=await self._dial() if self._dial else None,
                proxy=proxy,
                additional_headers={"X-Forwarded-For": self._on_behalf_of} if self._on_behalf_of else None,
                compression=None if self._dial else "deflate",
                max_size=LARGEST_MESSAGE_BYTES,
                open_timeout=within_s,
                ping_interval=None if self._dial else PING_EVERY_S,
                ping_timeout=PONG_WITHIN_S,
                close_timeout=0.5,
            )
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            status = error.response.status_code if isinstance(error, InvalidStatus) else 0
            shown = proxy and proxy.rpartition("@")[2]  # without its password
            why = self._t(_why_unreachable(error, proxy), address=self.address, status=status, proxy=shown)
            raise ConnectionError(why) from None
        self._reader = asyncio.create_task(self._read(self._socket))

    async def _read(self, from_socket: ClientConnection) -> None:
        try:
            while True:
                self._take(protocol.decode_message(await from_socket.recv()))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in _FINAL:
                self.room_is_gone = closed.rcvd.code == protocol.CLOSE_ROOM_CLOSED
                self._give_up(self._t(_FINAL[closed.rcvd.code]))
        except ValueError:
            from_socket.transport.abort()
            self._give_up(self._t("link.unreadable"))
        finally:
            lost = _disconnected()
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_result(Refused(lost.code, lost.message, lost.key))

    def _take(self, message: protocol.Message | None) -> None:
        if isinstance(message, State):
            if message.version > self._version:
                self._version, self.state = message.version, message
                self._news.put_nowait(message)
        elif isinstance(message, Progress):
            # The state keeps its own version, so that a whole state of this one is still taken.
            if self.state and message.version >= self._version >= 0:
                self.state = replace(self.state, boards=message.boards)
                self._news.put_nowait(message)
        elif isinstance(message, Chatted):
            self._news.put_nowait(message)
        elif message:
            if isinstance(message, Joined):
                # A restored store may be behind what was shown.
                self.player, self._version, self._is_resuming = message.player, -1, False
            if (answer := self._waiting.get(message.id or 0)) and not answer.done():
                answer.set_result(message)

    async def _resume_when_lost(self) -> None:
        """Takes the seat again whenever the socket closes."""
        await self._reader
        while self._seat and not self._end:
            if not self._is_resuming:
                self._is_resuming = True
                self._news.put_nowait(Reconnecting(clean(self._socket.close_reason or "")))
            await asyncio.sleep(random.uniform(*PAUSE_S))
            with suppress(ConnectionError, Refusal):
                await self._open(REDIAL_S)
                if isinstance(answer := await self._ask(self._seat), Refused):
                    if answer.code not in ("unavailable", "rate_limited", "disconnected"):
                        self.room_is_gone = answer.code == "no_such_room"
                        self._give_up(self._t("link.shut_out", reason=self._t.word(_cleaned(answer))))
                    await self._socket.close()
            await self._reader

    def _give_up(self, reason: str) -> None:
        self._end = ConnectionError(reason)
        self._news.put_nowait(None)


def _disconnected() -> Refusal:
    return protocol.refusal("disconnected", "link.maybe_lost")


def _cleaned(refused: Refused) -> Refusal:
    params = {name: clean(value) if isinstance(value, str) else value for name, value in refused.params.items()}
    return Refusal(refused.code, clean(refused.message), refused.key, params)


def _why_unreachable(error: Exception, proxy: str | None) -> str:
    """A sentence's key. Through a proxy, only an HTTP answer or a certificate is surely the server's own."""
    if isinstance(error, InvalidStatus):
        return "reach.crowded" if error.response.status_code == 429 else "reach.http"
    if isinstance(error, ssl.SSLError):
        return "reach.certificate"
    if proxy:
        return "reach.socks" if isinstance(error, ImportError) else "reach.proxy"
    if isinstance(error, socket.gaierror):
        return "reach.no_such_computer"
    if isinstance(error, TimeoutError):
        return "reach.silent"
    return "reach.not_listening" if isinstance(error, OSError) else "reach.not_hangman"
