"""Whether scores follow skill rather than the seat, over many matches in one room: python -m bench.scoring

A tie at four seats is shared. Between two levels it does not count as a win.
"""

from collections import Counter
from itertools import islice

from bench.games import play
from server.words import packs
from shared.protocol import Level

TABLES = 4_000
DUELS = 1_000
ROUNDS = 3
FIRST_BOT = "p2"


def winners(bots: list[Level], matches: int) -> list[list[str]]:
    podiums = (room.podium for room, _ in play(packs.load("english"), bots, rounds=ROUNDS) if room.phase == "lobby")
    return [[row.player for row in podium if row.place == 1] for podium in islice(podiums, matches)]


def main() -> None:
    print(f"Matches of {ROUNDS} words: {TABLES:,} for each four, {DUELS:,} for each pair")
    levels: list[Level] = ["easy", "normal", "hard"]
    for level in levels:
        shares = Counter(name for names in winners([level] * 4, TABLES) for name in names * (12 // len(names)))
        print(f"four {level}, by seat:", *(f"{shares[name] / shares.total():.1%}" for name in sorted(shares)))
    pairs: list[list[Level]] = [["hard", "easy"], ["hard", "normal"], ["normal", "easy"]]
    for pair in pairs:
        print(f"{pair[0]} beats {pair[1]}: {winners(pair, DUELS).count([FIRST_BOT]) / DUELS:.1%}")


if __name__ == "__main__":
    main()
