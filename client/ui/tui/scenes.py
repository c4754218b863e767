"""The picture as the game moves it: a stroke for a miss, the freed figure, and confetti."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from client.ui import pictures
from client.ui.pictures import Picture
from client.ui.styled import Line, width
from client.ui.tui import art, pixels
from client.ui.tui.frame import Frame

ROWS = 7  # at scale 1
_FREED_IN_TEXT = [" _______", " |/    |", " |", " |      \\O/", " |       |", " |      / \\", "_|___"]
_JUMPS = (0, 2, 3, 2, 0, 2, 3, 2, 0, 1, 0)  # how high the freed figure is, through the animation
_CONFETTI = "▘▝▖▗■◆●"


def picture(frame: Frame, colour: str, scale: int) -> list[Line]:
    """At scale 0, or where there are no pixels, it is drawn in text."""
    round_ = frame.model.round
    lives = round_.lives if round_ else frame.model.state.settings.lives
    is_snowman = frame.model.state.settings.picture == "snowman"
    lives_left = round_.lives_left if round_ and not frame.has_won else lives
    if not scale or not pixels.has_pixels(frame.terminal):
        text = (pictures.SNOWMAN if is_snowman else pictures.GALLOWS).draw(lives_left, lives)
        text = _FREED_IN_TEXT if frame.has_won and not is_snowman else text
        style = "good" if frame.has_won else "bad" if round_ and round_.outcome == "lost" else ""
        return [[(style, row.ljust(pictures.GALLOWS.width))] for row in text]
    scene = (art.SNOWMAN if is_snowman else art.GALLOWS)[scale]
    rows = _stage_of(scene, lives_left, lives)
    if frame.has_won:
        jump = _JUMPS[int(frame.progress * (len(_JUMPS) - 1))]
        rows = _swaying(rows, jump) if is_snowman else freed(scale, jump)
    elif frame.before and frame.before.lives_left != lives_left:
        rows = _stroke(_stage_of(scene, frame.before.lives_left, lives), rows, frame.progress * 2)
    return pixels.draw(frame.terminal, rows, colour)


@lru_cache(maxsize=128)
def _stage_of(scene: Picture, lives_left: int, lives: int) -> Sequence[str]:
    return [row.ljust(scene.width) for row in scene.draw(lives_left, lives)]


def _stroke(before: Sequence[str], after: Sequence[str], progress: float) -> list[str]:
    """The pixels that differ change one after another, from the top."""
    old, new, wide = "".join(before), "".join(after), len(after[0])
    changes = [place for place, (one, other) in enumerate(zip(old, new, strict=True)) if one != other]
    reached = changes[int(progress * len(changes))] + 1 if changes and progress < 1 else len(new)
    mixed = new[:reached] + old[reached:]
    return [mixed[start : start + wide] for start in range(0, len(mixed), wide)]


def freed(scale: int, jump: int = 0) -> list[str]:
    """The figure cheers beside the empty gallows."""
    rows, figure = list(_stage_of(art.GALLOWS[scale], 7, 7)), art.figure(scale, is_cheering=True)
    for place, part in enumerate(figure, len(rows) - len(figure) - (1 + jump) * scale):
        rows[place] = rows[place][: -len(part)] + part
    return rows


def _swaying(snowman: Sequence[str], jump: int) -> list[str]:
    head, body = snowman[: len(snowman) * 3 // 7], snowman[len(snowman) * 3 // 7 :]
    return [*(row[1:] + " " if jump % 2 else " " + row[:-1] if jump else row for row in head), *body]


def with_confetti(lines: list[Line], columns: int, progress: float) -> list[Line]:
    """It falls behind all that is drawn. `lines` are padded to the full width."""
    random, pieces = Random(0), [dict[int, tuple[str, str]]() for _ in lines]
    for _ in range(columns // 2):
        start, speed, drift = random.random(), random.uniform(1, 1.8), random.uniform(-6, 6)
        column, style = int(random.random() * columns + drift * progress), f"player-{random.randint(1, 7)}"
        row, shape = int((progress * speed * 1.6 - start * 0.6) * len(lines) // 1), random.choice(_CONFETTI)
        if 0 <= row < len(lines):
            pieces[row][column] = style, shape
    return [_sprinkled(line, falling) if falling else line for line, falling in zip(lines, pieces, strict=True)]


def _sprinkled(line: Line, pieces: dict[int, tuple[str, str]]) -> Line:
    sprinkled: Line = []
    start = 0
    for style, text in line:
        end = start + width(text)
        if not style and text.isspace():
            # A margin keeps the pieces off the words.
            for column in sorted(each for each in pieces if start + 2 <= each < end - 2):
                sprinkled += [("", " " * (column - start)), pieces[column]]
                start = column + 1
            text = " " * (end - start)
        sprinkled.append((style, text))
        start = end
    return sprinkled
