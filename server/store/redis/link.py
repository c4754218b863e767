"""One connection to Redis, for commands and published messages alike.

On one connection (RESP3 allows it) answers and news arrive in the order in which Redis made them, commands from many
rooms share a write, and there is one way to fail: the link ends, and the store makes another.
"""

import asyncio
import re
import ssl
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio.connection import Connection, parse_url
from redis.exceptions import RedisError, ResponseError

from server.store import StoreError

PATIENCE_S = 2.0
Argument = bytes | str | int


class RedisAddress:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            # A bare / ? or # in a password would make its first half pass for a host or a port.
            if not parts.hostname or not re.fullmatch(r"/?[0-9]*", parts.path) or "@" in parts.query + parts.fragment:
                raise ValueError
            self._options: dict[str, Any] = dict(parse_url(re.sub("^valkey", "redis", url)))
            self._options.update(protocol=3, socket_timeout=None, decode_responses=False, driver_info=None)
            if "ssl_ca_certs" in self._options:
                # From Python 3.13 on, an authority that plain `openssl req -x509` made fails for want of a key usage.
                self._options.setdefault("ssl_exclude_verify_flags", [ssl.VERIFY_X509_STRICT])
            connection = self.connection()
        except (ValueError, TypeError, RedisError):
            raise StoreError(
                "The store's address is not like redis://:PASSWORD@HOST:6379/0. In a password, write / ? # [ ] as "
                "%2F %3F %23 %5B %5D."
            ) from None
        self.database = connection.db
        self.name = f"Redis at {connection.host}:{connection.port}"

    def connection(self) -> Connection:
        options = self._options.copy()
        kind: type[Connection] = options.pop("connection_class", Connection)
        return kind(**options)

    def failure(self, cause: object) -> StoreError:
        if isinstance(cause, StoreError):
            return StoreError(str(cause))
        # Redis quotes the arguments of a command that it does not know, cut short, so no search would find them.
        text = str(cause).partition(", with args beginning with")[0].rstrip(". ")
        password = self._options.get("password")
        return StoreError(f"Cannot use {self.name}: {text.replace(password, '***') if password else text}.")


class _Call(NamedTuple):
    answer: asyncio.Future[Any] | None
    then: Callable[[Any], None] | None
    deadline: float
    alarm: asyncio.TimerHandle


class Link:
    def __init__(self, address: RedisAddress, hear: Callable[[bytes], None]) -> None:
        self._address = address
        self._hear = hear
        self._connection = address.connection()
        self._calls: deque[_Call] = deque()
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()
        self._cause: object = None
        self._task = asyncio.create_task(self._run())

    @property
    def gives_up_at(self) -> float:
        """The earliest `monotonic()` at which a call made now may fail for want of an answer."""
        return self._calls[0].deadline if self._calls else monotonic() + PATIENCE_S

    async def call(self, *command: Argument, then: Callable[[Any], None] | None = None) -> Any:
        """`then` gets the answer before any later news is heard."""
        if self._cause:
            raise self._address.failure(self._cause)
        answer = asyncio.get_running_loop().create_future()
        self._send(command, answer, then)
        return await answer

    def tell(self, *command: Argument) -> None:
        """In order with the calls, but nobody waits for it."""
        if not self._cause:
            self._send(command, None, None)

    def end(self, cause: object) -> None:
        self._fail_all(cause)
        self._task.cancel()

    async def ended(self) -> None:
        await asyncio.wait([self._task])
        await self._connection.disconnect(nowait=True)

    def _send(
        self, command: tuple[Argument, ...], answer: asyncio.Future[Any] | None, then: Callable[[Any], None] | None
    ) -> None:
        alarm = asyncio.get_running_loop().call_later(PATIENCE_S, self.end, "it does not answer")
        self._calls.append(_Call(answer, then, monotonic() + PATIENCE_S, alarm))
        self._unsent += self._connection.pack_command(*command)
        self._has_unsent.set()

    def _fail_all(self, cause: object) -> None:
        self._cause = self._cause or cause
        while self._calls:
            self._settle(self._calls.popleft(), self._address.failure(self._cause))

    async def _run(self) -> None:
        try:
            await self._connection.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as group:
                group.create_task(self._write())
                group.create_task(self._read())
        except* Exception as errors:
            self._fail_all(errors.exceptions[0])

    async def _write(self) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            batch, self._unsent = self._unsent, []
            await self._connection.send_packed_command(batch, check_health=False)

    async def _read(self) -> None:
        while not self._cause:
            try:
                # Left to disconnect by itself, the library would connect again in silence at the next write.
                reply = await self._connection.read_response(push_request=True, disconnect_on_error=False)
            except ResponseError as error:
                reply = self._address.failure(error)
            if isinstance(reply, list) and reply[:1] == [b"message"]:
                self._hear(reply[2])
            elif self._calls:
                self._settle(self._calls.popleft(), reply)

    def _settle(self, call: _Call, reply: Any) -> None:
        call.alarm.cancel()
        failed = isinstance(reply, StoreError)
        if call.answer and not call.answer.done():
            (call.answer.set_exception if failed else call.answer.set_result)(reply)
        if call.then and not failed:
            call.then(reply)
