"""How long another room waits during each of the worst legal commands: python -m bench.neighbours

A process of its own sends a command every 2 ms and times the answer. Exits with 1 if any wait is over the limit.
The most CPU time that the server spent during one wait says much the same, and holds on a busy machine too.
"""

import asyncio
import multiprocessing
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import cycle
from multiprocessing.sharedctypes import SynchronizedArray
from random import Random
from string import ascii_lowercase
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

import uvloop

from bench.player import Player, room_of
from bench.processes import HOST, Server, cpu_s, hangman_server, prepare
from shared.limits import FRAME_BYTES, HINT_CHARS, LIST_ENTRIES, NAME_CHARS, WORD_CHARS
from shared.protocol.word_files import SENT_FILE_BYTES

LIMIT_MS = 50
PLAYERS, REPORT_WORDS = 40, 100
NEIGHBOURS = 30  # taking turns, each stays within its 20 commands a second
PART_BYTES = 128 * 1024
rng = Random(0)

# Each case gets ready, yields, and then does what is timed.
Case = AsyncIterator[None]


def text(length: int, letters: str = ascii_lowercase) -> str:
    return "".join(rng.choices(letters, k=length))


async def play_a_word(player: Player, **wishes: object) -> None:
    """Or as far as the server allows: a list that it refuses has been read all the same."""
    if (await player.ask("create", **wishes))["type"] == "joined":
        await player.do("start")
        for letter in player.state["alphabet"][:3]:
            await player.ask("guess", letter=letter)


async def first_page(server: Server) -> Case:
    yield
    for path in ("", "locales.json", "locales/en.json"):
        await asyncio.to_thread(build_opener(ProxyHandler({})).open, f"http://{HOST}:{server.port}/{path}")
    player = (await room_of(server, ["Ann"]))[0]
    await player.do("info")
    await player.do("invite", via=f"http://{text(180)}.example/")


async def first_use_of_each_pack(server: Server) -> Case:
    packs = (await (await Player.connect(server, "Ann")).do("info"))["packs"]
    yield
    for pack in packs:
        settings = {"pack": pack["name"], "mode": "evil", "difficulty": "hard"}
        await play_a_word(await Player.connect(server, "Ann"), settings=settings)


async def first_bots_of_each_language(server: Server) -> Case:
    """Each has a language to learn, and then a word off the list to guess."""
    yield
    for pack in ("english", "spanish", "french", "german", "polish"):
        player = await Player.connect(server, "Ann")
        await player.do("create", settings={"pack": pack, "mode": "setter"})
        await player.do("add_bot", level="hard")
        await player.do("start")
        await player.do("set_word", word="incomprehensibilities")
        await asyncio.sleep(1.5)


async def evil_chinese_list(server: Server) -> Case:
    characters = [*map(chr, range(0x4E00, 0x9FA0))]
    words = ["".join(rng.sample(characters, WORD_CHARS)) for _ in range(1_700)]
    yield
    await play_a_word(await Player.connect(server, "Ann"), words=words, settings={"mode": "evil"})


async def largest_create(server: Server) -> Case:
    long = [text(WORD_CHARS) for _ in range(LIST_ENTRIES)]
    accented = [text(FRAME_BYTES // LIST_ENTRIES // 2 - 2, "àéîõüçñøåæþß") for _ in range(LIST_ENTRIES)]
    yield
    for words in (long, accented):
        settings = {"mode": "evil", "difficulty": "hard"}
        await play_a_word(await Player.connect(server, "Ann"), words=words, settings=settings, password="sesame")


async def toggling_watch(server: Server) -> Case:
    names = [f"Player {number}" for number in range(PLAYERS)]
    room = await room_of(server, names, settings={"play": "race", "max_players": PLAYERS})
    await room[0].do("start")
    yield
    await asyncio.gather(*(player.ask("watch", on=turn % 2 == 0) for turn in range(10) for player in room[1:]))


async def largest_file(server: Server) -> Case:
    data = "".join(f"{text(8)},{text(20)}\n" for _ in range(SENT_FILE_BYTES // 30)).encode()
    player = await Player.connect(server, "Ann")
    yield
    for part, start in enumerate(range(0, len(data), PART_BYTES)):
        more = start + PART_BYTES < len(data)
        await player.do("read_words", data=data[start : start + PART_BYTES], part=part, more=more)


async def largest_report(server: Server) -> Case:
    words = [f"{text(WORD_CHARS)}\t{text(HINT_CHARS)}" for _ in range(REPORT_WORDS)]
    names = [text(NAME_CHARS) for _ in range(PLAYERS)]
    settings = {"play": "race", "max_players": PLAYERS, "rounds": 50, "lives": 10}
    room = await room_of(server, names, words=words, settings=settings)
    # Everyone gives a wrong answer to each word. The host may only skip so fast, which sets the pace.
    for _ in words:
        while (phase := room[0].state["phase"]) != "guessing":
            await asyncio.sleep(0.05)
            await room[0].do("start" if "start" in room[0].state["players"][0]["can"] else "skip")
        await asyncio.gather(*(player.do("solve", word=text(WORD_CHARS)) for player in room[1:]))
        await asyncio.sleep(0.05)
        await room[0].do("skip", phase=phase)
    await asyncio.sleep(1)
    yield
    await room[0].do("report")


CASES: list[Callable[[Server], Case]] = [
    first_page,
    first_use_of_each_pack,
    first_bots_of_each_language,
    evil_chinese_list,
    largest_create,
    toggling_watch,
    largest_file,
    largest_report,
]


def neighbour(server: Server, longest_ms: "SynchronizedArray[float]") -> None:
    async def keep_asking() -> None:
        rooms = [await room_of(server, ["Neighbour"]) for _ in range(NEIGHBOURS)]
        for (player,) in cycle(rooms):
            sent, cpu = perf_counter(), cpu_s(server.pid)
            await player.do("chat", text="Hello")
            waited = (perf_counter() - sent) * 1000, (cpu_s(server.pid) - cpu) * 1000
            with longest_ms.get_lock():
                longest_ms[:] = [*map(max, longest_ms, waited)]
            await asyncio.sleep(0.002)

    with suppress(ConnectionError):
        uvloop.run(keep_asking())


async def measure(server: Server, case: Callable[[Server], Case], longest_ms: "SynchronizedArray[float]") -> bool:
    steps = case(server)
    await anext(steps)
    longest_ms[:] = [0, 0]
    while not longest_ms[0]:
        await asyncio.sleep(0.01)
    longest_ms[:], began = [0, 0], perf_counter()
    await anext(steps, None)
    took = perf_counter() - began
    await asyncio.sleep(0.2)  # for the answer that was waiting
    print(
        f"{case.__name__.replace('_', ' '):24}{longest_ms[0]:9.1f} ms{longest_ms[1]:9.1f} ms{took:10.2f} s", flush=True
    )
    return longest_ms[0] < LIMIT_MS


def main() -> None:
    prepare()
    cases = [case for case in CASES if case.__name__ in sys.argv[1:]] or CASES
    longest_ms = multiprocessing.Array("d", 2)
    with hangman_server() as server:
        process = multiprocessing.Process(target=neighbour, args=(server, longest_ms), daemon=True)
        process.start()
        print(f"{'':24}{'longest wait':>12}{'server CPU':>12}{'took':>12}")
        results = [uvloop.run(asyncio.wait_for(measure(server, case, longest_ms), 40)) for case in cases]
        if not process.is_alive():
            sys.exit("The neighbour was dropped.")
    sys.exit(0 if all(results) else f"Over the limit of {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
