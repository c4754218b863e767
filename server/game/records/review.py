"""How a word was played: for each guess, how many words still fitted and how likely the letter was."""

from collections.abc import Iterable

from server.game.records.history import Move, Record
from server.game.spelling.dictionary import Dictionary
from server.game.spelling.index import Index
from server.game.spelling.puzzle import Puzzle
from shared.plays import PLAYS
from shared.protocol import Review, ReviewMove
from shared.sentences import Sentence, sentence

# A hit is lucky if fewer than this share of the fitting words held the letter.
_UNLIKELY = 0.4


def review(record: Record, identity: str, dictionary: Dictionary) -> Review:
    """Reviews this identity's board. Where there were several and none was theirs, they get no moves."""
    rules, puzzle = record.rules, record.blank
    assert rules and puzzle
    index = dictionary.index_for(puzzle, rules.length, rules.difficulty)
    own_board = next((row.board for row in record.rows if row.identity == identity), 0)
    board = 1 if PLAYS[rules.play].is_shared else own_board
    names, moves = {row.seat: row.name for row in record.rows}, []
    words_before = []
    played = record.moves[board - 1] if board else ()
    for count, move in enumerate(played):
        if move.is_answer:
            continue
        fitting = index.fitting(puzzle.cells, puzzle.guessed)
        chances = {letter: _share(index, fitting, letter) for letter in puzzle.alphabet if letter not in puzzle.guessed}
        chance, best = chances[move.text], max(chances, key=chances.__getitem__)
        best = move.text if chance == chances[best] else best
        # In evil mode some words that fit are ruled out already, which is no merit of this move.
        earlier = played[:count] if rules.mode == "evil" else ()
        words_before.append(words_left(puzzle, earlier, index, record.used, rules.strict).bit_count())
        puzzle, _ = puzzle.guess(move.text)
        left = words_left(puzzle, earlier, index, record.used, rules.strict).bit_count()
        who = (f"p{move.seat}", names.get(move.seat, "?"))
        moves.append(ReviewMove(*who, move.text, move.hit, fitting.bit_count(), chance, best, chances[best], left))
    return Review(record.word, moves, _summary(moves, words_before))


def _share(index: Index, words: int, letter: str) -> float:
    return round((words & index.containing[letter]).bit_count() / max(1, words.bit_count()), 4)


def _summary(moves: list[ReviewMove], words_before: list[int]) -> list[Sentence]:
    """The best move cut the words most. The luckiest is the least likely hit, if it was unlikely and not the best."""
    lines, best = [], None
    if cuts := [(before, move) for before, move in zip(words_before, moves, strict=True) if 0 < move.left < before]:
        before, best = max(cuts, key=lambda cut: cut[0] / cut[1].left)
        lines.append(_verdict("best", best, moves, count=before, left=best.left))
    if hits := [move for move in moves if move.hit and 0 < move.chance < _UNLIKELY]:
        lucky = min(hits, key=lambda move: (move.chance, move is best))
        if lucky is not best:
            lines.append(_verdict("luckiest", lucky, moves, percent=max(1, round(lucky.chance * 100))))
    return lines


def _verdict(kind: str, move: ReviewMove, moves: list[ReviewMove], **figures: int) -> Sentence:
    """It names the player only if several guessed."""
    if all(each.player == move.player for each in moves):
        return sentence(f"verdict.alone.{kind}", letter=_capital(move), **figures)
    return sentence(f"verdict.{kind}", name=move.name, letter=_capital(move), **figures)


def _capital(move: ReviewMove) -> str:
    """The letter stays small if its capital is also another letter's, as with the Turkish ı and I."""
    return move.letter.upper() if move.letter.upper().lower() == move.letter else move.letter


def words_left(puzzle: Puzzle, moves: Iterable[Move], index: Index, used: Iterable[str], strict: bool) -> int:
    """The words that fit, less the words of earlier rounds and the answers that were turned down."""
    fitting = index.fitting(puzzle.cells, puzzle.guessed)
    return index.without(index.unused(fitting, used), [move.text for move in moves if move.is_answer], strict)
