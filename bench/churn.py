"""The server's memory while 100,000 rooms are opened, started and left: python -m bench.churn"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.player import Player
from bench.processes import Server, hangman_server, prepare, rss_mib

ROOMS = 100_000
REPORT_EVERY = 10_000
AT_ONCE = 50
ROOMS_A_CONNECTION = 10  # so that connections come and go too


async def visit(server: Server) -> None:
    player = await Player.connect(server, "Visitor")
    for _ in range(ROOMS_A_CONNECTION):
        for command in ("create", "start", "leave"):
            await player.do(command)
    player.close()


async def churn(server: Server, store: Path) -> None:
    at_a_time = AT_ONCE * ROOMS_A_CONNECTION
    for done in range(0, ROOMS + 1, at_a_time):
        if done % REPORT_EVERY == 0:
            memory, file = rss_mib(server.pid), store.stat().st_size // 1024
            print(f"{done:7,} rooms: {memory:.1f} MiB in memory, a store of {file} KiB", flush=True)
        if done < ROOMS:
            await asyncio.gather(*(visit(server) for _ in range(AT_ONCE)))


if __name__ == "__main__":
    prepare()
    with TemporaryDirectory() as folder, hangman_server(path := Path(folder, "store.db")) as running:
        asyncio.run(churn(running, path))
