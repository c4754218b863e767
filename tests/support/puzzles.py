"""What must hold of every word that is dealt."""

from msgspec.structs import replace


def assert_fair(puzzle):
    word, needed = puzzle.secret, set(puzzle.keys) - {""}
    assert needed < set(puzzle.alphabet), f"the keys must reveal {word!a}, and not spell it out"
    assert len(set(puzzle.alphabet)) == len(puzzle.alphabet) <= 64, ascii(word)
    assert puzzle.cells.count(None) == puzzle.letter_count > 0, ascii(word)
    assert replace(puzzle, guessed="".join(needed)).is_found, ascii(word)
    assert puzzle.is_answer(word) and not puzzle.misfit(word), ascii(word)
