"""A guess in a full room, of 40 players and 24 watchers: python -m bench.full_room"""

import asyncio
from statistics import median, quantiles
from time import perf_counter

from msgspec.json import decode

from bench.player import Player
from bench.processes import Server, cpu_s, hangman_server, prepare
from server.game.spelling.letters import BY_FREQUENCY
from shared.limits import PEOPLE_IN_ROOM
from shared.protocol import Guess, Start, State, Vote, encode

GUESSES = 300


async def change(people: dict[str, Player], who: str, command: Guess | Vote) -> State:
    await people[who].send(command)
    for person in people.values():
        frame = await person.socket.recv(decode=False)
    return decode(frame, type=State)


async def measure(server: Server) -> None:
    people = {"p1": await Player.connect(server)}
    code = await people["p1"].create("Player 1")
    for number in range(2, PEOPLE_IN_ROOM + 1):
        person = await Player.connect(server)
        people[await person.join(code, f"Player {number}")] = person
    await people["p1"].send(Start())
    for person in people.values():
        while not (state := await person.receive()).turn:
            pass

    cpu_ms: list[float] = []
    delay_ms: list[float] = []
    while len(cpu_ms) < GUESSES:
        if state.turn and state.round:
            cpu, started = cpu_s(server.pid), perf_counter()
            state = await change(people, state.turn.player, Guess(BY_FREQUENCY[state.round.guesses]))
            delay_ms.append((perf_counter() - started) * 1000)
            await asyncio.sleep(0.002)  # the kernel adds up a process's time when it goes to sleep
            cpu_ms.append((cpu_s(server.pid) - cpu) * 1000)
        else:
            state = await change(people, next(each.id for each in state.players if each.vote is None), Vote(True))
    print(f"{len(state.players)} people, {GUESSES} guesses, a state of {len(encode(state)):,} bytes")
    for title, times in (("server CPU", cpu_ms), ("until the last has it", delay_ms)):
        print(f"{title:22} median {median(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.2f} ms")


if __name__ == "__main__":
    prepare()
    with hangman_server() as running:
        asyncio.run(measure(running))
