"""The terminal client on a pseudo-terminal: its first screen, a redraw, and idle CPU: python -m bench.terminal"""

import asyncio
import os
import select
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.player import Player
from bench.processes import HOST, SERVER_CORE, Server, cpu_s, hangman_server, prepare, rss_mib, running
from server.game.spelling.letters import BY_FREQUENCY
from shared.protocol import Guess, Start, Vote

STARTS, REDRAWS, IDLE_S = 15, 40, 5
QUIET_S = 0.15  # without output, after which a drawing counts as finished
PATIENCE_S = 20
CLIENT = ("-m", "client")
YARDSTICK = ("-c", "import prompt_toolkit, websockets.asyncio.client, msgspec; print('Imported'); input()")


class Terminal:
    def __init__(self, descriptor: int, pid: int) -> None:
        self._descriptor = descriptor
        self.pid = pid

    def read(self, within_s: float) -> bytes:
        if not select.select([self._descriptor], [], [], within_s)[0]:
            return b""
        output = os.read(self._descriptor, 65536)
        if b"\x1b[6n" in output:  # "where is the cursor?"
            os.write(self._descriptor, b"\x1b[1;1R")
        return output

    def wait_for(self, text: bytes) -> None:
        seen = b""
        while text not in seen:
            seen += self.read(PATIENCE_S) or sys.exit(f"{text!r} never came after {seen[-500:]!r}")

    def drawn_at(self) -> float:
        """When the next drawing ends."""
        if not self.read(PATIENCE_S):
            sys.exit("Nothing was drawn.")
        last = perf_counter()
        while self.read(QUIET_S):
            last = perf_counter()
        return last


@contextmanager
def terminal(*arguments: str) -> Iterator[Terminal]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    with TemporaryDirectory() as home, os.fdopen(ours), os.fdopen(theirs):
        env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "HANGMAN_"))}
        env |= {"HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with running([sys.executable, *arguments], SERVER_CORE, env=env, **pipes) as process:
            yield Terminal(ours, process.pid)


def start_ms(arguments: tuple[str, ...], text: bytes) -> float:
    started = perf_counter()
    with terminal(*arguments) as screen:
        screen.wait_for(text)
        return (perf_counter() - started) * 1000


def first_screens(server: Server) -> None:
    starts = {
        "importing the libraries": (YARDSTICK, b"Imported"),
        "hangman": (CLIENT, b"Quit"),
        "hangman join --new": ((*CLIENT, "join", f"{HOST}:{server.port}", "--new", "--name", "Ann"), b"Lives"),
        "hangman solo": ((*CLIENT, "solo", "--name", "Ann"), b"Your turn"),
    }
    runs = [[start_ms(*start) for start in starts.values()] for _ in range(STARTS)]
    medians = list(map(median, zip(*runs, strict=True)))
    for title, ms in zip(starts, medians, strict=True):
        print(f"{title:24}{ms:5.0f} ms  {ms / medians[0]:.2f}×")


async def redraws(player: Player, screen: Terminal) -> None:
    times: list[float] = []
    while len(times) < REDRAWS:
        while not (state := await player.receive()).round:
            pass
        started = perf_counter()
        await player.send(Guess(BY_FREQUENCY[state.round.guesses]) if state.turn else Vote(again=True))
        times.append((screen.drawn_at() - started) * 1000)
    print(f"from another player's move to the drawn screen: median {median(times):.1f} ms, worst {max(times):.1f} ms")


def idle_share(screen: Terminal) -> float:
    before, ends = cpu_s(screen.pid), time.monotonic() + IDLE_S
    while (left_s := ends - time.monotonic()) > 0:
        screen.read(left_s)
    return (cpu_s(screen.pid) - before) / IDLE_S


async def watch(server: Server, turn_seconds: int) -> None:
    player = await Player.connect(server)
    code = await player.create("Ann", turn_seconds=turn_seconds)
    with terminal(*CLIENT, "join", f"{HOST}:{server.port}", code, "--name", "Bob", "--watch") as screen:
        screen.wait_for(b"Ann")
        await player.send(Start())
        screen.drawn_at()
        if not turn_seconds:
            await redraws(player, screen)
        clock = "with a clock counting down" if turn_seconds else "with no clock"
        print(f"idle {clock}: {idle_share(screen):.2%} of a core, {rss_mib(screen.pid):.0f} MiB")


if __name__ == "__main__":
    prepare()
    with hangman_server() as started_server:
        first_screens(started_server)
        for seconds in (0, 30):
            asyncio.run(watch(started_server, seconds))
