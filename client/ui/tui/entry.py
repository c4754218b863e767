"""A line that is being typed. It is capped, and no key adds more than it brings, so keys cannot make much work."""

from client.ui.styled import Line, printable, width
from client.ui.tui.display import CURSOR, Key
from shared.text import clean

MOST_CHARS = 1000


class Entry:
    def __init__(self, text: str = "") -> None:
        self._before, self._after = text, ""  # of the cursor

    @property
    def text(self) -> str:
        return self._before + self._after

    def press(self, key: Key) -> None:
        before, after = self._before, self._after
        match key.name:
            case "char":
                before += printable(key.text)[: MOST_CHARS - len(self.text)]
            case "paste":
                before += clean(key.text[:MOST_CHARS])[: MOST_CHARS - len(self.text)]
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "c-a":
                before, after = "", self.text
            case "end" | "c-e":
                before, after = self.text, ""
            case "c-u":
                before = ""
            case "c-k":
                after = ""
            case "c-w":
                before = before[: before.rstrip().rfind(" ") + 1]
        self._before, self._after = before, after

    def draw(self, columns: int, is_masked: bool = False) -> Line:
        """As much as leads up to the cursor. What follows it may be too long."""
        before, after = ("*" * len(each) if is_masked else each for each in (self._before, self._after))
        before = before[-max(columns, 1) :]
        while before and (excess := width(before) + 1 - columns) > 0:
            before = before[(excess + 1) // 2 :]
        return [("strong", before), CURSOR, ("strong", after[: max(columns, 0)])]
