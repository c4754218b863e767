"""Bots. They see the public board and a word list, never the room."""

from random import Random
from typing import NamedTuple

from server.game.spelling import keyboards
from server.game.spelling.index import Index
from shared.protocol import Guess, Level, Round, Solve


class Skill(NamedTuple):
    known_quarters: int  # of the word list
    slips: float  # the chance to play a hunch instead of thinking
    solves_at: float  # the share of cells that must show; earlier would be no fun, least of all on a short list


SKILLS: dict[Level, Skill] = {
    "easy": Skill(known_quarters=1, slips=0.3, solves_at=0.8),
    "normal": Skill(known_quarters=3, slips=0.35, solves_at=0.65),
    "hard": Skill(known_quarters=4, slips=0, solves_at=0.5),
}
# Words times letters. Comparing more would hold up other rooms.
_MOST_COMPARED = 400


def choose(board: Round, alphabet: str, level: Level, index: Index, may_solve: bool, rng: Random) -> Guess | Solve:
    skill = SKILLS[level]
    guessed = "".join(board.hits + board.misses)
    untried = [letter for letter in _commonest_first(alphabet, index) if letter not in guessed]
    fitting = index.fitting(board.cells, guessed)
    known = fitting & _vocabulary(len(index.words), skill.known_quarters)
    # A setter's word, or one that the index left out, may be in no list: then no bot can be sure.
    is_sure = known and fitting.bit_count() == 1 and index.complete and not board.setter
    if is_sure and may_solve and board.cells.count(None) <= len(board.cells) * (1 - skill.solves_at):
        return Solve(index.any_of(known, rng))
    if not known or rng.random() < skill.slips:
        return Guess(rng.choice(untried[: 1 if level == "hard" else 4]))
    counts = {letter: (known & index.containing[letter]).bit_count() for letter in untried}
    most = max(counts.values())
    best = [letter for letter in untried if counts[letter] == most][: max(1, _MOST_COMPARED // known.bit_count())]
    # Of equally likely letters, the one whose places tell the words apart best.
    return Guess(best[0] if len(best) == 1 else max(best, key=lambda letter: len(index.families(known, letter))))


def _commonest_first(alphabet: str, index: Index) -> list[str]:
    usual = keyboards.commonest_first(index.language)
    others = [letter for letter in alphabet if letter not in usual]
    others.sort(key=lambda letter: -index.containing[letter].bit_count())
    return [letter for letter in usual if letter in alphabet] + others


def _vocabulary(words: int, quarters: int) -> int:
    """The same few of every four words, every time."""
    return int(f"{(1 << quarters) - 1:x}" * (words // 4 + 1), 16)
