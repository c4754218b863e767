"""How a word was played: for each guess, how many words still fitted and how likely the letter was."""

from collections.abc import Iterable

from server.game.records.history import Move, Record
from server.game.spelling.dictionary import Dictionary
from server.game.spelling.index import Index
from server.game.spelling.puzzle import Puzzle
from shared.protocol import Review, ReviewMove
from shared.sentences import Sentence, sentence


def review(record: Record, key: str, dictionary: Dictionary) -> Review:
    """Of this identity's board. Someone who had none of several gets no moves, since they hold its letters."""
    rules, puzzle = record.rules, record.blank
    assert rules and puzzle
    index = dictionary.index_for(puzzle, rules.length, rules.difficulty)
    board = 1 if rules.play == "together" else next((row.board for row in record.rows if row.identity == key), 0)
    names, moves = {row.seat: row.name for row in record.rows}, []
    played = record.moves[board - 1] if board else ()
    for count, move in enumerate(played):
        if move.is_answer:
            continue
        fitting = index.fitting(puzzle.cells, puzzle.guessed)
        chances = {letter: _share(index, fitting, letter) for letter in puzzle.alphabet if letter not in puzzle.guessed}
        chance, best = chances[move.text], max(chances, key=chances.__getitem__)
        best = move.text if chance == chances[best] else best
        puzzle, _ = puzzle.guess(move.text)
        earlier = played[:count] if rules.mode == "evil" else ()
        left = words_left(puzzle, earlier, index, record.used, rules.strict).bit_count()
        who = (f"p{move.seat}", names.get(move.seat, "?"))
        moves.append(ReviewMove(*who, move.text, move.hit, fitting.bit_count(), chance, best, chances[best], left))
    return Review(record.word, moves, _summary(moves))


def _share(index: Index, words: int, letter: str) -> float:
    return round((words & index.containing[letter]).bit_count() / max(1, words.bit_count()), 4)


def _summary(moves: list[ReviewMove]) -> list[Sentence]:
    if not moves:
        return []
    best = max(moves, key=lambda move: move.fitting / max(1, move.left))
    lines = [_verdict("best", best, moves, count=best.fitting, left=best.left)]
    if hits := [move for move in moves if move.hit and move.chance < 1]:
        lucky = min(hits, key=lambda move: move.chance)
        lines.append(_verdict("luckiest", lucky, moves, percent=max(1, round(lucky.chance * 100))))
    return lines


def _verdict(kind: str, move: ReviewMove, moves: list[ReviewMove], **figures: int) -> Sentence:
    """It names the player only if several guessed."""
    if all(each.player == move.player for each in moves):
        return sentence(f"verdict.alone.{kind}", letter=_big(move), **figures)
    return sentence(f"verdict.{kind}", name=move.name, letter=_big(move), **figures)


def _big(move: ReviewMove) -> str:
    """Unless the capital is another letter's too, as the Turkish ı shares I."""
    return move.letter.upper() if move.letter.upper().lower() == move.letter else move.letter


def words_left(puzzle: Puzzle, moves: Iterable[Move], index: Index, used: Iterable[str], strict: bool) -> int:
    """Those that fit, less the words of earlier rounds and the answers that were turned down."""
    fitting = index.fitting(puzzle.cells, puzzle.guessed)
    return index.without(index.unused(fitting, used), [move.text for move in moves if move.is_answer], strict)
