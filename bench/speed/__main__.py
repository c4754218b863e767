"""The same four-player game on this server and its peers, side by side: python -m bench.speed

Needs Linux, two cores, and Node 20 or later with npm. The servers take turns, and each figure is a median. For the
comparison that counts: python -m bench.speed --only hangman colyseus-tuned --runs 5
"""

import argparse
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from statistics import median

from bench.processes import RUNS, Server, hangman_server, prepare, serving
from bench.speed.load import HERE, Figures, medians, print_table, scripts, seated

YARDSTICK = "colyseus-tuned"
SERVERS: dict[str, Callable[[], AbstractContextManager[Server]]] = {
    "hangman": hangman_server,
    YARDSTICK: lambda: serving("node", scripts() / "colyseus-server.mjs", "tuned"),
    "colyseus": lambda: serving("node", scripts() / "colyseus-server.mjs"),
    "boardgame": lambda: serving("node", scripts() / "boardgame-server.mjs"),
    "floor": lambda: serving(sys.executable, HERE / "floor.py"),
}
RATIOS = {
    "cpu_us": "CPU per guess",
    "p50_ms": "median delay",
    "p99_ms": "p99",
    "kib_a_player": "memory per player",
    "rss_mib": "process",
}


def measure(name: str, flags: argparse.Namespace) -> Figures:
    with SERVERS[name]() as server, seated(flags.rooms, server, client=name.removesuffix("-tuned")) as load:
        return load.warm_and_play(flags.rate, flags.seconds)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SERVERS, default=list(SERVERS))
    parser.add_argument("--rooms", type=int, default=250)
    parser.add_argument("--rate", type=int, default=500, help="guesses a second, all rooms together")
    parser.add_argument("--seconds", type=int, default=10, help="measured, after a warm-up")
    parser.add_argument("--runs", type=int, default=RUNS)
    flags = parser.parse_args()
    if min(flags.rooms, flags.rate, flags.seconds, flags.runs) < 1:
        parser.error("every number must be at least 1")
    prepare()

    # Every other run goes backwards, so that a machine that is slowing down favours nobody.
    orders = (flags.only[:: -1 if run % 2 else 1] for run in range(flags.runs))
    runs = [{name: measure(name, flags) for name in order} for order in orders]
    rows = {name: medians([run[name] for run in runs]) for name in flags.only}
    print_table(rows)
    if {"hangman", YARDSTICK} <= rows.keys():
        print(f"\nhangman against {YARDSTICK}")
        for field, title in RATIOS.items():
            ratios = [getattr(run["hangman"], field) / getattr(run[YARDSTICK], field) for run in runs]
            print(f"{title:20}{median(ratios):6.2f}×   (run by run: {', '.join(f'{each:.2f}' for each in ratios)})")


if __name__ == "__main__":
    main()
