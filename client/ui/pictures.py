"""The pictures. Each is a drawing beside a map that numbers its parts, in base 36, in the order they change."""

from typing import NamedTuple


class Picture(NamedTuple):
    art: str
    # Parts that stand from the start, as far as there are parts to spare for every life.
    standing: int = 0
    melts: bool = False
    width: int = 11

    def draw(self, lives_left: int, lives: int) -> list[str]:
        """Every miss changes it, and the last completes it."""
        rows = [(row[: self.width], row[self.width + 1 :]) for row in self.art.strip("\n").split("\n")]
        parts = max(int(number, 36) for _, numbers in rows for number in numbers if number != " ")
        start = max(0, min(self.standing, parts - lives))
        done = start + (parts - start) * max(0, lives - lives_left) // max(lives, 1)

        def shows(char: str, number: str) -> bool:
            # What melts goes, and its puddle comes.
            return number == " " or (int(number, 36) <= done) != (self.melts and char != "~")

        cells = (zip(art, numbers.ljust(self.width), strict=False) for art, numbers in rows)
        drawn = ["".join(char if shows(char, number) else " " for char, number in row).rstrip() for row in cells]
        # What is left of a snowman sinks to the ground.
        return sorted(drawn[:-1], key=bool) + drawn[-1:] if self.melts else drawn


GALLOWS = Picture(
    r"""
 _______     3333333
 |/    |     24    5
 |     O     2     6
 |    \|/    2    879
 |     |     2     a
 |    / \    2    b c
_|___       11111
""",
    standing=5,
)
SNOWMAN = Picture(
    r"""
    ___         111
   _|_|_       22122
   (o,o)       acbca
 \( : : )/   38 5 5 84
  (  :  )     7  6  7
  (_____)     9999999
~~~~~~~~~~~ ca86313579b
""",
    melts=True,
)
# The seventh part is blank: the last miss ends the game with the picture unchanged.
CLASSIC = Picture(
    r"""
_______
|     |
|     O           1
|    \|/         324
|     |           2
|    / \         5 6
|             7
"""
)
EIGHTY_SIX = Picture(
    r"""
  +=====+     3333333
  ||    :     22    4
  ||    O     22    5
  ||   /#\    22   767
  ||   / \    22   8 8
  ||          22
#########   111111111
"""
)
