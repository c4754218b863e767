"""Runs the command, and turns every way that it can end into a sentence and an exit status."""

import argparse
import asyncio
import io
import os
import signal
import sys
from contextlib import suppress

from client.address import Address
from client.app import arguments
from client.app.options import Failure, Wishes, read_words
from client.play import wording
from client.ui.frontend import Front
from client.ui.lines.console import Console, Quit
from client.ui.lines.plain import Plain
from client.ui.styled import printable
from shared.limits import NAME_CHARS
from shared.protocol import GetLeaders, Leaders, Refusal
from shared.settings import OPTIONS
from shared.text import clean, plural

MOST_WARNINGS = 5


def _words(file: str | None) -> None:
    from client.embedded import pack_table

    if file is None:
        print("\n".join(pack_table()))
        return
    words = read_words(file)
    print("\n".join(words.lines()), flush=True)
    totals = f"{plural(len(words.entries), 'word')} read, {len(words.skipped):,} skipped."
    print("\n".join([*words.warnings(), totals]), file=sys.stderr)


async def _leaders(address: Address | None) -> None:
    from client.connection import Connection
    from client.embedded import own_results

    if address:
        async with Connection(address) as connection:
            leaders = await connection.request(GetLeaders())
    else:
        leaders = await own_results()
    assert isinstance(leaders, Leaders)
    Console(plain=False).say_page(wording.leaderboard(leaders.rows))


def _wishes(flags: argparse.Namespace) -> Wishes:
    given = vars(flags)
    settings = {name: given[name] for name in OPTIONS if given.get(name) is not None}
    wishes = Wishes(given.get("name"), settings, password=given.get("password"), watch=given.get("watch", False))
    if wishes.name is not None:
        wishes.name = clean(wishes.name)
        if not 0 < len(wishes.name) <= NAME_CHARS:
            raise Failure(f"A name has 1 to {NAME_CHARS} visible characters.")
    if given.get("words") is not None:
        wishes.words = read_words(flags.words)
        warnings = wishes.words.warnings()
        wishes.notes = warnings[:MOST_WARNINGS]
        if len(warnings) > MOST_WARNINGS:
            wishes.notes.append(f"And {len(warnings) - MOST_WARNINGS:,} more: see hangman words {flags.words}")
    return wishes


async def _play(flags: argparse.Namespace, console: Console) -> None:
    wishes = _wishes(flags)
    _handle_signals(console)
    if console.is_fancy:
        from client.ui.tui import FullScreen
    front: Front = FullScreen(console) if console.is_fancy else Plain(console)
    if wishes.password == "":
        wishes.password = await front.ask("The room's password:", secret=True)
    if flags.command is None:
        from client.app.menu import menu

        await menu(front, wishes.name)
    elif flags.command == "join":
        from client.app.join import join

        await join(front, wishes, flags.address, flags.code, flags.new)
    else:
        from client.app.host import host, solo

        await (host(front, wishes, flags) if flags.command == "host" else solo(front, wishes, flags.preset, flags.bots))


def _handle_signals(console: Console) -> None:
    """Cancelling unwinds everything in order, which puts the terminal back as it was."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    if task and sys.platform != "win32":
        loop.add_signal_handler(signal.SIGINT, lambda: console.interrupt() or task.cancel())
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
        loop.add_signal_handler(signal.SIGHUP, task.cancel)


def _run(flags: argparse.Namespace) -> None:
    if flags.command == "words":
        _words(flags.file)
    elif flags.command == "leaders":
        asyncio.run(_leaders(flags.address))
    else:
        console = Console(plain=getattr(flags, "plain", False))
        with suppress(Quit, KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_play(flags, console))
        console.say("Goodbye!")


def main() -> None:
    flags = arguments.parse()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A word list that goes to a file must come out whole, whatever the locale.
            is_data = flags.command == "words" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_data else None, errors="replace")
    try:
        _run(flags)
    except BrokenPipeError:  # as in `hangman words FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except (Failure, Refusal, OSError) as error:
        sys.exit(printable(str(error)))
    except Exception as error:
        sys.exit(printable(f"Hangman hit a bug ({type(error).__name__}: {error}). Run it again to get your seat back."))
