"""The slowest call of a move on lists made to be slow, in ms of processor time: python -m bench.hostile_lists

Building a list happens on a thread, and is shown apart. A move is a hard bot's choice, the searches of evil mode and
a wrong solve together, on an index that the first move has to build.
"""

from collections.abc import Callable
from random import Random
from time import thread_time

from server.game import Dictionary, Puzzle
from server.game.rules import bots
from server.game.spelling.letters import LATIN
from server.words import spelling_models
from shared.protocol import Guess, Round

GAMES = 5


def chars(start: int, count: int) -> list[str]:
    return [chr(start + each) for each in range(count)]


def lists(rng: Random) -> dict[str, list[str]]:
    def words(count: int, cells: list[str], length: int) -> list[str]:
        return ["".join(rng.choices(cells, k=length)) for _ in range(count)]

    han = [*chars(0x4E00, 20_992), *chars(0x3400, 6_592), *chars(0x20000, 42_000)]
    signed = [letter + sign for letter in chars(0x915, 20) for sign in chars(0x93E, 15)]
    return {
        "68,000 characters": ["".join(han[start : start + 40]) for start in range(0, 68_000, 40)],
        "65 characters": words(2_000, han[:65], 40),
        "64 characters": words(2_000, han[:64], 40),
        "a, A, b and B": words(5_000, list("aAbB"), 40),
        "a to z": words(5_000, list(LATIN), 10),
        "Korean": words(2_000, chars(0xAC00, 11_172), 40),
        "Hindi": words(2_000, signed, 20),
    }


def timed(call: Callable[..., object], *arguments: object) -> tuple[object, float]:
    started = thread_time()
    return call(*arguments), (thread_time() - started) * 1000


def move(words: Dictionary, puzzle: Puzzle, attempt: str, rng: Random) -> Puzzle:
    index = words.index_for(puzzle)
    board = Round(1, puzzle.cells, list(puzzle.guessed), [], 0, 7, None, None, None, None)
    choice = bots.choose(board, puzzle.alphabet, "hard", index, spelling_models.learn(puzzle.language), False, rng)
    assert isinstance(choice, Guess)
    index.families(index.without(index.fitting(puzzle.cells, puzzle.guessed), [attempt]), choice.letter)
    puzzle.misfit(attempt)
    return puzzle.guess(choice.letter)[0]


def main() -> None:
    rng = Random(0)
    print("list                 build  deal  move")
    for name, listed in lists(rng).items():
        words, build = timed(lambda each: Dictionary(each, language="auto"), listed)
        spelling_models.learn(words.language)
        deals, moves = [], []
        for _ in range(GAMES):
            puzzle, ms = timed(words.puzzle, words.pick(rng, 0, "hard"), rng)
            deals.append(ms)
            while not puzzle.is_found:
                puzzle, ms = timed(move, words, puzzle, rng.choice(listed), rng)
                moves.append(ms)
        print(f"{name:19} {build:6.0f} {max(deals):5.1f} {max(moves):5.1f}", flush=True)


if __name__ == "__main__":
    main()
