"""The command line of `hangman`."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from client.address import SSH_PORT, parse_address, split_target
from shared.flags import READING_FLAGS, add_listening_flags, count, host_name, port_number
from shared.protocol import Level
from shared.sentences import catalogue, locales
from shared.settings import OPTIONS, Option, Settings
from shared.text import clean

PRESET_NAMES = ("classic", "eighty-six", "names")
SSH_GUESTS = 64


def parse() -> argparse.Namespace:
    """Exits with status 2 on bad usage."""
    top = parser()
    usual = argparse.Namespace(name=None, plain=False, locale=os.environ.get("HANGMAN_LOCALE"))
    flags, rest = top.parse_known_args(namespace=usual)
    # Before Python 3.12, a flag between ADDRESS and CODE leaves the code over.
    if rest and (flags.command != "join" or any(word.startswith("-") for word in rest)):
        top.error(f"unrecognized arguments: {' '.join(rest)}")
    given = {name for name, value in vars(flags).items() if value is not None}
    try:
        if flags.command == "join":
            flags.address, flags.code = split_target([*filter(None, (flags.address, flags.code)), *rest])
            if flags.new and flags.code:
                raise ValueError("--new opens a room, so it takes no room code.")
            if not flags.new and given & {*OPTIONS, "words"}:
                raise ValueError("Settings and --words are for a new room: add --new.")
        elif "address" in given:
            flags.address = parse_address(flags.address)
        if given & set(READING_FLAGS) and not given & {"words", "file"}:
            raise ValueError("--columns, --sheet, --encoding and --separator are for a word file: name one.")
        if flags.command == "host" and flags.report and not flags.lesson:
            raise ValueError("--report is for a lesson: add --lesson. In any other room, type /report FILE.")
    except ValueError as error:
        top.exit(2, f"{error}\n")
    return flags


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("hangman", description="Hangman, alone or with others. With no command, the menu.")
    _add_player_flags(top)
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, help_: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help_, description=f"{help_[0].upper()}{help_[1:]}.")
        _add_player_flags(added, has_player=name not in ("words", "gateway"))
        return added

    solo = command("solo", "play alone or against bots")
    solo.add_argument("--preset", choices=PRESET_NAMES, help="one of three classic games")
    solo.add_argument("--bots", type=count, default=0, metavar="N", help="bots to play against")
    solo.add_argument("--level", choices=get_args(Level), help="how good the bots are (a mix by default)")

    daily = command("daily", "play today's word")
    _add_setting(daily, OPTIONS["pack"])
    _add_setting(daily, OPTIONS["picture"])

    host = command("host", "run a server and enter a new room on it")
    add_listening_flags(host)
    ssh = f"also let people in by ssh (on port {SSH_PORT} by default)"
    host.add_argument("--ssh", nargs="?", const=SSH_PORT, type=port_number, metavar="PORT", help=ssh)

    join = command("join", "join a room on this computer, the LAN or a given server")
    join.add_argument("address", nargs="?", metavar="ADDRESS", help="host, host:port or a link")
    join.add_argument("code", nargs="?", metavar="CODE", help="the room's code")
    join.add_argument("--new", action="store_true", help="open a room, with the settings below")

    for each in (host, join):
        watch = "watch without a seat (in a lesson, on by default)"
        each.add_argument("--watch", action=argparse.BooleanOptionalAction, help=watch)
        each.add_argument("--password", nargs="?", const="", type=str.strip, help="the room's; asked for if left out")
        each.add_argument("--report", type=Path, metavar="FILE", help="where to save a lesson's report, as CSV")
    for each in (solo, host, join):
        group = each.add_argument_group("settings")
        group.add_argument("--words", metavar="FILE", help="play your own list")
        _add_reading_flags(group)
        for option in OPTIONS.values():
            if each is not solo or option.name != "lesson":
                _add_setting(group, option)

    for name, what in (("leaders", "the leaderboard"), ("stats", "your record")):
        lookup = command(name, f"show {what} on a server, or of the games on this account")
        lookup.add_argument("address", nargs="?", metavar="ADDRESS")

    words = command("words", "list the packs, or show how a word file is read")
    words.add_argument("file", nargs="?", metavar="FILE")
    _add_reading_flags(words)
    _add_setting(words, OPTIONS["language"])

    _add_gateway_flags(command("gateway", "let people into a server's rooms by ssh"))
    return top


def _add_player_flags(to: argparse.ArgumentParser, has_player: bool = True) -> None:
    # Suppressed, so that a command's default does not undo a flag given before the command.
    unset = argparse.SUPPRESS
    if has_player:
        to.add_argument("--name", type=clean, default=unset, help="what the others call you")
        plain = "print and read lines, for screen readers and scripts"
        to.add_argument("--plain", action="store_true", default=unset, help=plain)
    locale = "the interface's language, such as es; by default the system's [HANGMAN_LOCALE]"
    to.add_argument("--locale", type=_locale, default=unset, metavar="CODE", help=locale)


def _add_reading_flags(to: argparse._ActionsContainer) -> None:
    for name, (metavar, help_) in READING_FLAGS.items():
        to.add_argument(f"--{name}", metavar=metavar, help=help_)


def _add_gateway_flags(to: argparse.ArgumentParser) -> None:
    to.add_argument("address", nargs="?", metavar="ADDRESS", help="the server; by default the one on this computer")
    to.add_argument("--host", type=host_name, default="", metavar="ADDR", help="where to listen; everywhere by default")
    to.add_argument("--port", type=port_number, default=SSH_PORT, metavar="N", help=f"{SSH_PORT} by default")
    to.add_argument("--max-guests", type=count, default=SSH_GUESTS, metavar="N", help=f"{SSH_GUESTS} by default")
    to.add_argument("--public-host", type=host_name, metavar="NAME", help="this computer's name in invitations")
    to.add_argument("--until-input-ends", action="store_true", help=argparse.SUPPRESS)  # for `host --ssh`


def _add_setting(to: argparse._ActionsContainer, option: Option) -> None:
    flag, default = f"--{option.name.replace('_', '-')}", getattr(Settings(), option.name)
    if option.kind is bool:
        help_ = f"{option.help} ({'on' if default else 'off'} by default)"
        to.add_argument(flag, action=argparse.BooleanOptionalAction, help=help_)
        return
    unlisted = "CODE" if option.name == "language" else "NAME"
    shown = "N" if option.kind is int else "|".join(map(str, option.values)) or unlisted
    usual = f"{default}, but 0 alone," if option.name in ("turn_seconds", "word_seconds") else default
    to.add_argument(flag, type=_checked(option), metavar=shown, help=f"{option.help} ({usual} by default)")


def _checked(option: Option) -> Callable[[str], object]:
    def convert(text: str) -> object:
        value = int(text) if option.kind is int and text.isdecimal() and len(text) < 10 else clean(text).lower()
        if not option.allows(value):
            raise argparse.ArgumentTypeError(f"must be {option.expects}")
        return value

    return convert


def _locale(text: str) -> str:
    if not text.lower().startswith(catalogue(text).locale):
        raise argparse.ArgumentTypeError(f"must be one of {', '.join(locales())}")
    return text
