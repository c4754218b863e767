"""The gallows, the snowman, the freed figure and the confetti. `pixels.py` says what the characters stand for."""

from random import Random

from client.ui import pictures
from client.ui.pictures import Picture
from client.ui.styled import Line, width
from client.ui.tui import pixels
from client.ui.tui.frame import Frame

WIDTH, ROWS = 20, 7
GALLOWS = Picture(
    """
   wwwwwwwwwww          23333333333
   w w      r           2 4      5
   ww     hhhhh         24     66666
   w      seses         2      66666
   w      sssss         2      66666
   w       sss          2       666
   w      #####         2      87779
   w     # ### #        2     8 777 9
   w     s ### s        2     8 777 9
   w       ttt          2       aaa
   w       t t          2       b c
   w      hh hh         2      bb cc
   w                    2
gggggggggggggggggggg 11111111111111111111
""",
    standing=5,
    width=WIDTH,
)
SNOWMAN = Picture(
    """
        ttttt                11111
       ttttttt              2222222
        nnnnn                99999
        nenen                acaca
        nnyyy                aabbb
  w     nnnnn     w    3     aaaaa     4
   w   mmmmmmm   w      3   5555555   4
    wwnnnnnmnnnww        3388888888844
      nnnnenmnn            777777777
     nnnnnnnnnnn          66666666666
     nnnnnennnnn          88888888888
     nnnnnnnnnnn          99999999999
      nnnnnnnnn            bbbbbbbbb
~~~~~~~~~~~~~~~~~~~~ cba98754211245789abc
""",
    melts=True,
    width=WIDTH,
)
CHEERING = [
    "  hhhhh  ",
    "s seses s",
    "# sssss #",
    " # sms # ",
    "  #####  ",
    "   ###   ",
    "   t t   ",
    "  hh hh  ",
]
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
        rows = (pictures.SNOWMAN if is_snowman else pictures.GALLOWS).draw(lives_left, lives)
        rows = _FREED_IN_TEXT if frame.has_won and not is_snowman else rows
        style = "good" if frame.has_won else "bad" if round_ and round_.outcome == "lost" else ""
        return [[(style, row.ljust(pictures.GALLOWS.width))] for row in rows]
    scene = SNOWMAN if is_snowman else GALLOWS
    rows = [row.ljust(WIDTH) for row in scene.draw(lives_left, lives)]
    if frame.has_won:
        jump = _JUMPS[int(frame.progress * (len(_JUMPS) - 1))]
        rows = _dancing_snowman(rows, jump) if is_snowman else freed(jump)
    elif frame.before and frame.before.lives_left != lives_left:
        rows = _stroke(scene.draw(frame.before.lives_left, lives), rows, frame.progress * 2)
    return pixels.draw(frame.terminal, rows, colour, scale)


def _stroke(before: list[str], after: list[str], progress: float) -> list[str]:
    """The pixels that differ change one after another, from the top."""
    old, new = ("".join(row.ljust(WIDTH) for row in rows) for rows in (before, after))
    changes = [place for place, (one, other) in enumerate(zip(old, new, strict=True)) if one != other]
    reached = changes[int(progress * len(changes))] + 1 if changes and progress < 1 else len(new)
    mixed = new[:reached] + old[reached:]
    return [mixed[start : start + WIDTH] for start in range(0, len(mixed), WIDTH)]


def freed(jump: int = 0) -> list[str]:
    rows = [row.ljust(WIDTH) for row in GALLOWS.draw(7, 7)]
    top = len(rows) - 1 - len(CHEERING) - jump
    for place, figure in enumerate(CHEERING, top):
        rows[place] = rows[place][: WIDTH - len(figure)] + figure
    return rows


def _dancing_snowman(rows: list[str], jump: int) -> list[str]:
    """His head sways."""
    return [row[1:] + " " if jump % 2 else " " + row[:-1] if jump else row for row in rows[:6]] + rows[6:]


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
