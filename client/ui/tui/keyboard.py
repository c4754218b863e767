"""The letters that can be guessed. A hit is filled in, and a miss is crossed out."""

from client.ui.styled import Line, joined, padded, width
from client.ui.tui.display import clickable
from client.ui.tui.frame import Frame
from client.ui.tui.theme import filled
from client.ui.tui.tiles import capital
from shared.protocol import Round

MOST_KEYS = 120
# The blanks inside a key on each side, those between keys, and whether it has a border.
CAPS, WIDE, TIGHT = (1, 0, True), (1, 1, False), (0, 1, False)
_USUAL_ROW = 13


def draw(frame: Frame, round_: Round, columns: int, look: tuple[int, int, bool]) -> list[Line]:
    alphabet, (margin, gap, has_border) = frame.model.state.alphabet[:MOST_KEYS], look
    inside = max([1, *map(width, alphabet)]) + 2 * margin
    most = max(1, (columns + gap) // (inside + gap + 2 * has_border))
    if most < _USUAL_ROW and look != TIGHT:
        return draw(frame, round_, columns, WIDE if look == CAPS else TIGHT)
    may_guess = frame.model.can("guess")
    keys = [_key(frame, round_, letter, margin, inside, has_border, may_guess) for letter in alphabet]
    per_row = -(-len(keys) // max(2, -(-len(keys) // most))) or 1
    rows = (keys[start : start + per_row] for start in range(0, len(keys), per_row))
    return [joined(level, ("", " " * gap)) for row in rows for level in zip(*row, strict=True)]


def _key(
    frame: Frame, round_: Round, letter: str, margin: int, inside: int, has_border: bool, may_guess: bool
) -> list[Line]:
    text, edge = capital(letter, frame.model.state.language), "muted"
    if letter in round_.hits:
        style, edge = filled("good"), "good"
    elif letter in round_.misses:
        style, text = "bad", "×"
    elif letter == frame.pressed:
        style, edge = filled("accent"), "accent"
    elif may_guess:
        style, edge = clickable("strong", letter), clickable("muted", letter)
    else:
        style = "muted"
    face = (style, padded(" " * margin + text, inside))
    if not has_border:
        return [[face]]
    top, sides, bottom = ("▗▄▖", "▐▌", "▝▀▘") if style.startswith("on-") else ("╭─╮", "││", "╰─╯")
    if letter in round_.misses:
        top = sides = bottom = "   "
    return [
        [(edge, top[0] + top[1] * inside + top[2])],
        [(edge, sides[0]), face, (edge, sides[1])],
        [(edge, bottom[0] + bottom[1] * inside + bottom[2])],
    ]
