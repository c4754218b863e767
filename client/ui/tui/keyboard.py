"""The letters that can be guessed. A hit is filled in, and a miss is crossed out."""

from math import ceil
from typing import NamedTuple

from client.ui.styled import Line, joined, padded, width
from client.ui.tui import tiles
from client.ui.tui.display import clickable
from client.ui.tui.frame import Frame
from client.ui.tui.theme import filled
from shared.protocol import Round

_MOST_KEYS = 120
_USUAL_ROW = 13


class KeySize(NamedTuple):
    margin: int  # the blanks inside a key, on each side
    gap: int  # those between keys
    has_border: bool = False


CAPS, WIDE, TIGHT = KeySize(1, 0, has_border=True), KeySize(1, 1), KeySize(0, 1)


def draw(frame: Frame, round_: Round, columns: int, size: KeySize) -> list[Line]:
    alphabet = frame.model.state.alphabet[:_MOST_KEYS]
    inside = max([1, *map(width, alphabet)]) + 2 * size.margin
    most = max(1, (columns + size.gap) // (inside + size.gap + 2 * size.has_border))
    if most < _USUAL_ROW and size != TIGHT:
        return draw(frame, round_, columns, WIDE if size == CAPS else TIGHT)
    may_guess = frame.model.can("guess")
    keys = [_key(frame, round_, letter, size, inside, may_guess) for letter in alphabet]
    row_count = max(2, ceil(len(keys) / most))
    per_row = max(1, ceil(len(keys) / row_count))
    rows = (keys[start : start + per_row] for start in range(0, len(keys), per_row))
    return [joined(level, ("", " " * size.gap)) for row in rows for level in zip(*row, strict=True)]


def _key(frame: Frame, round_: Round, letter: str, size: KeySize, inside: int, may_guess: bool) -> list[Line]:
    text, edge = tiles.capital(letter, frame.model.state.language), "muted"
    look: tiles.Look = "outlined"
    if letter in round_.hits:
        style, edge, look = filled("good"), "good", "filled"
    elif letter in round_.misses:
        style, text, look = "bad", "×", "bare"
    elif letter == frame.pressed:
        style, edge, look = filled("accent"), "accent", "filled"
    elif may_guess:
        style, edge = clickable("strong", letter), clickable("muted", letter)
    else:
        style = "muted"
    face = (style, padded(" " * size.margin + text, inside))
    return tiles.bordered([face], inside, look, edge) if size.has_border else [[face]]
