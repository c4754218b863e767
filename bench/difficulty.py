"""How often a player who knows spelling patterns, but not the word, wins at each difficulty.

Run as `python -m bench.difficulty`. The player shares nothing with the solver that rated the packs.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from server.game import Dictionary, Puzzle
from server.game.spelling.pools import DIFFICULTIES
from server.words import packs

LIVES = 7
FOLDS = 10
HIDDEN, EDGE = "?", "|"


class Player:
    """Learns which letters stand between which, and guesses the one most likely to be in a hidden cell."""

    def __init__(self, known: Iterable[str], alphabet: str) -> None:
        self.between: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word in known:
            keys = [EDGE, *(key or EDGE for key in Puzzle(word, alphabet).keys), EDGE]
            for left, key, right in zip(keys, keys[1:], keys[2:], strict=False):
                for neighbours in ((left, right), (left, HIDDEN), (HIDDEN, right), (HIDDEN, HIDDEN)):
                    self.between[neighbours][key] += 1

    def wins(self, puzzle: Puzzle) -> bool:
        keys = puzzle.keys
        while not puzzle.is_found and puzzle.wrong_count < LIVES:
            board = [(key or EDGE) if cell else HIDDEN for key, cell in zip(keys, puzzle.cells, strict=True)]
            untried = [letter for letter in puzzle.alphabet if letter not in puzzle.guessed]
            puzzle, _ = puzzle.guess(self.choose([EDGE, *board, EDGE], untried))
        return puzzle.is_found

    def choose(self, board: Sequence[str], untried: Sequence[str]) -> str:
        absent = dict.fromkeys(untried, 1.0)
        for left, cell, right in zip(board, board[1:], board[2:], strict=False):
            if cell == HIDDEN:
                both, after, before = self.between[left, right], self.between[left, HIDDEN], self.between[HIDDEN, right]
                anywhere = self.between[HIDDEN, HIDDEN]
                # Each neighbour on its own stands in where the pair was never seen.
                weights = [
                    both[key] + (after[key] + 0.1) * (before[key] + 0.1) / (anywhere[key] + 9) for key in untried
                ]
                total = sum(weights)
                for key, weight in zip(untried, weights, strict=True):
                    absent[key] *= 1 - weight / total
        return min(untried, key=absent.__getitem__)


def play_all(dictionary: Dictionary) -> dict[str, bool]:
    """Each tenth of the words is played by a player who learned only from the other nine."""
    words = sorted(dictionary.pool())
    random.Random(1).shuffle(words)
    won: dict[str, bool] = {}
    for fold in range(FOLDS):
        unseen = set(words[fold::FOLDS])
        player = Player((word for word in words if word not in unseen), dictionary.alphabet)
        won |= {word: player.wins(Puzzle(word, dictionary.alphabet)) for word in unseen}
    return won


def report(name: str, dictionary: Dictionary, lengths: Sequence[int] = ()) -> None:
    won = play_all(dictionary)
    for length in (0, *lengths):
        rates = (fmean(won[word] for word in dictionary.pool(length, level)) for level in DIFFICULTIES)
        label = f"{name}, {length} letters" if length else name
        print(f"{label:<26}{len(dictionary.pool(length)):>6,}", *(f"{rate:>7.0%}" for rate in rates), flush=True)


def main() -> None:
    print(f"{f'wins with {LIVES} lives':<26}{'words':>6}", *(f"{level:>7}" for level in DIFFICULTIES))
    for name in packs.names():
        report(name, packs.load(name), (4, 6, 8) if name == packs.DEFAULT else ())
    # Shuffled and without the pack's order, as a user would bring them.
    for name, size in (("english", 3000), ("animals", 200), ("spanish", 1000)):
        pack = packs.load(name)
        words = random.Random(1).sample(sorted(pack.pool()), size)
        report(f"own list ({name})", Dictionary(words, pack.alphabet))


if __name__ == "__main__":
    main()
