"""Processor time of a whole step in which a hard bot moves, in ms: python -m bench.moves

In evil mode the step holds both searches. Each step counts with its best of three identical runs, which takes out the
machine's noise. A list builds one index for each word length, in the first move that needs it.
"""

import gc
from itertools import islice
from random import Random
from statistics import median

from bench.games import play
from server.game import Dictionary
from server.game.spelling.letters import LATIN
from server.words import packs

STEPS = 5_000
RUNS = 3


def moves(words: Dictionary, mode: str) -> list[tuple[bool, float]]:
    """For each move, whether it built an index, and its time."""
    words._indexes.clear()
    found, indexes = [], 0
    for room, seconds in islice(play(words, ["hard"], mode=mode), STEPS):
        if room.events[0].type in ("guessed", "solved"):
            found.append((len(words._indexes) > indexes, seconds * 1000))
            indexes = len(words._indexes)
    return found


def report(name: str, words: Dictionary) -> None:
    gc.collect()
    for mode in ("classic", "evil"):
        best = [min(same) for same in zip(*(moves(words, mode) for _ in range(RUNS)), strict=True)]
        usual, first = ([ms for built, ms in best if built == wanted] for wanted in (False, True))
        print(f"{name:10} {mode:8} {median(usual):6.2f} {max(usual):6.2f} {max(first):6.2f}")


def main() -> None:
    print("list       mode     median  worst  worst with a new index")
    report("english", packs.load("english"))
    rng = Random(0)
    million: dict[str, str] = {}
    while len(million) < 1_000_000:
        million["".join(rng.choices(LATIN, k=rng.randint(4, 12)))] = ""
    report("1,000,000", Dictionary(million, title="A pack, so that the bot searches it"))


if __name__ == "__main__":
    main()
