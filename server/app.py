"""Wires the parts into a running server, for `hangman-server`, `hangman host` and `hangman solo`."""

import asyncio
import os
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from random import Random, SystemRandom

from server.listening import listen
from server.net.announce import announce
from server.net.http import Web
from server.net.invites import Invites, own_addresses
from server.net.limits import PER_ADDRESS, Guard
from server.net.session import Services
from server.net.sockets import Socket, SocketPool
from server.rooms.hub import Hub
from server.rooms.janitor import keep_house
from server.store import Store, StoreError
from server.store.clock import calendar_ms
from server.store.sqlite import SqliteStore
from server.words.room_words import Library
from shared.files import default_store_path
from shared.sentences import catalogue

_CHECKS_AT_ONCE = 100  # pinging thousands in one go would hold up every room
# Lists are checked on a thread, and the rooms wait this long for it after each system call. Python's own is 5 ms.
_THREAD_TURN_S = 0.0005


def store_at(where: str | None) -> Store:
    if where and where.startswith(("redis://", "rediss://", "valkey://", "valkeys://")):
        try:
            from server.store.redis import RedisStore
        except ModuleNotFoundError:
            how = 'In a clone, install ".[redis]" with uv tool, pipx or pip.'
            raise StoreError(f'A Redis store needs the extra "redis". {how}') from None
        return RedisStore(where)
    if where and "://" in where:
        raise StoreError("A store is a file's path, :memory: or a redis:// address.")
    if where == ":memory:":
        return SqliteStore(None)
    path = Path(os.path.expanduser(where)) if where else default_store_path()  # noqa: PTH111 (Path's own can raise)
    if os.path.isdir(path):  # noqa: PTH112
        raise StoreError(f"The store {path} is a folder. Name a file in it, such as hangman.db.")
    return SqliteStore(path)


class Server:
    def __init__(self, web: Web) -> None:
        self.web = web
        self._pool = SocketPool()
        self.sockets = self._pool.sockets

    def new_socket(self) -> Socket:
        return Socket(self.web, self._pool)

    async def dial(self) -> socket.socket:
        """A connection from inside this process, which needs no port."""
        ours, theirs = socket.socketpair()
        await asyncio.get_running_loop().connect_accepted_socket(self.new_socket, ours)
        return theirs

    def take(self, connection: socket.socket) -> None:
        async def adopt() -> None:
            try:
                await asyncio.get_running_loop().connect_accepted_socket(self.new_socket, connection)
            except OSError:  # it was reset on its way in
                connection.close()

        self.web.services.hub.tasks.spawn(adopt())

    async def watch_sockets(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.check_sockets()

    async def check_sockets(self) -> None:
        now = self.web.services.hub.now()
        for number, each in enumerate(list(self.sockets), 1):
            if each in self.sockets:  # it may have closed during a pause
                each.check(now)
            if number % _CHECKS_AT_ONCE == 0:
                await asyncio.sleep(0)
        self.web.services.guard.forget_the_quiet()


@asynccontextmanager
async def running(
    store: Store,
    library: Library,
    listener: socket.socket | None = None,
    *,
    public_url: str | None = None,
    announced: bool = False,
    per_address: int = PER_ADDRESS,
    origins: Sequence[str] = (),
    proxies: Sequence[IPv4Network | IPv6Network] = (),
    now: Callable[[], int] | None = None,
    rng: Random | None = None,
) -> AsyncIterator[Server]:
    now, calendar = (now, now) if now is not None else (store.clock.now, calendar_ms)
    # The system's randomness, so that the words and codes already seen tell nothing of the next.
    hub = Hub(store, library, now, rng or SystemRandom(), calendar)
    invites = Invites(public_url, *listener.getsockname()[:2]) if listener else Invites()
    server = Server(Web(Services(hub, Guard(per_address, now), invites), origins, proxies))
    await store.open(hub.cache)
    try:
        hub.tasks.spawn(keep_house(hub))
        hub.tasks.spawn(server.watch_sockets())
        if listener:
            sys.setswitchinterval(_THREAD_TURN_S)
            catalogue("en")  # read now, since saying that no file can be opened needs it
            hub.tasks.spawn(listen(listener, server.take))
            if announced and (addresses := own_addresses(invites.bound_to)):
                hub.tasks.spawn(announce(store.server_id, addresses, invites.port))
        yield server
    finally:
        await hub.tasks.stop()
        if listener:
            listener.close()
        for each in list(server.sockets):
            each.shut_down()
        await store.close()
