"""A guess in a full room, of 40 players and 24 watchers who all take compression: python -m bench.full_room"""

import asyncio
from statistics import median, quantiles

from bench.player import Player, room_of
from bench.processes import Server, cpu_s, hangman_server, prepare
from server.game.spelling.letters import BY_FREQUENCY
from shared.limits import PEOPLE_IN_ROOM

GUESSES = 300


async def received(room: list[Player]) -> int:
    """All that has been sent, once it has arrived."""
    await asyncio.sleep(0.002)  # also since the kernel adds up a process's time when it goes to sleep
    while len({player.state["version"] for player in room}) > 1:
        await asyncio.sleep(0.001)
    return sum(player.received for player in room)


async def measure(server: Server) -> None:
    room = await room_of(server, [f"Player {number}" for number in range(PEOPLE_IN_ROOM)])
    by_id, cpu_ms, sizes = {player.id: player for player in room}, list[float](), list[float]()
    await room[0].do("start")
    while len(cpu_ms) < GUESSES:
        before, cpu, state = await received(room), cpu_s(server.pid), room[0].state
        if state["turn"]:
            await by_id[state["turn"]["player"]].do("guess", letter=BY_FREQUENCY[state["round"]["guesses"]])
            sizes.append((await received(room) - before) / len(room))
            cpu_ms.append((cpu_s(server.pid) - cpu) * 1000)
        else:
            voter = next(player for player in state["players"] if "vote" in player["can"] and player["vote"] is None)
            await by_id[voter["id"]].do("vote", again=True)
    print(f"{len(room)} people, {GUESSES} guesses")
    print(f"server CPU            median {median(cpu_ms):.2f} ms, p99 {quantiles(cpu_ms, n=100)[-1]:.2f} ms")
    print(f"bytes to each person  median {median(sizes):,.0f}, most {max(sizes):,.0f}")


if __name__ == "__main__":
    prepare()
    with hangman_server() as running:
        asyncio.run(measure(running))
