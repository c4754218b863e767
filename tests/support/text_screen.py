import pyte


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
