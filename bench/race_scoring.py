"""Whether everyone plays in a race of 30, and care beats hammering the keys: python -m bench.race_scoring [MATCHES]

All the racers are simulated people, who send their moves through the real rules. The careful ones choose as the bots
do, and take 4 to 8 seconds over it. The others press keys in a fixed order, five a second, and so always finish first.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import islice
from random import Random
from statistics import fmean

from msgspec.structs import replace

from server.game import Dictionary
from server.game.rules import bots
from server.game.rules.room import Board, Context, Room
from server.game.rules.seating import Enter
from server.game.step import Tick, open_room, step
from server.game.view import round_view
from server.words import packs, spelling_models
from shared.protocol import Configure, Guess, Level, Solve, Start
from shared.settings import Settings

ROUNDS = 10
EACH_KIND = 5
CAREFUL: dict[str, Level] = {"careful, easy": "easy", "careful, normal": "normal", "careful, hard": "hard"}
HAMMERS = {
    "hammer, a to z": "abcdefghijklmnopqrstuvwxyz",
    "hammer, qwerty": "qwertyuiopasdfghjklzxcvbnm",
    "hammer, commonest first": "",  # counted in the pack itself
}
KINDS = {f"Racer {number}": kind for number, kind in enumerate([*CAREFUL, *HAMMERS] * EACH_KIND)}


class Race:
    """One room, whose host watches."""

    def __init__(self, words: Dictionary) -> None:
        self.words, self.rng = words, Random(0)
        holding = Counter(letter for word in words.pool() for letter in sorted(set(word)))
        self.commonest = "".join(letter for letter, _ in holding.most_common() if letter in words.alphabet)
        self.context = Context(0, self.rng, lambda settings: words)
        wishes = Configure({"play": "race", "rounds": ROUNDS, "lesson": True})
        host = Enter("host", "Host", watch=True)
        self.room = open_room(Room("ROOM", "uid", Settings()), "host", host, wishes, self.context)
        for name in KINDS:
            self.room = step(self.room, name, Enter(name, name), self.context)

    def send(self, now: int, name: str, command: Guess | Solve | Start | Tick) -> None:
        self.context = replace(self.context, now=now)
        self.room = step(self.room, name, command, self.context)

    def board(self, name: str) -> Board:
        return self.room.current.boards[self.room.current.stakes[name].board - 1]

    def thinking_ms(self, name: str) -> int:
        return self.rng.randint(4_000, 8_000) if KINDS[name] in CAREFUL else self.rng.randint(150, 250)

    def choose(self, name: str) -> Guess | Solve:
        kind, board = KINDS[name], self.board(name)
        if kind in HAMMERS:
            return Guess((HAMMERS[kind] or self.commonest)[len(board.moves)])
        seen, index = round_view(self.room.current, board), self.words.index_for(board.puzzle)
        model = spelling_models.learn(self.words.language)
        return bots.choose(seen, self.words.alphabet, CAREFUL[kind], index, model, True, self.rng)

    def play_word(self) -> None:
        ends_at = self.room.deadline or 0
        due = [(self.context.now + self.thinking_ms(name), name) for name in KINDS]
        heapify(due)
        while due and due[0][0] < ends_at:
            now, name = heappop(due)
            self.send(now, name, self.choose(name))
            if not self.board(name).outcome:
                heappush(due, (now + self.thinking_ms(name), name))
        if due:
            self.send(ends_at, "", Tick())

    def ended_words(self) -> Iterator[Room]:
        while True:
            if self.room.phase == "lobby":
                self.send(self.context.now, "host", Start())
            self.play_word()
            yield self.room
            self.send(self.room.deadline or 0, "", Tick())


def main(matches: int = 50) -> None:
    guesses: defaultdict[str, list[int]] = defaultdict(list)
    moves: defaultdict[str, list[int]] = defaultdict(list)
    found: defaultdict[str, list[bool]] = defaultdict(list)
    scores: defaultdict[str, list[int]] = defaultdict(list)
    for room in islice(Race(packs.load("english")).ended_words(), matches * ROUNDS):
        assert room.record
        for row in room.record.rows:
            guesses[row.name].append(row.guesses)
            moves[row.name].append(len(room.record.moves[row.board - 1]))
            found[KINDS[row.name]].append(row.found)
        for seat in room.seated if room.match_round == ROUNDS else ():
            scores[seat.name].append(seat.match_score)

    print(f"{len(KINDS)} racers, {matches} matches of {ROUNDS} words")
    print("Letters and moves (letters and answers) are a word's average, for the one of each kind who made fewest.")
    print("| Racer | Letters | Moves | Words found | Points a match | Matches above every hammer |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    best_hammer = list(map(max, *(scores[name] for name in KINDS if KINDS[name] in HAMMERS)))
    for kind in (*CAREFUL, *HAMMERS):
        names = [name for name in KINDS if KINDS[name] == kind]
        least = " | ".join(f"{min(fmean(made[name]) for name in names):.1f}" for made in (guesses, moves))
        points = fmean(score for name in names for score in scores[name])
        ahead = fmean(score > best for name in names for score, best in zip(scores[name], best_hammer, strict=True))
        share = f"{ahead:.0%}" if kind in CAREFUL else ""
        print(f"| {kind} | {least} | {fmean(found[kind]):.0%} | {points:,.0f} | {share} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
