"""Runs the server inside the client, for `solo` and `host`. The one client file that imports it, and only when used."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import date
from ipaddress import ip_network
from typing import TYPE_CHECKING, NamedTuple

from client.address import SOLO, Address, parse_address
from shared.files import default_store_path
from shared.ports import bind
from shared.protocol import Leaders, PackRow, Stats, identity_of
from shared.sentences import Catalogue, Sentence, sentence

if TYPE_CHECKING:
    from client.connection import Connection
    from server.app import Server
    from server.store.sqlite import SqliteStore


class CannotServe(Exception):
    """The store or the ssh gateway cannot be used. The text is theirs, for an operator."""


class Embedded(NamedTuple):
    server: Server
    address: Address
    warning: Sentence | None

    def connect(self, t: Catalogue) -> Connection:
        from client.connection import Connection

        return Connection(self.address, t=t, _dial=self.server.dial)

    def count_online(self, but_for: str | None = None) -> int:
        store = self.server.web.services.hub.store
        here = (card.row for card in store.cards.values() if store.server_id in card.servers)
        return sum(row.online for row in here if row.room != but_for)

    async def count_guests(self, code: str, host_token: str) -> int:
        """The other people who have a seat in a room, online or not: just after a start, nobody is."""
        from server.store import StoreError, UnreadableRoom

        with suppress(StoreError, UnreadableRoom):
            if room := await self.server.web.services.hub.store.load(code):
                return sum(not seat.level and seat.identity != identity_of(host_token) for seat in room.seats)
        return 0

    def stop_standing_in(self) -> None:
        self.server.web.services.hub.library.stop_standing_in()

    def public_host(self) -> str:
        """The name or address by which other people reach this computer."""
        links = self.server.web.services.invites.links()
        return parse_address(links[0]).host if links else self.address.host


@asynccontextmanager
async def solo_server(words: Mapping[str, str] | None = None, pack: str | None = None) -> AsyncIterator[Embedded]:
    """It listens on no port. Its room is in memory, and only results go to the user's file.

    `words` stand in for `pack`, or with none for every pack.
    """
    from server.app import running
    from server.store import StoreError
    from server.store.sqlite import SqliteStore
    from server.words.room_words import Library

    async with AsyncExitStack() as stack:
        library, warning = Library(words, replaces=[pack] if pack else None), None
        try:
            store = SqliteStore(default_store_path(), results_only=True)
            server = await stack.enter_async_context(running(store, library))
        except StoreError as error:
            warning = sentence("serve.no_results", cause=str(error))
            server = await stack.enter_async_context(running(SqliteStore(None), library))
        yield Embedded(server, SOLO, warning)


@asynccontextmanager
async def host_server(on: Namespace, words: Mapping[str, str] | None, pack: str) -> AsyncIterator[Embedded]:
    """`words` stand in for the default pack, as with `hangman-server --words`, and for `pack`."""
    from server.app import running, store_at
    from server.store import Store, StoreError
    from server.store.sqlite import SqliteStore, StoreInUse
    from server.words import packs
    from server.words.room_words import Library

    async def start(store: Store) -> Server:
        library = Library(words, replaces=[packs.DEFAULT, pack])
        # The ssh gateway connects from this computer, and names each guest's address.
        own = ("127.0.0.1", "::1", listener.getsockname()[0].partition("%")[0])
        proxies = [] if on.ssh is None else [ip_network(address) for address in own]
        return await stack.enter_async_context(
            running(store, library, listener, public_url=on.public_url, announced=not on.no_announce, proxies=proxies)
        )

    async with AsyncExitStack() as stack:
        warning = None
        try:
            listener = stack.enter_context(bind(on.host, on.port))
            try:
                server = await start(store_at(on.store))
            except StoreInUse:
                if on.store:
                    raise
                warning = sentence("serve.store_in_use")
                server = await start(SqliteStore(default_store_path(), results_only=True))
        except StoreError as error:
            raise CannotServe(str(error)) from None
        yield Embedded(server, local_address(on.host, listener.getsockname()[1]), warning)


def local_address(bound_to: str, port: int) -> Address:
    return Address("localhost" if bound_to in ("", "0.0.0.0", "::") else bound_to, port)


@asynccontextmanager
async def _own_store() -> AsyncIterator[SqliteStore]:
    """Without starting a server, since the menu shows what is in it."""
    from server.store import StoreError
    from server.store.sqlite import SqliteStore

    store = SqliteStore(default_store_path(), results_only=True, a_glance=True)
    try:
        await store.open()
        try:
            yield store
        finally:
            await store.close()
    except StoreError as error:
        raise CannotServe(str(error)) from None


async def own_results(token: str) -> Leaders:
    async with _own_store() as store:
        return await store.leaders(identity_of(token))


async def own_record(token: str) -> Stats:
    from server.game.runs.stats import stats

    async with _own_store() as store:
        identity = identity_of(token)
        totals = (await store.leaders(identity)).you
        return stats(totals, await store.results(identity), await store.daily_runs(identity), date.today())


def shipped_packs() -> list[PackRow]:
    from server.net.queries import info

    return info().packs


def pack_size(name: str) -> int:
    from server.words import packs

    return len(packs.load(name))
