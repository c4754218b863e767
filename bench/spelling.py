"""How often bots win on words that they never saw: python -m bench.spelling [english | levels | languages | scowl]

A list is shuffled and cut into ten folds. The bot learns nine, and plays the tenth as a setter's words while it knows
the nine, or as an own list, of which it knows nothing. `scowl` needs Debian's package of that name, and a gigabyte.
"""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import thread_time

from server.game import Dictionary, Puzzle
from server.game.rules import bots
from server.game.spelling.index import Index
from server.game.spelling.model import SpellingModel
from server.words import packs
from shared.protocol import Guess, Level, Round

FOLDS = 10
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_PLAYED = 2_000


class Tally:
    def __init__(self, level: Level = "hard", lives: int = 7) -> None:
        self.level, self.lives, self.rng = level, lives, Random(0)
        self.wins: list[bool] = []
        self.move_ms: list[float] = []

    def play(self, puzzle: Puzzle, model: SpellingModel, known: Dictionary | None) -> None:
        index = known.index_for(puzzle) if known else Index([], puzzle.alphabet, False, puzzle.language)
        while not puzzle.is_found and puzzle.wrong_count < self.lives:
            board = Round(1, puzzle.cells, list(puzzle.guessed), [], 0, self.lives, "setter", None, None, None)
            started = thread_time()
            move = bots.choose(board, puzzle.alphabet, self.level, index, model, True, self.rng)
            self.move_ms.append((thread_time() - started) * 1000)
            assert isinstance(move, Guess)
            puzzle, _ = puzzle.guess(move.letter)
        self.wins.append(puzzle.is_found)

    def print(self, label: str) -> None:
        rate, p99 = sum(self.wins) / len(self.wins), quantiles(self.move_ms, n=100)[-1]
        times = f"{median(self.move_ms):6.1f} {p99:6.1f} {max(self.move_ms):6.1f}"
        print(f"{label:34} {len(self.wins):6,} {rate:6.1%} {times}", flush=True)


def shuffled(words: Iterable[str]) -> list[str]:
    words = sorted(words)
    Random(1).shuffle(words)
    return words


def play_folds(name: str, folds: int, level: Level = "hard", as_own_list: bool = False) -> None:
    pack, tally = packs.load(name), Tally(level)
    words = shuffled(pack.pool())
    for fold in range(folds):
        learned = [word for place, word in enumerate(words) if place % FOLDS != fold]
        model = SpellingModel(learned, pack.alphabet)
        known = None if as_own_list else Dictionary(learned, language=pack.language)
        for word in words[fold::FOLDS]:
            tally.play(pack.puzzle(word, tally.rng), model, known)
    tally.print(f"{name}, {level}, {'own list' if as_own_list else 'setter'}")


def english() -> None:
    play_folds("english", FOLDS)
    play_folds("english", FOLDS, as_own_list=True)


def levels() -> None:
    for level in bots.SKILLS:
        play_folds("english", 1, level)


def languages() -> None:
    for name in ("spanish", "german", "polish", "finnish", "greek", "korean", "japanese"):
        play_folds(name, 3)


def scowl() -> None:
    """Every word of small letters in the American list of the largest size."""
    files = [*SCOWL.glob("english-words.*"), *SCOWL.glob("american-words.*")]
    words = shuffled({word for file in files for word in re.findall("(?m)^[a-z]+$", file.read_text("utf-8"))})
    played, learned = words[:SCOWL_PLAYED], words[SCOWL_PLAYED:]
    for order in (5, 7):
        model, tally = SpellingModel(learned, packs.load("english").alphabet, order), Tally(lives=6)
        for word in played:
            tally.play(Puzzle(word), model, None)
        tally.print(f"{len(learned):,} of SCOWL, {order}-grams")


def main(wanted: Sequence[str]) -> None:
    print(f"{'':34}  words   wins median    p99  worst move, in ms of processor time")
    for part in (english, levels, languages, scowl):
        if part.__name__ in wanted:
            part()


if __name__ == "__main__":
    main(sys.argv[1:] or ["english", "levels", "languages"])
