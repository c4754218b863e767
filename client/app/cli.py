"""Runs the command, and turns every way that it can end into a sentence and an exit status."""

import argparse
import asyncio
import io
import logging
import signal
import sys
from contextlib import suppress
from dataclasses import replace

from client.app.identity import LAST_PACK, Account
from client.app.options import Options
from client.app.own_files import check_report_path, read_words
from client.app.stdio import own_locale, stdio_terminal
from client.embedded import CannotServe
from client.ui.frontend import Front, open_front
from client.ui.lines.console import Console
from client.ui.styled import printable
from client.ui.terminal import Quit
from shared.files import data_folder
from shared.flags import reading_choices
from shared.output import discard_output
from shared.protocol import Refusal
from shared.sentences import Catalogue, Problem, catalogue
from shared.settings import OPTIONS


def main(flags: argparse.Namespace) -> None:
    # The screen belongs to the game. With no handler, the server, asyncio and the libraries would log over it.
    logging.getLogger().addHandler(logging.NullHandler())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A word list that goes to a file must come out whole, whatever the locale.
            is_data = flags.command == "words" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_data else None, errors="replace")
    t = catalogue(flags.locale or own_locale())
    try:
        _run(flags, t, Account(data_folder()))
    except BrokenPipeError:  # as in `hangman words FILE | head`
        discard_output()
    except (Problem, Refusal) as error:
        sys.exit(printable(t.word(error)))
    except (CannotServe, OSError) as error:
        sys.exit(printable(str(error)))
    except Exception as error:
        sys.exit(printable(t("app.bug", cause=f"{type(error).__name__}: {error}")))


def _run(flags: argparse.Namespace, t: Catalogue, account: Account) -> None:
    if flags.command in ("words", "leaders", "stats"):
        _look_up(flags, t, account)
        return
    if flags.command in ("challenge", "report", "key"):
        # What they print is to be copied, so it stays on the terminal.
        front = open_front(replace(stdio_terminal(t, flags.plain), screen=None))
        with suppress(Quit, KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_run_without_playing(flags, front, account))
        return
    options = _options(flags, t, account)
    front = open_front(stdio_terminal(t, flags.plain))
    farewell = ""
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_play(flags, front, account, options))
    except Quit as end:
        farewell = str(end)
    front.console.say(farewell or t("app.goodbye"))


def _look_up(flags: argparse.Namespace, t: Catalogue, account: Account) -> None:
    from client.app import lookups

    if flags.command != "words":
        page_of = lookups.record if flags.command == "stats" else lookups.leaderboard
        Console(stdio_terminal(t, flags.plain)).say_page(asyncio.run(page_of(t, account, flags.name, flags.address)))
    elif flags.file is None:
        lookups.print_packs(t)
    else:
        lookups.print_words(t, flags.file, reading_choices(flags))


async def _run_without_playing(flags: argparse.Namespace, front: Front, account: Account) -> None:
    from client.app import challenge, player_key, reports

    t, say = front.t, front.console.say
    _handle_signals(front.console)
    if flags.command == "challenge":
        options = _options(flags, t, account)
        for note in options.notes:
            say(note)
        address = flags.address or await challenge.find_server(front, account)
        await front.show(await challenge.send_challenge(front, account, options, address, flags.title, flags.days))
    elif flags.command == "report":
        await reports.report(front, account, flags.address or await challenge.find_server(front, account), flags)
    elif flags.use is None:
        await front.show(await player_key.key_page(t, account.latest(flags.address, flags.name), flags.address))
    else:
        for line in player_key.use_key(t, account, flags.address, flags.use):
            say(line)


def _options(flags: argparse.Namespace, t: Catalogue, account: Account) -> Options:
    given = vars(flags)
    settings = {name: given[name] for name in OPTIONS if given.get(name) is not None}
    options = Options(flags.name, settings, None, given.get("password"), given.get("watch"), given.get("report"))
    options.last_pack = account.note(LAST_PACK)
    if given.get("words") is not None:
        options.words, options.notes = read_words(t, flags.words, **reading_choices(flags))
    if options.report:
        check_report_path(options.report)
    if settings.get("lesson"):
        options.fill_in_lesson()
    return options


async def _play(flags: argparse.Namespace, front: Front, account: Account, options: Options) -> None:
    _handle_signals(front.console)
    if options.password == "":
        options.password = await front.ask(front.t("join.room_password"), secret=True)
    # Each command imports only what it needs, to start sooner.
    match flags.command:
        case "solo":
            from client.app.solo import solo

            await solo(front, account, options, flags.preset, flags.bots, flags.level)
        case "daily":
            from client.app.solo import daily

            await daily(front, account, options)
        case "host":
            from client.app.host import host

            await host(front, account, options, flags)
        case "join":
            from client.app.join import join

            await join(front, account, options, flags.address, flags.code, flags.new)
        case _:
            from client.app.menu import Menu

            await Menu(front, account, options.name).run()


def _handle_signals(console: Console) -> None:
    """Cancelling unwinds everything in order, which puts the terminal back as it was."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    if task and sys.platform != "win32":
        loop.add_signal_handler(signal.SIGINT, lambda: console.interrupt() or task.cancel())
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
        loop.add_signal_handler(signal.SIGHUP, task.cancel)
