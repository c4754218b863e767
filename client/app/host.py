"""`hangman solo` and `hangman host`: games on a server in this process."""

import asyncio
from argparse import Namespace
from collections.abc import Callable
from itertools import cycle, islice

from client.app.identity import Identity, usual_name
from client.app.options import Wishes
from client.app.take_seat import play_in_room
from client.embedded import host_server, solo_server
from client.play.controller import Game
from client.ui.frontend import Front, confirm
from client.ui.lines.presets import PRESETS
from shared.protocol import AddBot, Create, Level, Start
from shared.text import plural

BOT_LEVELS: tuple[Level, ...] = ("normal", "easy", "hard")
# Longer than a blip, so that a guest who drops out finds the server still there.
EMPTY_FOR_S = 60


async def solo(front: Front, wishes: Wishes, preset: str | None = None, bots: int = 0, in_lobby: bool = False) -> None:
    settings = {"turn_seconds": 0, **(PRESETS[preset].settings if preset else {}), **wishes.settings}
    async with solo_server(wishes.words) as server, server.connection as connection:
        # Not held: no other terminal can reach this room, and the streak belongs to the name.
        identity = Identity(connection.address, wishes.name or usual_name())
        identity.save()
        await connection.request(Create(identity.name, identity.saved.token, settings))
        for level in islice(cycle(BOT_LEVELS), bots):
            await connection.request(AddBot(level))
        if not preset and not in_lobby:
            await connection.request(Start())
        game = await Game.begin(connection, is_solo=True)
        notes = [*wishes.notes, *filter(None, [server.warning])]
        if not preset:
            await front.play(game, notes)
            return
        for note in notes:
            front.console.say(note)
        await PRESETS[preset](game, front.console, wishes.settings).play()


async def host(front: Front, wishes: Wishes, listening: Namespace) -> None:
    words, pack = wishes.words, str(wishes.settings.get("pack"))
    async with host_server(listening, words, pack) as server:
        wishes.notes += filter(None, [server.warning])
        async with server.connection as connection:
            # If a new host has thrown this one out, the guests still need their server.
            try:
                await play_in_room(front, connection, wishes, None)
            except ConnectionError as error:
                front.console.say(str(error))
        if guests := server.count_guests():
            question = f"{plural(guests, 'other person is', 'others are')} still playing. Keep serving them?"
            if await confirm(front, question):
                front.console.say("Still serving. This ends when everyone has left, or with Ctrl-C.")
                await _until_empty(server.count_guests)


async def _until_empty(count_guests: Callable[[], int]) -> None:
    empty_s = 0
    while empty_s < EMPTY_FOR_S:
        await asyncio.sleep(1)
        empty_s = 0 if count_guests() else empty_s + 1
