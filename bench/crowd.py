"""10,000 players on one core, playing and idle, and the most guesses a second that it holds: python -m bench.crowd

A rate is held if no guess is lost, refused or skipped and 99 in 100 reach the last player within 100 ms.
"""

import time
from statistics import median

from bench.processes import RUNS, cpu_s, hangman_server, prepare
from bench.speed.load import SEATS, Figures, Load, medians, print_table, seated
from server.net.sockets import PING_AFTER_MS

FEW_ROOMS, MANY_ROOMS = 250, 2_500
RATE, SECONDS = 500, 10
IDLE_S = PING_AFTER_MS / 1000 + 1  # long enough to ping everyone
RATE_STEP, STEP_SECONDS, MOST_RATE = 250, 4, 10_000
HELD_P99_MS = 100


def crowd(rooms: int) -> tuple[Figures, float]:
    """The figures of play, and the share of a core that is used when play stops."""
    with hangman_server() as server, seated(rooms, server) as load:
        figures = load.warm_and_play(RATE, SECONDS)
        if rooms == FEW_ROOMS:
            return figures, 0
        before = cpu_s(server.pid)
        time.sleep(IDLE_S)
        idle_share = (cpu_s(server.pid) - before) / IDLE_S
        # Everyone must still be there.
        return figures._replace(errors=figures.errors + load.play(RATE, 1).errors), idle_share


def climb(load: Load) -> dict[str, Figures]:
    rows = {}
    for rate in range(2 * RATE, MOST_RATE, RATE_STEP):
        rows[f"{rate:,} a second"] = figures = load.play(rate, STEP_SECONDS)
        if figures.errors or figures.p99_ms > HELD_P99_MS:
            break
    return rows


def main() -> None:
    prepare()
    runs = [(crowd(FEW_ROOMS)[0], *crowd(MANY_ROOMS)) for _ in range(RUNS)]
    few, many, idle = zip(*runs, strict=True)
    print_table({f"{FEW_ROOMS * SEATS:,} players": medians(few), f"{MANY_ROOMS * SEATS:,} players": medians(many)})
    print(f"CPU per guess: {medians(many).cpu_us / medians(few).cpu_us:.2f}×; idle: {median(idle):.1%} of a core\n")
    with hangman_server() as server, seated(MANY_ROOMS, server) as load:
        load.play(RATE, STEP_SECONDS)
        print_table(climb(load))


if __name__ == "__main__":
    main()
