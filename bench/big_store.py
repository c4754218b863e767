"""Restart, room list and leaderboard on a large store: python -m bench.big_store

The store is what `kill -9` leaves of 10,000 four-player rooms in mid-round. Each result is a different player's, which
makes the largest leaderboard that so many results can.
"""

import asyncio
import shutil
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.player import Player
from bench.processes import RUNS, Server, hangman_server, prepare, rss_mib
from server.game import step
from server.game.records.history import Result
from server.game.rules.room import Context, Room
from server.game.rules.seating import Enter
from server.store.sqlite import SqliteStore
from server.words.room_words import Library
from shared.limits import CODE_LENGTH, CODE_LETTERS, ROWS
from shared.protocol import Configure, Guess, Settings, Start

ROOMS = 10_000
RESULTS_A_ROOM = 5  # which fills the leaderboard to its bound
ASKS = 25  # of each kind, which is within one connection's burst
CODES = ["".join(letters) for letters in product(CODE_LETTERS, repeat=CODE_LENGTH)][:ROOMS]


def room_in_play(code: str, context: Context) -> Room:
    first, *others = (Enter(context.rng.randbytes(16).hex(), f"Player {number}") for number in range(4))
    room = step.open_room(Room(code, code, Settings()), "dead:0", first, Configure(), context)
    for number, who in enumerate(others, 1):
        room = step.step(room, f"dead:{number}", who, context)
    return step.step(step.step(room, "dead:0", Start(), context), "dead:0", Guess("e"), context)


async def fill(path: Path, rooms: int, results_a_room: int) -> None:
    store, rng = SqliteStore(path), Random(0)
    context = Context(store.clock.now(), rng, Library().words)
    await store.open()
    for number, code in enumerate(CODES[:rooms]):
        room = room_in_play(code, context)
        keys = range(number * results_a_room, (number + 1) * results_a_room)
        room.results = [Result(f"{key:032x}", "Somebody", key // 100, won=True) for key in keys]
        await store.commit(None, room)
        # The next move takes the results out of the stored room again.
        await store.commit(room, room.draft())
    await store.close()


async def ask_ms(player: Player, command: str) -> float:
    times = []
    for _ in range(ASKS):
        started = perf_counter()
        await player.do(command)
        times.append((perf_counter() - started) * 1000)
    return median(times)


async def first_join(server: Server, rooms: int) -> None:
    player = await Player.connect(server, "Ann")
    await (player.do("join", room=CODES[rooms - 1]) if rooms else player.do("create"))
    player.close()


async def lists(server: Server) -> None:
    player = await Player.connect(server, "Ann")
    # The slowest case: when no room has anyone online, the list looks at them all.
    started = perf_counter()
    while any(row["online"] for row in (await player.do("rooms"))["rooms"]):
        await asyncio.sleep(0.5)
    print(f"every dead connection marked after {perf_counter() - started:.0f} s, {rss_mib(server.pid):.0f} MiB")
    rooms, leaders = await player.do("rooms"), await player.do("leaders")
    assert len(rooms["rooms"]) == len(leaders["rows"]) == ROWS
    print(f"room list {await ask_ms(player, 'rooms'):.2f} ms")
    print(f"leaderboard {await ask_ms(player, 'leaders'):.2f} ms")


def restart_s(path: Path, rooms: int) -> float:
    copy = shutil.copyfile(path, path.with_name(f"{perf_counter()}.db"))
    started = perf_counter()
    with hangman_server(copy) as server:
        asyncio.run(first_join(server, rooms))
        return perf_counter() - started


def main() -> None:
    prepare()
    for rooms, results_a_room in ((0, 0), (ROOMS, 0), (ROOMS, RESULTS_A_ROOM)):
        with TemporaryDirectory() as folder:
            path = Path(folder, "store.db")
            asyncio.run(fill(path, rooms, results_a_room))
            seconds = median(restart_s(path, rooms) for _ in range(RUNS))
            what = f"{rooms:,} rooms, {rooms * results_a_room:,} results, {path.stat().st_size / 2**20:.0f} MiB"
            print(f"{what}: from launch to the first join {seconds:.2f} s", flush=True)
            if results_a_room:
                with hangman_server(path) as server:
                    asyncio.run(lists(server))


if __name__ == "__main__":
    main()
