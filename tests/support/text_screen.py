import re

import pyte


def tiles(word):
    """A pattern for a word in tiles of text, with `?` for a hidden letter."""
    cells = (r"(?:│ +│|_)" if cell == "?" else rf"[│▐]? *{cell.upper()} *[│▌]?" for cell in word)
    return re.compile(r"(?<![\w│▌])" + "[ \u2800]?".join(cells) + r"(?![\w│▐])")


def shows(text, wanted):
    """Each thing that is wanted is a text or a compiled pattern."""
    return all(each in text if isinstance(each, str) else each.search(text) for each in wanted)


class Screen(pyte.Screen):
    _text = ""

    @property
    def text(self):
        """Made again only after a change, since a test that waits asks a hundred times a second."""
        if self.dirty:
            self.dirty.clear()
            rows = ((self.buffer[y][x].data for x in range(self.columns)) for y in range(self.lines))
            self._text = "\n".join("".join(row).rstrip() for row in rows)
        return self._text
