"""The terminal client on a pseudo-terminal: its first screen, a key, and an idle screen: python -m bench.terminal"""

import asyncio
import os
import re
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

STARTS, MOVES, IDLE_S = 15, 25, 5
QUIET_S = 0.5  # without output, after which an animation counts as finished
PATIENCE_S = 20
CLIENT = ("-m", "client")
YARDSTICK = ("-c", "import prompt_toolkit, websockets.asyncio.client, msgspec; print('Imported'); input()")


class Terminal:
    def __init__(self, descriptor: int, pid: int) -> None:
        self._descriptor = descriptor
        self.pid = pid
        self.seen = b""  # in the last wait

    def read(self, within_s: float) -> bytes:
        if not select.select([self._descriptor], [], [], within_s)[0]:
            return b""
        return os.read(self._descriptor, 65536)

    def wait_for(self, pattern: str) -> float:
        """When it was drawn."""
        self.seen = b""
        while not re.search(pattern.encode(), self.seen):
            self.seen += self.read(PATIENCE_S) or sys.exit(f"{pattern!r} never came after {self.seen[-500:]!r}")
        return perf_counter()

    def settle(self) -> None:
        while self.read(QUIET_S):
            pass

    def type(self, keys: str) -> float:
        started = perf_counter()
        os.write(self._descriptor, keys.encode())
        return started


@contextmanager
def terminal(*arguments: str, size: tuple[int, int] = (24, 80)) -> Iterator[Terminal]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, size)
    with TemporaryDirectory() as home, os.fdopen(ours), os.fdopen(theirs):
        env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "HANGMAN_"))}
        env |= {"HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with running([sys.executable, *arguments], SERVER_CORE, env=env, **pipes) as process:
            yield Terminal(ours, process.pid)


def start_ms(arguments: tuple[str, ...], text: str) -> float:
    started = perf_counter()
    with terminal(*arguments) as screen:
        screen.wait_for(text)
        return (perf_counter() - started) * 1000


def first_screens(server: Server) -> None:
    starts = {
        "importing the libraries": (YARDSTICK, "Imported"),
        "hangman": (CLIENT, "Quit"),
        "hangman join --new": ((*CLIENT, "join", f"{HOST}:{server.port}", "--new", "--name", "Ann"), "Press Enter"),
        "hangman solo": ((*CLIENT, "solo", "--name", "Ann"), "Your turn"),
    }
    runs = [[start_ms(*start) for start in starts.values()] for _ in range(STARTS)]
    medians = list(map(median, zip(*runs, strict=True)))
    for title, ms in zip(starts, medians, strict=True):
        print(f"{title:24}{ms:5.0f} ms  {ms / medians[0]:.2f}×")


def report(title: str, seconds: list[float]) -> None:
    print(f"{title}: median {median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.1f} ms")


def own_keys(server: Server) -> None:
    """On a large screen, until the server's verdict on the guess is drawn."""
    command = (*CLIENT, "join", f"{HOST}:{server.port}", "--new", "--name", "Ann", "--turn-seconds", "0")
    with terminal(*command, size=(55, 200)) as screen:
        screen.wait_for("Press Enter")
        guesses, typing = list[float](), list[float]()
        while len(guesses) < MOVES:
            screen.type("\r")
            screen.wait_for("Your turn")
            for letter in BY_FREQUENCY:
                screen.settle()
                started = screen.type(letter)
                guesses.append(screen.wait_for(f"guessed {letter}|The word was") - started)
                if b"The word was" in screen.seen:
                    screen.settle()
                    break
        screen.type("\t")
        for length in range(1, MOVES):
            screen.settle()
            started = screen.type("x")
            typing.append(screen.wait_for("x" * length) - started)
    report("at 200×55, from your letter to its verdict", guesses)
    report("at 200×55, from a key to its place in a line", typing)


async def idle(server: Server, turn_seconds: int) -> None:
    player = await Player.connect(server, "Ann")
    code = (await player.do("create", settings={"turn_seconds": turn_seconds}))["room"]
    with terminal(*CLIENT, "join", f"{HOST}:{server.port}", code, "--name", "Bob", "--watch") as screen:
        screen.wait_for("Ann")
        await player.do("start")
        screen.wait_for("Ann's turn")
        screen.settle()
        before, ends, written = cpu_s(screen.pid), time.monotonic() + IDLE_S, 0
        while (left_s := ends - time.monotonic()) > 0:
            written += len(screen.read(left_s))
        share = (cpu_s(screen.pid) - before) / IDLE_S
        clock = "with a clock counting down" if turn_seconds else "with no clock"
        print(
            f"idle {clock}: {written / IDLE_S:.0f} bytes a second, {share:.2%} of a core, {rss_mib(screen.pid):.0f} MiB"
        )


if __name__ == "__main__":
    prepare()
    with hangman_server() as started_server:
        first_screens(started_server)
        own_keys(started_server)
        for seconds in (0, 30):
            asyncio.run(idle(started_server, seconds))
