"""The line at the bottom of a game, while one is open."""

from typing import Literal

from client.play import commands
from client.play.commands import Completion
from client.play.model import Model
from client.ui.styled import Line, cut, fit, line_width, width, window_on
from client.ui.tui.display import Key
from client.ui.tui.entry import Entry
from client.ui.tui.panels import highlighted

# `typed` is a line that nobody asked for: it was begun by typing, and means what it would in plain mode.
Kind = Literal["typed", "answer", "chat"]


class Prompt:
    def __init__(self, model: Model, kind: Kind = "typed", text: str = "") -> None:
        self._model, self.kind = model, kind
        self.begun_for = model.purpose
        self._entry = Entry(text)
        self._stem, self._chosen = text, -1  # what was typed before any completion was taken, and which one was

    @property
    def text(self) -> str:
        return self._entry.text

    @property
    def is_command(self) -> bool:
        return self.text.startswith("/")

    @property
    def is_secret(self) -> bool:
        """Half a secret word stays one even when its time has run out."""
        is_word = self.begun_for.is_secret and self._model.word_to_set is None
        return is_word and self.kind == "typed" and not self.is_command

    def press(self, key: Key) -> None:
        self._entry.press(key)
        self._stem, self._chosen = self.text, -1

    def completions(self) -> list[Completion]:
        return commands.completions(self._stem, self._model)

    def complete(self, step: int) -> None:
        if found := self.completions():
            start = max(self._chosen, 0) if step < 0 else self._chosen  # from none, going up reaches the last
            self._chosen = (start + step) % len(found)
            self._entry = Entry(found[self._chosen].line)
            if len(found) == 1:
                self._stem, self._chosen = self.text, -1

    def draw(self, columns: int, is_peeking: bool) -> Line:
        label = cut([("accent strong", f"{self._label()}> ")], columns // 2)
        return [*label, *self._entry.draw(columns - line_width(label), self.is_secret and not is_peeking)]

    def _label(self) -> str:
        model, t = self._model, self._model.t
        if self.is_command:
            return ""
        if self.kind != "typed":
            return t("entry.chat") if self.kind == "chat" else t("command.solve")
        if self.begun_for.is_secret and model.can("set_word"):
            return t("entry.word") if model.is_typing_secret else t("entry.hint")
        return ""

    def draw_completions(self, columns: int, rows: int) -> list[Line]:
        found = self.completions()
        places = window_on(list(range(len(found))), self._chosen, rows) if rows > 0 else []
        widest, lines = max((width(found[place].shown) for place in places), default=0), []
        for place in places:
            row = [*fit([("accent", f"  {found[place].shown}")], widest + 4), ("muted", found[place].help)]
            row = fit(row, columns)
            lines.append(highlighted(row) if place == self._chosen else row)
        return lines
