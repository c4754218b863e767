"""The command line of `hangman`."""

import argparse
from collections.abc import Callable

from client.address import parse_address, split_target
from shared.flags import add_listening_flags, count
from shared.settings import OPTIONS, Option, Settings

PRESET_NAMES = ("classic", "eighty-six", "names")


def parse() -> argparse.Namespace:
    """Exits with status 2 on bad usage."""
    top = parser()
    flags, rest = top.parse_known_args()
    # Before Python 3.12, a flag between ADDRESS and CODE leaves the code over.
    if rest and (flags.command != "join" or any(word.startswith("-") for word in rest)):
        top.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        if flags.command == "leaders" and flags.address:
            flags.address = parse_address(flags.address)
        if flags.command == "join":
            flags.address, flags.code = split_target([*filter(None, (flags.address, flags.code)), *rest])
            if flags.new and flags.code:
                raise ValueError("--new opens a room, so it takes no room code.")
            if not flags.new and any(getattr(flags, name) is not None for name in (*OPTIONS, "words")):
                raise ValueError("Settings and --words are for a new room: add --new.")
    except ValueError as error:
        top.exit(2, f"{error}\n")
    return flags


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("hangman", description="Hangman, alone or with others. With no command, the menu.")
    _add_player_flags(top)
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, help_: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=help_, description=help_.capitalize() + ".")

    solo = command("solo", "play alone or against bots")
    solo.add_argument("--preset", choices=PRESET_NAMES, help="one of three classic games")
    solo.add_argument("--bots", type=count, default=0, metavar="N", help="bots to play against")

    host = command("host", "run a server and enter a new room on it")
    add_listening_flags(host)

    join = command("join", "join a room on this computer, the LAN or a given server")
    join.add_argument("address", nargs="?", metavar="ADDRESS", help="host, host:port or a link")
    join.add_argument("code", nargs="?", metavar="CODE", help="the room's code")
    join.add_argument("--new", action="store_true", help="open a room, with the settings below")

    for each in (host, join):
        each.add_argument("--watch", action="store_true", help="watch without a seat")
        each.add_argument("--password", nargs="?", const="", help="the room's; asked for if left out")
    for each in (solo, host, join):
        _add_player_flags(each)
        _add_settings(each)

    leaders = command("leaders", "show a server's leaderboard, or your own results")
    leaders.add_argument("address", nargs="?", metavar="ADDRESS")
    words = command("words", "list the packs, or show how a word file is read")
    words.add_argument("file", nargs="?", metavar="FILE")
    return top


def _add_player_flags(to: argparse.ArgumentParser) -> None:
    # Suppressed, so that a command's default does not undo a flag given before the command.
    to.add_argument("--name", default=argparse.SUPPRESS, help="what the others call you")
    plain = "print and read lines, for screen readers and scripts"
    to.add_argument("--plain", action="store_true", default=argparse.SUPPRESS, help=plain)


def _add_settings(to: argparse.ArgumentParser) -> None:
    group = to.add_argument_group("settings")
    group.add_argument("--words", metavar="FILE", help="play your own list")
    for name, option in OPTIONS.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(Settings(), name)
        if option.kind is bool:
            help_ = f"{option.help} ({'on' if default else 'off'} by default)"
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=help_)
        else:
            shown = "N" if option.kind is int else "|".join(map(str, option.values)) or "NAME"
            usual = f"{default}, but 0 alone," if name == "turn_seconds" else default
            group.add_argument(flag, type=_checked(option), metavar=shown, help=f"{option.help} ({usual} by default)")


def _checked(option: Option) -> Callable[[str], object]:
    def convert(text: str) -> object:
        value = int(text) if option.kind is int and text.isdecimal() and len(text) < 10 else text.lower()
        if not option.allows(value):
            raise argparse.ArgumentTypeError(f"must be {option.expects}")
        return value

    return convert
