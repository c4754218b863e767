"""Getting a seat: a name, a token, a password, and the way back after a crash."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from hashlib import sha256

from client.app.identity import Identity, Saved, choose_name, chosen_name, identities, usual_name
from client.app.options import Failure, Wishes
from client.connection import Connection
from client.play.controller import Game
from client.ui.frontend import Front, ask_name
from client.ui.lines.console import Quit
from shared import limits
from shared.protocol import Create, Join, Joined, Leave, Refusal, encode

# What is left of a frame when the rest of `create` is in it.
_LIST_BYTES = limits.FRAME_BYTES - 4096


async def play_in_room(
    front: Front, connection: Connection, wishes: Wishes, code: str | None, send_words: bool = False
) -> None:
    """With no code it opens a room. Raises Refusal if there is no way in."""
    if not wishes.name and not chosen_name() and front.console.is_interactive:
        choose_name(await ask_name(front, default=usual_name()))
    async with _seat(front, connection, wishes, code, _list_to_send(wishes) if send_words else None) as identity:
        game = await Game.begin(connection)
        game.model.came_to_watch = wishes.watch
        # A crash or a signal skips the rest, and so keeps the seat.
        try:
            with suppress(Quit):
                await front.play(game, wishes.notes)
        except ConnectionError:
            if game.model.is_online:  # thrown out, so there is no seat to come back to
                identity.remember(None)
            raise
        identity.remember(None)
        with suppress(Refusal, TimeoutError, ConnectionError):
            await asyncio.wait_for(connection.request(Leave()), 1)


@asynccontextmanager
async def _seat(
    front: Front, connection: Connection, wishes: Wishes, code: str | None, words: list[str] | None
) -> AsyncIterator[Identity]:
    name, opened_with = wishes.name or usual_name(), _fingerprint(wishes)

    def belongs(saved: Saved) -> bool:
        return saved.room == code if code else saved.opened_with == opened_with

    while True:
        with closing(identities(connection.address, name, belongs)) as candidates:
            for identity in candidates:
                try:
                    await (
                        _join(front, connection, identity, wishes, code)
                        if code
                        else _open(connection, identity, wishes, words, opened_with)
                    )
                except Refusal as refusal:
                    if refusal.code != "name_taken":
                        raise
                    # A name that was asked for is not changed behind the player's back.
                    if identity.name != wishes.name:
                        continue
                    if not front.console.is_interactive:
                        raise
                    name = await ask_name(front, f"{refusal.message} Choose another name:")
                    break
                yield identity
                return
            else:
                raise Failure(f"Too many players are called {name}. Pass another --name.")


async def _join(front: Front, connection: Connection, identity: Identity, wishes: Wishes, code: str) -> None:
    password = wishes.password
    while True:
        try:
            await connection.request(Join(code, identity.name, identity.saved.token, password, wishes.watch))
        except Refusal as refusal:
            if refusal.code != "wrong_password" or (password and not front.console.is_interactive):
                raise
            try:
                password = wishes.password = await front.ask(f"{refusal.message} Password:", secret=True)
            except Quit:
                raise refusal from None
        else:
            identity.remember(code, identity.saved.opened_with if identity.saved.room == code else None)
            return


async def _open(
    connection: Connection, identity: Identity, wishes: Wishes, words: list[str] | None, opened_with: str
) -> None:
    saved = identity.saved
    if saved.room and saved.opened_with == opened_with:
        try:
            await connection.request(Join(saved.room, identity.name, saved.token, wishes.password, wishes.watch))
            return
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
    joined = await connection.request(
        Create(identity.name, saved.token, wishes.settings, words, wishes.password, wishes.watch)
    )
    assert isinstance(joined, Joined)
    identity.remember(joined.room, opened_with)


def _fingerprint(wishes: Wishes) -> str:
    """The same for the same command, so that it finds its room again, while another opens a new one."""
    asked_for = (wishes.settings, wishes.words and wishes.words.entries, bool(wishes.password), wishes.watch)
    return sha256(encode(asked_for)).hexdigest()


def _list_to_send(wishes: Wishes) -> list[str] | None:
    if not wishes.words:
        return None
    lines = wishes.words.lines()
    sample = random.sample(lines, min(len(lines), limits.LIST_ENTRIES))
    while len(encode(sample)) > _LIST_BYTES:
        del sample[len(sample) * 9 // 10 :]
    if len(sample) < len(lines):
        wishes.notes.append(
            f"The list is too long to send whole, so a random sample of {len(sample):,} words is played."
        )
    return sample
