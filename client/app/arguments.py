"""The command line of `hangman`."""

import argparse
import os
import sys
from collections.abc import Callable, Container
from pathlib import Path
from typing import get_args

from client.address import SSH_PORT, parse_address, split_target
from shared.flags import READING_FLAGS, add_listening_flags, count, host_name, port_number
from shared.limits import CHALLENGE_DAYS, MOST_CHALLENGE_DAYS, TITLE_CHARS
from shared.protocol import Level
from shared.sentences import catalogue, locales
from shared.settings import OPTIONS, Option, Settings
from shared.text import clean

PRESET_NAMES = ("classic", "eighty-six", "names")
SSH_GUESTS = 64
_ABOUT_ONE_REPORT = {"report", "rename", "merge", "remove", "readmit", "withdraw"}
_DAYS = Option(range(1, MOST_CHALLENGE_DAYS + 1))
_REPORT_FORMATS = "a workbook if its name ends in .xlsx, and otherwise CSV"
# How the help words a default that does not always hold.
_USUALLY = dict.fromkeys(("turn_seconds", "word_seconds"), "{}, but 0 alone,")
_USUALLY |= dict.fromkeys(("pack", "hint_language"), "{}, but your own on a terminal,")


def parse() -> argparse.Namespace:
    """Exits with status 2 on bad usage."""
    top = parser(sys.argv)
    usual = argparse.Namespace(name=None, plain=False, locale=os.environ.get("HANGMAN_LOCALE"))
    flags, rest = top.parse_known_args(namespace=usual)
    if flags.version:
        from importlib.metadata import version  # slow to import

        print(f"hangman {version('hangman')}")
        top.exit()
    takes_code = flags.command in ("join", "report")
    # Before Python 3.12, a flag between ADDRESS and CODE leaves the code over.
    if rest and (not takes_code or any(word.startswith("-") for word in rest)):
        top.error(f"unrecognized arguments: {' '.join(rest)}")
    given = {name for name, value in vars(flags).items() if value is not None}
    try:
        if flags.command == "key" and "#key=" in flags.address:  # a key's link says all that is needed
            flags.use = flags.use or flags.address
        if takes_code:
            flags.address, flags.code = split_target([*filter(None, (flags.address, flags.code)), *rest])
        elif "address" in given:
            flags.address = parse_address(flags.address)
        if flags.command == "report" and not flags.code and given & _ABOUT_ONE_REPORT:
            raise ValueError("Say which challenge: add its code. Without flags, this command lists the codes.")
        if flags.command == "join":
            if flags.new and flags.code:
                raise ValueError("--new opens a room, so it takes no room code.")
            if not flags.new and given & {*OPTIONS, "words"}:
                raise ValueError("Settings and --words are for a new room: add --new.")
        if given & set(READING_FLAGS) and not given & {"words", "file"}:
            raise ValueError("--columns, --sheet, --encoding and --separator are for a word file: name one.")
        if flags.command == "host" and flags.report and not flags.lesson:
            raise ValueError("--report is for a lesson: add --lesson. In any other room, type /report FILE.")
    except ValueError as error:
        top.exit(2, f"{error}\n")
    return flags


def parser(typed: Container[str] | None = None) -> argparse.ArgumentParser:
    """A command that is not among the `typed` words gets no flags, since adding them all delays the first screen."""
    top = argparse.ArgumentParser("hangman", description="Hangman, alone or with others. With no command, the menu.")
    top.add_argument("--version", action="store_true", help="show the version, and exit")
    _add_player_flags(top)
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    for name, help_, add_flags in (
        ("solo", "play alone or against bots", _add_solo_flags),
        ("daily", "play today's word", _add_daily_flags),
        ("host", "run a server and enter a new room on it", _add_host_flags),
        ("join", "join a room or a challenge on this computer, the LAN or a given server", _add_join_flags),
        ("challenge", "leave a word or homework on a server, for others to play later", _add_challenge_flags),
        ("report", "list your challenges, or show, save or change the report of one", _add_report_flags),
        ("key", "be the same player on another device", _add_key_flags),
        ("leaders", "show the leaderboard on a server, or of the games on this account", _add_address),
        ("stats", "show your record on a server, or of the games on this account", _add_address),
        ("words", "list the packs, or show how a word file is read", _add_words_flags),
        ("gateway", "let people into a server's rooms by ssh", _add_gateway_flags),
    ):
        command = commands.add_parser(name, help=help_, description=f"{help_[0].upper()}{help_[1:]}.")
        if typed is None or name in typed:
            _add_player_flags(command, has_player=name not in ("words", "gateway"))
            add_flags(command)
    return top


def _add_solo_flags(to: argparse.ArgumentParser) -> None:
    to.add_argument("--preset", choices=PRESET_NAMES, help="one of three classic games")
    to.add_argument("--bots", type=count, default=0, metavar="N", help="bots to play against")
    to.add_argument("--level", choices=get_args(Level), help="how good the bots are (a mix by default)")
    _add_settings(to, but_for="lesson")


def _add_daily_flags(to: argparse.ArgumentParser) -> None:
    for name in ("pack", "picture", "hint_language"):
        _add_setting(to, OPTIONS[name])


def _add_host_flags(to: argparse.ArgumentParser) -> None:
    add_listening_flags(to)
    ssh = f"also let people in by ssh (on port {SSH_PORT} by default)"
    to.add_argument("--ssh", nargs="?", const=SSH_PORT, type=port_number, metavar="PORT", help=ssh)
    _add_room_flags(to)


def _add_join_flags(to: argparse.ArgumentParser) -> None:
    _add_address(to)
    to.add_argument("code", nargs="?", metavar="CODE", help="the room's or the challenge's code")
    to.add_argument("--new", action="store_true", help="open a room, with the settings below")
    _add_room_flags(to)


def _add_room_flags(to: argparse.ArgumentParser) -> None:
    watch = "watch without a seat (in a lesson, on by default)"
    to.add_argument("--watch", action=argparse.BooleanOptionalAction, help=watch)
    to.add_argument("--password", nargs="?", const="", type=str.strip, help="the room's; asked for if left out")
    to.add_argument("--report", type=Path, metavar="FILE", help=f"where to save a lesson's report: {_REPORT_FORMATS}")
    _add_settings(to)


def _add_challenge_flags(to: argparse.ArgumentParser) -> None:
    _add_address(to)
    to.add_argument("--title", default="", metavar="TEXT", help=f"what players see, up to {TITLE_CHARS} characters")
    days = f"how long it stays open, up to {MOST_CHALLENGE_DAYS} ({CHALLENGE_DAYS} by default)"
    to.add_argument("--days", type=_checked(_DAYS), default=CHALLENGE_DAYS, metavar="N", help=days)
    about = "Without --words, one word is asked for. --lesson makes it homework. "
    _add_settings(to, about=f"{about}Of the others, those about the word, the lives, the hint and the picture count.")


def _add_report_flags(to: argparse.ArgumentParser) -> None:
    _add_address(to)
    to.add_argument("code", nargs="?", metavar="CODE", help="the challenge's code")
    to.add_argument("--report", type=Path, metavar="FILE", help=f"save it: {_REPORT_FORMATS}")
    to.add_argument("--rename", nargs=2, metavar=("NAME", "NEW"), help="give a player another name")
    to.add_argument("--merge", nargs=2, metavar=("NAME", "INTO"), help="make one person of two, for good")
    to.add_argument("--remove", metavar="NAME", help="leave a player out, and free their place")
    to.add_argument("--readmit", action="store_const", const=True, help="bring back those who were removed")
    to.add_argument("--withdraw", action="store_const", const=True, help="delete the challenge and its report")


def _add_key_flags(to: argparse.ArgumentParser) -> None:
    to.add_argument("address", metavar="ADDRESS", help="the server: host, host:port or a link")
    to.add_argument("--use", metavar="KEY", help="become the player of a key, or of its link, on that server")


def _add_words_flags(to: argparse.ArgumentParser) -> None:
    to.add_argument("file", nargs="?", metavar="FILE")
    _add_reading_flags(to)
    _add_setting(to, OPTIONS["language"])


def _add_address(to: argparse.ArgumentParser) -> None:
    to.add_argument("address", nargs="?", metavar="ADDRESS", help="host, host:port or a link")


def _add_settings(to: argparse.ArgumentParser, but_for: str = "", about: str | None = None) -> None:
    group = to.add_argument_group("settings", about)
    group.add_argument("--words", metavar="FILE", help="play your own list")
    _add_reading_flags(group)
    for option in OPTIONS.values():
        if option.name != but_for:
            _add_setting(group, option)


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
    unlisted = "CODE" if option.name.endswith("language") else "NAME"
    shown = "N" if option.kind is int else "|".join(map(str, option.values)) or unlisted
    usual = _USUALLY.get(option.name, "{}").format(default)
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
