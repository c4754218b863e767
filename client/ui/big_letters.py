"""Large letters, five rows high."""

_LETTERS = "AEGHILMNORSUWY! "
_FONT = """
.###. ##### .#### #...# ### #.... #...# #...# .###. ####. .#### #...# #...# #...# # ..
#...# #.... #.... #...# .#. #.... ##.## ##..# #...# #...# #.... #...# #...# .#.#. # ..
##### ####. #..## ##### .#. #.... #.#.# #.#.# #...# ####. .###. #...# #.#.# ..#.. # ..
#...# #.... #...# #...# .#. #.... #...# #..## #...# #..#. ....# #...# ##.## ..#.. . ..
#...# ##### .###. #...# ### ##### #...# #...# .###. #...# ####. .###. #...# ..#.. # ..
"""


def banner(text: str, ink: str = "#") -> list[str]:
    rows = (dict(zip(_LETTERS, row.split(), strict=True)) for row in _FONT.strip().splitlines())
    return [" ".join(row[letter] for letter in text).replace(".", " ").replace("#", ink).rstrip() for row in rows]
