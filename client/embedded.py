"""Runs the server inside the client, for `solo` and `host`. The one client file that imports it, and only when used."""

from __future__ import annotations

import logging
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

from client.address import Address
from client.app.identity import SOLO, Identity, usual_name
from client.app.options import Failure
from shared.files import default_store_path
from shared.protocol import Leaders, key_of
from shared.wordlist import WordList

if TYPE_CHECKING:
    from client.connection import Connection
    from server.app import Server

# The screen belongs to the game.
logging.getLogger("hangman").addHandler(logging.NullHandler())


class Embedded(NamedTuple):
    connection: Connection  # not yet open
    count_guests: Callable[[], int]
    warning: str | None


@asynccontextmanager
async def solo_server(words: WordList | None) -> AsyncIterator[Embedded]:
    """It listens on no port. Its room is in memory, and only results go to the user's file."""
    from server.app import running
    from server.store import StoreError
    from server.store.sqlite import SqliteStore
    from server.words.room_words import Library

    async with AsyncExitStack() as stack:
        library, warning = Library(words.entries if words else None), None
        try:
            store = SqliteStore(default_store_path(), results_only=True)
            server = await stack.enter_async_context(running(store, library))
        except StoreError as error:
            warning = f"Results will not be kept. {error}"
            server = await stack.enter_async_context(running(SqliteStore(None), library))
        yield _embedded(server, SOLO, warning)


@asynccontextmanager
async def host_server(on: Namespace, words: WordList | None, pack: str) -> AsyncIterator[Embedded]:
    from server.app import CannotListen, bind, running, store_at
    from server.store import Store, StoreError
    from server.store.sqlite import SqliteStore, StoreInUse
    from server.words import packs
    from server.words.room_words import Library

    async def start(store: Store) -> Server:
        library = Library(words.entries if words else None, replaces=(packs.DEFAULT, pack))
        return await stack.enter_async_context(
            running(store, library, listener, public_url=on.public_url, announced=not on.no_announce)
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
                warning = "Another server is using your store, so this room ends when you stop hosting."
                server = await start(SqliteStore(default_store_path(), results_only=True))
        except (CannotListen, StoreError) as error:
            raise Failure(str(error)) from None
        host = "localhost" if on.host in ("", "0.0.0.0", "::") else on.host
        yield _embedded(server, Address(host, listener.getsockname()[1]), warning)


def _embedded(server: Server, address: Address, warning: str | None) -> Embedded:
    from client.connection import Connection

    store = server.web.services.hub.store

    def count_guests() -> int:
        return sum(card.row.online for card in store.cards.values() if store.server_id in card.servers)

    return Embedded(Connection(address, _dial=server.dial), count_guests, warning)


async def own_results(name: str | None = None) -> Leaders:
    from server.store import StoreError
    from server.store.sqlite import SqliteStore

    store = SqliteStore(default_store_path(), results_only=True)
    try:
        await store.open()
        try:
            return await store.leaders(key_of(Identity(SOLO, name or usual_name()).saved.token))
        finally:
            await store.close()
    except StoreError as error:
        raise Failure(str(error)) from None


def pack_table() -> list[str]:
    from server.words import packs

    loaded = {name: packs.load(name) for name in packs.names()}
    return [f"{name:12}{len(words):6,} words  {words.title}" for name, words in loaded.items()]
