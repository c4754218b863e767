"""A school behind one address joins at once and races: python -m bench.classroom

The server has its default limits. Bytes are those of WebSocket frames, for clients that offer compression.
"""

import argparse
import asyncio
import gc
from random import Random
from statistics import mean, median, quantiles
from time import perf_counter, process_time

import uvloop

from bench.player import Player, room_of
from bench.processes import Server, cpu_s, hangman_server, prepare, rss_mib
from server.game.spelling.letters import BY_FREQUENCY

NAMES = """Amara Ben Chloe Dmitri Elif Farid Grace Hugo Ines Jamal Keiko Liam Maya Noah Olga Pedro Quinn Rosa Sami Tess
Umar Vera Will Ximena Yusuf Zoe Arjun Bella Carlos Dana""".split()  # noqa: SIM905
RACERS, GUESS_EVERY_S = len(NAMES), 4


async def race(server: Server, rooms: int, seconds: int, on_ipads: bool) -> None:
    rng, delays_ms = Random(0), list[float]()
    # With so many lives and letters nearly everyone is still guessing at the end.
    settings = {"play": "race", "max_players": RACERS, "lives": 10, "length": 9}
    began = perf_counter()
    school = await asyncio.gather(*(room_of(server, NAMES, on_ipads, settings=settings) for _ in range(rooms)))
    everyone = [player for room in school for player in room]
    await asyncio.gather(*(player.do("info") for player in everyone))
    await asyncio.gather(*(player.do("invite", via="http://192.0.2.1:8765/") for player in everyone))
    print(f"{len(everyone):,} joined at once, with the settings and a QR code each, in {perf_counter() - began:.1f} s")

    async def guess(player: Player) -> None:
        due = perf_counter() + rng.uniform(0, GUESS_EVERY_S)
        for letter in rng.sample(BY_FREQUENCY[:18], 18):
            if due > began + seconds:
                break
            await asyncio.sleep(due - perf_counter())
            sent = perf_counter()
            if (await player.ask("guess", letter=letter))["type"] == "ok":
                delays_ms.append((perf_counter() - sent) * 1000)
            due += GUESS_EVERY_S

    async def play(room: list[Player]) -> None:
        await asyncio.sleep(rng.uniform(0, 1))
        await room[0].do("start")
        await asyncio.gather(*map(guess, room))

    for player in everyone:
        player.received = 0
    gc.disable()
    began, cpu, own_cpu = perf_counter(), cpu_s(server.pid), process_time()
    await asyncio.gather(*map(play, school))
    took, received = perf_counter() - began, [player.received for player in everyone]
    print(f"{rooms} rooms of {RACERS} racing for {took:.0f} s, {len(delays_ms) / took:.0f} guesses a second")
    print(f"  server CPU            {(cpu_s(server.pid) - cpu) / took:.0%} of a core, {rss_mib(server.pid):.0f} MiB")
    print(f"  guess to answer       median {median(delays_ms):.1f} ms, p99 {quantiles(delays_ms, n=100)[-1]:.1f} ms")
    print(f"  bytes to each player  mean {mean(received) / took:,.0f} a second, most {max(received) / took:,.0f}")
    print(f"  load generator        {(process_time() - own_cpu) / took:.0%} of a core")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.classroom", description=__doc__)
    parser.add_argument("--rooms", type=int, default=35)
    parser.add_argument("--seconds", type=int, default=28)
    parser.add_argument("--ipads", action="store_true", help="for which the server compresses nothing")
    flags = parser.parse_args()
    prepare()
    with hangman_server(limits=True) as server:
        uvloop.run(race(server, flags.rooms, flags.seconds, flags.ipads))


if __name__ == "__main__":
    main()
