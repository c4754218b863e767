"""`hangman solo` and `hangman daily`: games that nobody else can reach."""

import sys
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import date
from itertools import cycle, islice

from client.address import SOLO
from client.app.identity import LAST_DAILY_PACK, Account, Identity
from client.app.options import Options
from client.app.own_files import OwnFiles
from client.app.take_seat import play_to_the_end
from client.app.usual_pack import remembering_pack, usual_settings
from client.embedded import solo_server
from client.play.controller import Game
from client.ui.frontend import Front
from client.ui.styled import printable
from shared.protocol import AddBot, Create, Leave, Level, Refusal, Start

MIXED_LEVELS: tuple[Level, ...] = ("normal", "easy", "hard")


async def solo(
    front: Front,
    account: Account,
    options: Options,
    preset: str | None = None,
    bots: int = 0,
    level: Level | None = None,
    in_lobby: bool = False,
) -> None:
    t, identity = front.t, _identity(account, options)
    no_clock = {"turn_seconds": 0, "word_seconds": 0}
    entries = options.words.entries if options.words else None
    pack = None if preset else options.pack  # a preset may pick its pack later
    async with solo_server(entries, pack) as server, server.connect(t) as connection:
        if preset:
            from client.ui.lines.presets import PRESETS  # any other game starts sooner without them

            usual = PRESETS[preset].settings
        else:
            usual = usual_settings(front.console.terminal, await connection.info(), options)
        settings = no_clock | usual | options.settings
        await connection.request(Create(identity.name, identity.saved.token, settings, solo=True))
        identity.remember()
        for each in islice(cycle([level] if level else MIXED_LEVELS), bots):
            await connection.request(AddBot(each))
        if not preset and not in_lobby:
            await connection.request(Start())
        game = await Game.begin(connection, t, is_solo=True, files=OwnFiles(t))
        notes = options.notes + ([t.word(server.warning)] if server.warning else [])
        if preset:
            for note in notes:
                print(printable(note), file=sys.stderr)  # a preset's own dialogue stays as it is
        playing = PRESETS[preset](game, front.console, options.settings).play() if preset else front.play(game, notes)
        try:
            with nullcontext() if preset else remembering_pack(front.console.terminal, account, options, game):
                await play_to_the_end(front, game, playing)
        finally:  # the room ends with this process, so any way out walks away from the word
            with suppress(Refusal, ConnectionError):
                await connection.request(Leave())


async def daily(front: Front, account: Account, options: Options) -> None:
    await _play_run(front, account, replace(options, last_pack=account.note(LAST_DAILY_PACK)), day=str(date.today()))


async def practise(front: Front, account: Account, options: Options) -> None:
    """The words that the player has lost."""
    await _play_run(front, account, options, day=None)


async def _play_run(front: Front, account: Account, options: Options, day: str | None) -> None:
    t, identity = front.t, _identity(account, options)
    async with solo_server() as server, server.connect(t) as connection:
        token = identity.saved.token
        usual = usual_settings(front.console.terminal, await connection.info(), options) if day else {}
        await connection.request(Create(identity.name, token, usual | options.settings, daily=day, practice=not day))
        identity.remember()
        game = await Game.begin(connection, t, is_solo=True)
        with remembering_pack(front.console.terminal, account, options, game):
            await play_to_the_end(front, game, front.play(game, [t.word(server.warning)] if server.warning else []))


def _identity(account: Account, options: Options) -> Identity:
    """It is not locked, since no other terminal can reach this room, and the streak belongs to the name."""
    return account.identity(SOLO, options.player_name(account))
