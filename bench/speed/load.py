"""Four-player rooms that guess at a steady rate, played by a Node program on a core of its own."""

import hashlib
import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from platformdirs import user_cache_path

from bench.processes import LOAD_CORE, Server, cpu_s, rss_mib, running

HERE = Path(__file__).parent
SEATS = 4
WARM_UP_S = 5
# A large young generation keeps the generator's own collections rare and short.
_NODE = ("node", "--expose-gc", "--min-semi-space-size=64", "--max-semi-space-size=64", "--max-old-space-size=4096")


class Figures(NamedTuple):
    cpu_us: float  # for each guess, with its share of votes and pings
    p50_ms: float  # from sending a guess until the last of the four has its state
    p99_ms: float
    kib_a_player: float
    rss_mib: float
    guesses_a_second: float
    generator_share: float  # of a core: near 1, the delays are the generator's and not the server's
    errors: int


def medians(runs: Sequence[Figures]) -> Figures:
    """But the errors of all runs."""
    return Figures(*map(median, zip(*runs, strict=True)))._replace(errors=sum(run.errors for run in runs))


@cache
def scripts() -> Path:
    """A copy of the scripts with the peers installed beside them, which keeps those out of the checkout."""
    if not shutil.which("npm"):
        sys.exit("This needs Node 20 or later, with npm.")
    pins = hashlib.sha256((HERE / "package.json").read_bytes()).hexdigest()[:8]
    folder = user_cache_path(f"hangman-bench-{pins}", ensure_exists=True)
    for file in (HERE / "package.json", *HERE.glob("*.mjs")):
        shutil.copyfile(file, folder / file.name)
    if not (installed := folder / "installed").exists():
        install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        if subprocess.run(install, cwd=folder, stdout=sys.stderr).returncode:
            sys.exit("npm could not install the peers.")
        installed.touch()
    return folder


class Load:
    def __init__(self, generator: subprocess.Popen[str], rooms: int, servers: Sequence[Server]) -> None:
        self._generator = generator
        self._players = rooms * SEATS
        self._servers = servers
        self._empty_mib = self._rss_mib()
        self._read()

    def play(self, rate: int, seconds: float) -> Figures:
        started, cpu, generator_cpu = time.monotonic(), self._cpu_s(), cpu_s(self._generator.pid)
        print(rate, seconds, file=self._generator.stdin, flush=True)
        result = json.loads(self._read())
        took = time.monotonic() - started
        if result["errors"]:
            print(f"errors at {rate} a second: {result['errors']}", file=sys.stderr)
        return Figures(
            cpu_us=(self._cpu_s() - cpu) * 1e6 / max(result["guesses"], 1),
            p50_ms=result["p50_ms"],
            p99_ms=result["p99_ms"],
            kib_a_player=(self._rss_mib() - self._empty_mib) * 1024 / self._players,
            rss_mib=self._rss_mib(),
            guesses_a_second=result["guesses"] / took,
            generator_share=(cpu_s(self._generator.pid) - generator_cpu) / took,
            errors=Counter(result["errors"]).total(),
        )

    def warm_and_play(self, rate: int, seconds: float) -> Figures:
        warm_up = self.play(rate, WARM_UP_S)
        figures = self.play(rate, seconds)
        return figures._replace(errors=warm_up.errors + figures.errors)

    def _cpu_s(self) -> float:
        return sum(cpu_s(server.pid) for server in self._servers)

    def _rss_mib(self) -> float:
        return sum(rss_mib(server.pid) for server in self._servers)

    def _read(self) -> str:
        assert self._generator.stdout
        return self._generator.stdout.readline() or sys.exit("The generator stopped early.")


@contextmanager
def seated(rooms: int, *servers: Server, client: str = "hangman") -> Iterator[Load]:
    command = [*_NODE, scripts() / "generator.mjs", client, rooms, *(server.port for server in servers)]
    with running(command, LOAD_CORE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as generator:
        yield Load(generator, rooms, servers)


def print_table(rows: dict[str, Figures]) -> None:
    titles = ("CPU µs", "p50 ms", "p99 ms", "KiB each", "RSS MiB", "guesses/s", "generator", "errors")
    print(" " * 28 + "".join(f"{title:>10}" for title in titles))
    for name, figures in rows.items():
        cells = (f"{value:10.{digits}f}" for value, digits in zip(figures, (0, 2, 1, 1, 1, 0, 2, 0), strict=True))
        print(f"{name:28}{''.join(cells)}", flush=True)
