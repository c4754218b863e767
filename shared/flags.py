"""The command-line flags that `hangman-server` and `hangman` share."""

import argparse
import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from shared.limits import DEFAULT_PORT

# What corrects the reading of a word file, besides --language: each flag's name, its placeholder and its help.
READING_FLAGS = {
    "columns": ("WORD[,HINT]", "the file's columns, by number from 1 or by header"),
    "sheet": ("NAME", "the sheet of a spreadsheet"),
    "encoding": ("NAME", "the text's encoding, such as windows-1252; by default it is detected"),
    "separator": ("TEXT", "what stands between a word and its hint, such as '#' or tab; by default it is detected"),
}


def add_flag(
    parser: argparse.ArgumentParser, flag: str, help: str, default: Any = None, also: str = "", **options: Any
) -> None:
    """`--public-url` falls back on HANGMAN_PUBLIC_URL, then on the variable `also`. An empty one counts as none."""
    own = "HANGMAN_" + flag.removeprefix("--").replace("-", "_").upper()
    variable = own if os.environ.get(own) else also
    if value := os.environ.get(variable):
        default = value.lower() not in ("0", "false", "no", "off") if options.get("action") == "store_true" else value
        if "type" in options:
            options["type"] = partial(_blame, variable, value, options["type"])
    parser.add_argument(flag, default=default, help=f"{help} [{own}]", **options)


def _blame(variable: str, value: str, convert: Callable[[str], object], text: str) -> object:
    """Otherwise argparse names a flag that nobody typed."""
    try:
        return convert(text)
    except argparse.ArgumentTypeError as error:
        raise argparse.ArgumentTypeError(f"{error} (set by {variable})" if text == value else error) from None


def add_listening_flags(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "--host", "the address to listen on; all by default", "", metavar="ADDR", type=host_name)
    add_flag(
        parser,
        "--port",
        f"by default PORT, or {DEFAULT_PORT}",
        DEFAULT_PORT,
        also="PORT",
        metavar="N",
        type=port_number,
    )
    add_flag(parser, "--store", "a file, :memory: or redis://...; by default a file in your data folder")
    add_flag(
        parser,
        "--public-url",
        "the address for invitations, behind a proxy or in a container",
        metavar="URL",
        type=_url,
    )
    add_flag(parser, "--no-announce", "do not announce the server on the LAN", False, action="store_true")


def reading_choices(flags: argparse.Namespace) -> dict[str, str | None]:
    """The keywords for `read_file`."""
    choices = {name: getattr(flags, name) for name in (*READING_FLAGS, "language")}
    # Before Python 3.13, argparse turns `--separator=--` into an empty list.
    return {name: "--" if value == [] else value for name, value in choices.items()}


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def host_name(text: str) -> str:
    return text.strip("[]")


def port_number(text: str) -> int:
    if count(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a port: the highest is 65535")
    return int(text)


def _url(text: str) -> str:
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        scheme = {"ws": "http", "wss": "https"}.get(url.scheme, url.scheme)
        if scheme in ("http", "https") and url.hostname and url.port != 0 and re.fullmatch("[!-~]{1,200}", text):
            return f"{scheme}://{url.netloc}{url.path.rstrip('/')}/"
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not an address like https://example.org/hangman/")
