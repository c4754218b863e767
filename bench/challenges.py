"""What the largest challenge costs, in a move and in its report: python -m bench.challenges

A move goes through the hub to an SQLite file and is encoded for its player, with no socket. The two sizes take turns,
and the figures are medians of CPU time. The terminal's own client then fetches the report and its workbook from a real
server and deletes the challenge, while another room's wait is timed as in `bench.neighbours`. Exits with 1 if that is
over the limit.
"""

import asyncio
import multiprocessing
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time_ns

import apsw
from msgspec.structs import replace

from bench import neighbours
from bench.neighbours import rng, text
from bench.processes import HOST, Server, hangman_server, prepare
from client.connection import Connection
from server.game.records.runs import FirstTry, StoredChallenge
from server.game.rules.seating import Enter
from server.game.runs import challenges, lists
from server.rooms import requests
from server.rooms.audience import Member
from server.rooms.hub import Hub
from server.store import ChallengeBounds
from server.store.clock import calendar_ms
from server.store.sqlite import SqliteStore
from server.store.sqlite.challenges import add, keep_run
from server.words.room_words import Library
from shared.limits import CHALLENGE_PLAYERS, CHALLENGE_WORDS, HINT_CHARS, NAME_CHARS, WORD_CHARS
from shared.protocol import Configure, GetReport, Guess, Report, Solve, Start, Withdraw, identity_of
from shared.settings import Settings, changed

TOKEN = "the token of the sender"


def fill(path: Path, code: str, words: int, finished: int, wrong_answers: int = 1) -> list[str]:
    """Stores homework whose words, hints, names and wrong answers are all as long as may be. Returns its words."""
    settings = changed(
        Settings(lesson=True, order="listed", lives=12, language="en"), lists.wishes(Configure()).settings
    )
    hints = {text(WORD_CHARS): text(HINT_CHARS) for _ in range(words)}
    sent = StoredChallenge(code, code, identity_of(TOKEN), "Sender", "", "", calendar_ms() + 10**9, settings, hints)
    with closing(apsw.Connection(str(path))) as database, database:
        add(database, sent, ChallengeBounds(1_000, 1_000))
        for number in range(finished):
            run = challenges.run_for(replace(sent, version=number), f"{number:032}", text(NAME_CHARS), calendar_ms())
            run = replace(run, word=next(iter(hints)), dealt=words + 1, lives_left=(1,) * words)
            for place in range(words):
                wrong = tuple(text(WORD_CHARS) for _ in range(wrong_answers))
                keep_run(database, replace(run, version=place + 1), FirstTry(place, 0, 9, 0, 1, 160, wrong))
    return list(hints)


async def time_moves(path: Path) -> None:
    store = SqliteStore(path)
    await store.open()
    hub = Hub(store, Library(), store.clock.now, rng, calendar_ms)
    times: defaultdict[tuple[str, str], list[int]] = defaultdict(list)

    async def join(code: str) -> Member:
        member = Member(f"{store.server_id}:{code}", "", lambda frame: None, lambda code, reason: None)
        await requests.join(hub, member, code, Enter("player", "Player"), None, may_be_new=True)
        return member

    async def play(size: str, member: Member, word: str) -> None:
        for what, move in [*(("a guess", Guess(letter)) for letter in "aeiou"), ("a word's last move", Solve(word))]:
            began = thread_time_ns()
            await requests.play(hub, member, move)
            times[what, size].append(thread_time_ns() - began)

    words = fill(path, "LARGEST".ljust(10, "X"), CHALLENGE_WORDS, CHALLENGE_PLAYERS - 1)
    last_to_come = await join("LARGEST".ljust(10, "X"))
    for place, word in enumerate(words):
        [only_word] = fill(path, code := f"{place:010}", 1, 0)
        await play("smallest", await join(code), only_word)
        if place:
            await requests.play(hub, last_to_come, Start())
        await play("largest", last_to_come, word)
    await store.close()
    print(f"{'':20}{'1 player, 1 word':>20}{f'{CHALLENGE_PLAYERS} players, {CHALLENGE_WORDS} words':>26}")
    for what in dict.fromkeys(what for what, _ in times):
        small, large = (median(times[what, size]) / 1000 for size in ("smallest", "largest"))
        print(f"{what:20}{small:17.0f} µs{large:23.0f} µs")


async def fetch_report(server: Server, code: str) -> neighbours.Case:
    async with Connection(f"{HOST}:{server.port}") as teacher:
        yield
        report = await teacher.request(GetReport(challenge=code, token=TOKEN, format="xlsx"))
        assert isinstance(report, Report) and report.xlsx and len(report.players) == CHALLENGE_PLAYERS
        await teacher.request(Withdraw(code, TOKEN))


def one_wrong_answer_a_word(server: Server) -> neighbours.Case:
    return fetch_report(server, "B" * 10)


def eleven_wrong_answers(server: Server) -> neighbours.Case:
    return fetch_report(server, "C" * 10)


def main() -> None:
    prepare()
    with TemporaryDirectory() as folder:
        asyncio.run(time_moves(path := Path(folder, "store.db")))
        for code, wrong_answers in (("B" * 10, 1), ("C" * 10, 11)):
            fill(path, code, CHALLENGE_WORDS, CHALLENGE_PLAYERS, wrong_answers)
        longest_ms = multiprocessing.Array("d", 2)
        with hangman_server(path) as server:
            multiprocessing.Process(target=neighbours.neighbour, args=(server, longest_ms), daemon=True).start()
            print(f"\n{'the report':24}{'longest wait':>12}{'server CPU':>12}{'took':>12}")
            cases = (one_wrong_answer_a_word, eleven_wrong_answers)
            results = [asyncio.run(neighbours.measure(server, case, longest_ms)) for case in cases]
    sys.exit(0 if all(results) else f"Over the limit of {neighbours.LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
