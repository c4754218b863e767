"""Lays the panes out for the size of the terminal."""

from collections import deque
from dataclasses import dataclass, field

from client.play import wording
from client.play.model import Model
from client.ui import pictures
from client.ui.styled import Line, beside, indented, line_width, spread, to_height, wrap
from client.ui.tui import lobby, panes
from client.ui.tui.dialogs import Reader

SIDE_FROM_COLUMNS = 64
TALL_FROM_ROWS = 18
BOARD_ROWS = 11


@dataclass
class Screen:
    """All that is on show besides the model."""

    model: Model
    feed: deque[Line] = field(default_factory=lambda: deque(maxlen=200))
    notice: str = ""
    reader: Reader | None = None
    control: int = 0
    is_chatting: bool = False

    def draw(self, columns: int, rows: int) -> list[Line]:
        footer = indented(self._footer(columns - 2, is_tall=rows > 14))
        rows -= 1 + len(footer)
        body = self.reader.draw(columns, rows) if self.reader else self._body(columns, rows)
        return [panes.header(self.model, columns), *to_height(body, rows), *footer]

    def _body(self, columns: int, rows: int) -> list[Line]:
        model, in_lobby = self.model, self.model.state.phase == "lobby"
        if columns >= SIDE_FROM_COLUMNS:
            side = max(23, min(44, columns - 61 if in_lobby else columns - 54))
            main = columns - side - 1
            pane = lobby.draw(model, self.control, main, rows) if in_lobby else panes.board(model, main - 1, rows)
            is_tall = rows >= TALL_FROM_ROWS and not in_lobby
            if is_tall:
                pane = [*to_height(pane, max(len(pane), BOARD_ROWS)), [("", "─" * (main - 1))]]
                pane += self._said(main + 1, rows - len(pane))
            people = panes.side(model, () if is_tall else self.feed, side, rows)
            return beside(indented(to_height(pane, rows)), main + 1, people)
        return self._narrow_body(columns, rows)

    def _narrow_body(self, columns: int, rows: int) -> list[Line]:
        model, people = self.model, panes.players_in_a_line(self.model)
        if model.state.phase == "lobby":
            return indented([people, *lobby.draw(model, self.control, columns - 1, rows - 2), *self._said(columns, 1)])
        if rows > pictures.HEIGHT + 4:
            pane = [*panes.board(model, columns - 1, rows - 2), people]
            return indented(pane + self._said(columns, rows - len(pane)))
        return indented(panes.board(model, columns - 1, rows, extra=[people, *list(self.feed)[-1:]]))

    def _said(self, columns: int, rows: int) -> list[Line]:
        return panes.last_lines(self.feed, columns - 2, rows)

    def _footer(self, columns: int, is_tall: bool) -> list[Line]:
        model = self.model
        status = wording.status(model, is_brief=columns < SIDE_FROM_COLUMNS)
        if self.is_chatting and model.is_online and (model.can("guess") or model.can("vote")):
            status = [("prompt", f"Your {'turn' if model.can('guess') else 'vote'}. Tab leaves the chat.")]
        if (seconds := model.seconds_left()) is not None:
            status = [("bad" if seconds <= 5 else "strong", f"[{seconds}s] "), *status]
        tab: Line = [("", "Tab: back to the game" if self.is_chatting else "Tab: chat")]
        has_tab = self.can_chat and line_width(status + tab) < columns
        lines = [spread(status, tab, columns)] if has_tab else wrap(status, columns)[:2]
        if self.notice:
            return wrap([("bad", self.notice)], columns)[:3] + (lines if is_tall or not model.is_online else [])
        if is_tall:
            return [[("", lobby.tip(model, self.control) if model.state.phase == "lobby" else "")], *lines]
        return lines

    @property
    def can_chat(self) -> bool:
        return self.model.state.settings.chat and not self.model.is_solo and not self.model.can("set_word")

    @property
    def prompt(self) -> str:
        model = self.model
        if self.is_chatting:
            return "chat"
        if model.can("set_word"):
            return "word" if model.is_typing_secret else "hint"
        return "vote" if model.can("vote") else "guess" if model.state.phase == "guessing" else ""
