"""The cost of a guess on Redis, at 1,000 players and 500 guesses a second: python -m bench.on_redis

Redis keeps an append-only file and shares the load generator's core. Two servers share the other core, and every room
has two players on each, so the delays are higher than on machines of their own.
"""

import shutil
import sys
from contextlib import ExitStack
from statistics import median
from tempfile import TemporaryDirectory

from redis import Redis

from bench.processes import HOST, LOAD_CORE, RUNS, cpu_s, hangman_server, prepare, serving
from bench.speed.load import WARM_UP_S, Figures, medians, print_table, seated

ROOMS, RATE, SECONDS = 250, 500, 10
COUNTERS = ("total_net_input_bytes", "total_net_output_bytes", "aof_current_size")


def measure(program: str, servers: int) -> tuple[Figures, list[float]]:
    """The servers' figures, and for each guess Redis's CPU time and its COUNTERS."""
    with ExitStack() as stack:
        flags = ("--bind", HOST, "--dir", stack.enter_context(TemporaryDirectory()), "--appendonly", "yes", "--port")
        redis = stack.enter_context(serving(program, *flags, core=LOAD_CORE))
        client = stack.enter_context(Redis(HOST, redis.port))
        started = [stack.enter_context(hangman_server(f"redis://{HOST}:{redis.port}")) for _ in range(servers)]
        load = stack.enter_context(seated(ROOMS, *started))

        def used() -> list[float]:
            return [cpu_s(redis.pid) * 1e6, *map(client.info().__getitem__, COUNTERS)]

        load.play(RATE, WARM_UP_S)
        before, figures, after = used(), load.play(RATE, SECONDS), used()
        return figures, [(end - start) / (RATE * SECONDS) for start, end in zip(before, after, strict=True)]


def main() -> None:
    program = shutil.which("valkey-server") or shutil.which("redis-server") or sys.exit("This needs Redis or Valkey.")
    prepare()
    for name, servers in (("one server", 1), ("two servers", 2)):
        figures, used = zip(*(measure(program, servers) for _ in range(RUNS)), strict=True)
        print_table({name: medians(figures)})
        line = "Redis, for each guess: {:.0f} µs of CPU, {:,.0f} bytes in, {:,.0f} out and {:,.0f} to its file\n"
        print(line.format(*map(median, zip(*used, strict=True))))


if __name__ == "__main__":
    main()
