"""`hangman-server`: flags, signals and the log."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from server.app import running, store_at
from server.faults import is_out_of_files, log_bug, log_out_of_files
from server.net.banner import banner
from server.net.limits import PER_ADDRESS
from server.store import StoreError
from server.words import packs
from server.words.room_words import AUTO, Library
from shared import languages
from shared.flags import READING_FLAGS, add_flag, add_listening_flags, count, reading_choices
from shared.output import fill_closed_streams, print_and_go_on
from shared.ports import bind
from shared.sentences import Problem
from shared.settings import Settings
from shared.text import clean
from shared.wordlist import read_file

log = logging.getLogger("hangman")


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part, strict=False) for part in _items(text)]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a network like 10.0.0.0/8") from None


def _language(text: str) -> str:
    if text != AUTO and not languages.get(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not the code of a language, such as pl or sv")
    return text


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


class _Extend(argparse.Action):
    """Like "extend", but the flags replace the variable."""

    def __call__(self, _: object, flags: argparse.Namespace, values: Any, option_string: str | None = None) -> None:
        earlier = getattr(flags, self.dest)
        setattr(flags, self.dest, earlier + values if isinstance(earlier, list) else values)


def parser() -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser("hangman-server", description="Runs a Hangman server for terminals and browsers.")
    flags.add_argument("--version", action="store_true", help="show the version, and exit")
    add_listening_flags(flags)
    add_flag(flags, "--words", "play this list instead of the default pack", metavar="FILE")
    for name, (metavar, help_) in READING_FLAGS.items():
        add_flag(flags, f"--{name}", help_, metavar=metavar)
    add_flag(flags, "--language", "whose letters the list is played with", AUTO, metavar="CODE", type=_language)
    limit = f"connections, and rooms, from one address: {PER_ADDRESS} by default; 0 lifts every per-address limit"
    add_flag(flags, "--max-per-address", limit, PER_ADDRESS, metavar="N", type=count)
    proxy = "believe X-Forwarded-For from this network; may be repeated"
    add_flag(flags, "--trusted-proxy", proxy, "", metavar="CIDR", type=_networks, action=_Extend)
    origin = "let pages from this site connect; may be repeated"
    add_flag(flags, "--allow-origin", origin, "", metavar="URL", type=_items, action=_Extend)
    forget = "remove this name from the store's leaderboard, and exit; the server may be running"
    flags.add_argument("--forget", metavar="NAME", help=forget)
    return flags


def _library(flags: argparse.Namespace) -> Library:
    own = read_file(flags.words, **reading_choices(flags)) if flags.words else None
    if own:
        log.info("read %d words from %s, and skipped %d", len(own.entries), flags.words, len(own.skipped))
        for line in own.warnings():
            log.warning("%s", line)
    library = Library(own.entries if own else None, replaces=[packs.DEFAULT], language=flags.language)
    library.words(Settings())  # now, so that no player waits for it
    return library


def _log_loop_error(_: object, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if error and is_out_of_files(error):
        log_out_of_files()
    elif error and not isinstance(error, OSError):
        log_bug(error)
    else:
        log.error("%s: %s", context["message"].partition("\n")[0], error)


async def _serve(flags: argparse.Namespace) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(_log_loop_error)
    library = _library(flags)
    with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
    async with running(
        store_at(flags.store),
        library,
        bind(flags.host, flags.port),
        public_url=flags.public_url,
        announced=not flags.no_announce,
        per_address=flags.max_per_address,
        origins=flags.allow_origin,
        proxies=flags.trusted_proxy,
    ) as server:
        print_and_go_on(banner(server.web.services.invites))
        # What is loaded by now stays for good, and full collections would stall thousands of players.
        gc.freeze()
        gc.set_threshold(50_000, 50, 100)
        await stop.wait()
    log.info("stopped")


async def _forget(name: str, where: str | None) -> None:
    if rows := await store_at(where).forget(name):
        print_and_go_on(f"Removed {rows} {'row' if rows == 1 else 'rows'} named {clean(name)} from the leaderboard.")
    else:
        print_and_go_on(f"Nobody on the leaderboard is named {clean(name)}.")


def main() -> None:
    fill_closed_streams()
    flags = parser().parse_args()
    if flags.version:
        from importlib.metadata import version  # It takes a while to import.

        print_and_go_on(f"hangman-server {version('hangman')}")
        return
    if not flags.words and (any(getattr(flags, name) for name in READING_FLAGS) or flags.language != AUTO):
        named = ", ".join(f"--{name}" for name in READING_FLAGS)
        parser().error(f"{named} and --language are for a word file: name one with --words.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    if sys.platform == "win32":
        run = asyncio.run
    else:
        from uvloop import run
    try:
        run(_serve(flags) if flags.forget is None else _forget(flags.forget, flags.store))
    except (Problem, StoreError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
