"""The word in tiles, from block letters down to one row of text."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from client.ui.big_letters import glyph
from client.ui.styled import Fragment, Line, blank, joined, padded, width
from client.ui.terminal import Terminal
from client.ui.tui import pixels
from client.ui.tui.frame import Frame
from client.ui.tui.theme import filled
from shared.limits import WORD_CHARS
from shared.protocol import Round

# A blank that counts as a left-to-right letter. A terminal that reorders right-to-left text by itself then leaves
# the cells where they were put, like one that does not.
_FIRM_BLANK = "\u2800"
_MOST_CELLS = 4 * WORD_CHARS  # a Korean syllable fills several
_TURNING, _FLASHING = 0.15, 0.6  # the shares of an animation after which a found tile is flat, and then settled


class Size(NamedTuple):
    columns: int
    rows: int
    gap: int = 0
    scale: int = 0  # of block letters


HUGE, LARGE, SLIM = Size(18, 12, 2, scale=2), Size(9, 6, 1, scale=1), Size(7, 6, 1, scale=1)
ROOMY, BOX, NARROW, FLAT = Size(9, 5), Size(5, 3), Size(3, 3), Size(1, 1, 1)


Look = Literal["outlined", "filled", "turning", "bare"]
_BORDERS: dict[Look, tuple[str, str, str]] = {  # the top, the sides and the bottom
    "outlined": ("╭─╮", "││", "╰─╯"),
    "filled": ("▗▄▖", "▐▌", "▝▀▘"),
    "turning": ("   ", "▐▌", "   "),
    "bare": ("   ", "  ", "   "),
}


class Tile(NamedTuple):
    text: str
    look: Look
    colour: str


def capital(text: str, language: str = "") -> str:
    """A letter stays small if its capital would be two, as with ß."""
    upper = (text.replace("i", "İ") if language == "tr" else text).upper()
    return upper if len(upper) == len(text) else text


def of_word(frame: Frame, round_: Round, colour: str) -> list[Tile]:
    """The hidden ones have the given colour."""
    cells, progress, language = round_.cells[:_MOST_CELLS], frame.progress, frame.model.state.language
    answer = round_.answer or list(round_.word or "")
    answer = answer if len(answer) == len(cells) else [""] * len(cells)
    before = frame.before.cells if frame.before and len(frame.before.cells) == len(cells) else cells
    is_shared_win = frame.has_won and not frame.model.own_board  # a projector's tiles were blank all along
    tiles = []
    for place, (was, cell, secret) in enumerate(zip(before, cells, answer, strict=True)):
        text, reached = capital(cell or secret, language), (place + 1) / len(cells)
        if cell and not any(map(str.isalpha, cell)):
            tiles.append(Tile(cell, "bare", "muted"))
        elif not cell and not is_shared_win:
            is_told = bool(secret) and (progress >= reached or not frame.before)
            tiles.append(Tile(text, "outlined", "bad") if is_told else Tile("", "outlined", colour))
        elif not was and progress < _FLASHING and not frame.has_won:
            tiles.append(Tile(text, "turning" if progress < _TURNING else "filled", "gold"))
        else:
            is_in_the_wave = frame.has_won and frame.before and 0 < reached - (progress * 1.5 - 0.4) < 0.4
            tiles.append(Tile(text, "filled", "gold" if is_in_the_wave else "good"))
    return tiles


def fitting(
    terminal: Terminal, tiles: Sequence[Tile], sizes: Sequence[Size], columns: int, alphabet: str = ""
) -> Iterator[Size]:
    """Those of the sizes in which no word has to be broken, and `FLAT` in any case."""
    has_blocks = pixels.has_pixels(terminal) and all(glyph(capital(letter)) for letter in alphabet[:_MOST_CELLS])
    longest = max(map(len, "".join(" " if tile.text == " " else "x" for tile in tiles).split(" ")))
    for size in sizes:
        if size == FLAT or ((has_blocks or not size.scale) and longest * _pitch(tiles, size) <= columns):
            yield size


def _pitch(tiles: Sequence[Tile], size: Size) -> int:
    widest = max([1, *(width(tile.text) for tile in tiles)])
    return size.columns + size.gap + (0 if size.scale else widest - 1)


def draw(terminal: Terminal, tiles: Sequence[Tile], size: Size, columns: int, is_rtl: bool = False) -> list[Line]:
    inside = _pitch(tiles, size) - size.gap
    gap = ("", " " * (size.gap - 1) + _FIRM_BLANK if is_rtl else " " * size.gap)
    per_row = max(2, (columns - 2 * is_rtl + len(gap[1])) // (inside + len(gap[1])))
    lines: list[Line] = []
    for number, row in enumerate(_rows(list(tiles), per_row, "←" if is_rtl else "→")):
        drawn = [_tile(terminal, tile, size, inside) for tile in (reversed(row) if is_rtl else row)]
        parts = [joined(level, gap) for level in zip(*drawn, strict=True)]
        if is_rtl and not number:  # an arrow shows where the word begins
            parts = [[*part, ("muted", " ◀" if level == size.rows // 2 else "  ")] for level, part in enumerate(parts)]
        lines += blank(bool(number and size.scale)) + parts
    return lines


def _rows(tiles: list[Tile], per_row: int, arrow: str) -> Iterator[list[Tile]]:
    """They break at a space if there is one. A word that goes on in the next row gets an arrow."""
    while len(tiles) > per_row:
        end = max((place for place in range(1, per_row + 1) if tiles[place].text == " "), default=0)
        yield tiles[:end] if end else [*tiles[: per_row - 1], Tile(arrow, "bare", "muted")]
        tiles = tiles[end + 1 :] if end else tiles[per_row - 1 :]
    yield tiles


def _tile(terminal: Terminal, tile: Tile, size: Size, columns: int) -> list[Line]:
    if size == FLAT:
        return [[(f"strong {tile.colour}", padded(tile.text or "_", columns))]]
    if tile.text == " ":
        return [[("", " " * max(columns // 2 + 1, 3))]] * size.rows
    if size.scale and (letter := glyph(tile.text)):
        return pixels.draw(terminal, _block(letter, tile, size.columns // size.scale), tile.colour, size.scale)
    lines = _box(tile, columns, size.rows)
    # A large blank stands on a thick line, which shows the mover's colour across a room.
    return [*lines[:-1], [(tile.colour, "█" * columns)]] if size.scale and not tile.text else lines


def _block(letter: list[str], tile: Tile, wide: int) -> list[str]:
    """A tile is a pixel taller if its letter has an accent."""
    rows, top = [row.center(wide) for row in ("", *letter, "")], 0 if letter[0].strip() else 1
    edge = " " + "#" * (wide - 2) + " "
    if tile.look in ("bare", "outlined"):
        return rows
    if tile.look == "turning":
        return [rows[0], *["###".center(wide)] * (len(rows) - 1)]
    face = [row.replace("#", "o").replace(" ", "#") for row in rows]
    return [*rows[:top], edge, *face[top + 1 : -1], edge]


def _box(tile: Tile, columns: int, rows: int) -> list[Line]:
    colour, inside = tile.colour, columns - 2
    style = filled(colour) if tile.look in ("filled", "turning") else f"strong {colour}"
    texts = [" " * ((inside - width(tile.text)) // 2) + tile.text if row == rows // 2 else "" for row in range(rows)]
    return bordered([(style, padded(text, inside)) for text in texts[1:-1]], inside, tile.look, colour)


def bordered(faces: Sequence[Fragment], inside: int, look: Look, colour: str) -> list[Line]:
    """A row for each face, which is `inside` cells wide."""
    top, sides, bottom = _BORDERS[look]
    return [
        [(colour, top[0] + top[1] * inside + top[2])],
        *([(colour, sides[0]), face, (colour, sides[1])] for face in faces),
        [(colour, bottom[0] + bottom[1] * inside + bottom[2])],
    ]
