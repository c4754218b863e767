"""Bots. They see the public board, a pack's words and a model of spelling, never the room."""

from random import Random
from typing import NamedTuple

from server.game.spelling import keyboards
from server.game.spelling.index import Index
from server.game.spelling.model import Estimate, SpellingModel
from shared.protocol import Guess, Level, Round, Solve


class Skill(NamedTuple):
    known_quarters: int  # How many quarters of a pack it knows.
    hunches: float  # The chance that it tries a common letter without thinking.
    solves_at: float  # The share of cells that must show. To solve earlier would be no fun for the others.


SKILLS: dict[Level, Skill] = {
    "easy": Skill(known_quarters=1, hunches=0.8, solves_at=0.8),
    "normal": Skill(known_quarters=3, hunches=0.5, solves_at=0.65),
    "hard": Skill(known_quarters=4, hunches=0, solves_at=0.5),
}
_HUNCH_LETTERS = 4
# Words times letters. Comparing more would hold up other rooms.
_MOST_COMPARED = 400


def choose(
    board: Round, alphabet: str, level: Level, index: Index, model: SpellingModel | None, may_solve: bool, rng: Random
) -> Guess | Solve:
    skill = SKILLS[level]
    guessed = "".join(board.hits + board.misses)
    untried = [letter for letter in _commonest_first(alphabet, index.language) if letter not in guessed]
    fitting = index.fitting(board.cells, guessed)
    known = fitting & _vocabulary(len(index.words), skill.known_quarters)
    # A setter's word, or one that the index left out, may be none of those that fit.
    is_listed = known and index.complete and not board.setter
    shows_enough = board.cells.count(None) <= len(board.cells) * (1 - skill.solves_at)
    if is_listed and fitting.bit_count() == 1 and may_solve and shows_enough:
        return Solve(index.any_of(known, rng))
    if rng.random() < skill.hunches:
        return Guess(rng.choice(untried[:_HUNCH_LETTERS]))
    if is_listed:
        return Guess(_best_of_listed(untried, index, known))
    estimate = model.estimate(board.cells, untried) if model else Estimate({}, 0)
    return Guess(_best_of_any(untried, index, known, estimate))


def _best_of_listed(untried: list[str], index: Index, known: int) -> str:
    """The letter that most of the words hold, and of several the one whose places tell the words apart best."""
    counts = {letter: (known & index.containing[letter]).bit_count() for letter in untried}
    most = max(counts.values())
    best = [letter for letter in untried if counts[letter] == most][: max(1, _MOST_COMPARED // known.bit_count())]
    return best[0] if len(best) == 1 else max(best, key=lambda letter: len(index.families(known, letter)))


def _best_of_any(untried: list[str], index: Index, known: int, estimate: Estimate) -> str:
    """The word is taken to be as likely off the list as on it, as if there were an unknown list of equal size."""
    unknown = estimate.likelihood * index.pool_size if known else 1

    def words_with(letter: str) -> float:
        return (known & index.containing[letter]).bit_count() + unknown * estimate.chances.get(letter, 0)

    return max(untried, key=words_with)


def _commonest_first(alphabet: str, language: str) -> list[str]:
    usual = [letter for letter in keyboards.commonest_first(language) if letter in alphabet]
    return list(dict.fromkeys([*usual, *alphabet]))


def _vocabulary(words: int, quarters: int) -> int:
    """A weaker bot knows a fixed share of the list, so it misses the same words in every game."""
    of_four_words = (1 << quarters) - 1
    return int(f"{of_four_words:x}" * (words // 4 + 1), 16)
