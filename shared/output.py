"""Standard output that nobody may be reading."""

import os
import sys


def fill_closed_streams() -> None:
    """Otherwise the first file or socket to be opened would take a closed one's place."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if not getattr(sys, name):
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def discard_output() -> None:
    """After a broken pipe, or Python would fail once more when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def print_and_go_on(text: str) -> None:
    """A service outlives the reader of its banner, as in `hangman-server | head`."""
    try:
        print(text, flush=True)
    except OSError:
        discard_output()
