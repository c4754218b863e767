"""Lays the panes out for the size of the terminal."""

from collections import deque

from client.play import standings, wording
from client.play.model import Model
from client.ui import pictures
from client.ui.styled import Line, beside, cut, indented, line_width, spread, to_height, width, wrap, wrap_all
from client.ui.terminal import Terminal
from client.ui.tui import board, people, race
from client.ui.tui.dialogs import Reader
from client.ui.tui.lobby import Lobby

SIDE_FROM_COLUMNS = 64
TALL_FROM_ROWS = 18
_TIP_FROM_ROWS = 15
_TERSE_BELOW_COLUMNS = 48  # a second row of status would cost the board a row of keys
_HURRY_AT_S = 5


class Screen:
    """All that is on show besides the model."""

    def __init__(self, terminal: Terminal, model: Model) -> None:
        self.model = model
        self.lobby = Lobby(terminal, model)
        # The lobby shows the way back itself, where there is room to copy it.
        opening = model.opening_lines + ([] if model.state.phase == "lobby" else model.way_back)
        self.feed: deque[Line] = deque(([("", line)] for line in opening), maxlen=200)
        self.notice: Line = []
        self.reader: Reader | None = None
        self.is_chatting = False
        self.is_peeking = False

    def draw(self, columns: int, rows: int) -> list[Line]:
        footer = indented(self._footer(columns - 2, rows))
        left = rows - 1 - len(footer)
        body = self.reader.draw(columns, left) if self.reader else self._body(columns, left)
        return [self._header(columns), *to_height(body, left), *footer][-rows:] if rows > 0 else []

    def _header(self, columns: int) -> Line:
        model, t, state = self.model, self.model.t, self.model.state
        is_alone = model.is_solo or state.daily is not None
        parts = [
            t("app.title").upper() if columns >= 60 or model.is_solo else "",
            "" if is_alone else t("title.room", room=state.room),
            wording.round_title(model),
            "" if model.me.team is None else standings.team_name(model.me.team, model),
            wording.topic(model),
            t(key) if t.has(key := f"title.mode.{state.settings.mode}") else "",
        ]
        left = " " + "  ".join(filter(None, parts))
        helps = (t("title.help") + " ", f"/{t('command.help')} ")
        right = next((text for text in helps if width(left + text) < columns), "")
        return [("bar", text) for _, text in spread([("", left)], [("", right)], columns)]

    def _body(self, columns: int, rows: int) -> list[Line]:
        model, in_lobby = self.model, self.model.state.phase == "lobby"
        if model.round and model.has_boards and model.state.phase == "guessing" and not model.own_board:
            said = self._said(columns, 2 if rows >= TALL_FROM_ROWS else 0)
            lines = race.projector(model, model.round, columns - 2, rows - len(said))
            return indented(to_height(lines, rows - len(said)) + said)
        if columns < SIDE_FROM_COLUMNS:
            return self._narrow_body(columns, rows)
        side = max(23, min(44, columns - 61 if in_lobby else columns - 54))
        main = columns - side - 1
        pane = self.lobby.draw(main, rows) if in_lobby else board.draw(model, main - 1, rows)
        is_tall = rows >= TALL_FROM_ROWS and not in_lobby
        if is_tall:
            pane = [*to_height(pane, max(len(pane), board.ROOMY_FROM_ROWS)), [("", "─" * (main - 1))]]
            pane += self._said(main + 1, rows - len(pane))
        beside_it = people.side(model, () if is_tall else self.feed, side, rows)
        return beside(indented(to_height(pane, rows)), main + 1, beside_it)

    def _narrow_body(self, columns: int, rows: int) -> list[Line]:
        model, everyone = self.model, cut(people.in_a_line(self.model), columns - 1)
        if model.state.phase == "lobby":
            said = self._said(columns, 1)
            return indented([everyone, *self.lobby.draw(columns - 1, rows - 1 - len(said)), *said])
        if rows > pictures.HEIGHT + 4:
            pane = board.draw(model, columns - 1, rows - 2)
            if model.round and model.has_boards and model.state.phase == "guessing" and rows - len(pane) > 3:
                pane += race.beside_own(model, model.round, columns - 2, rows - len(pane) - 2)
            else:
                pane.append(everyone)
            return indented(pane + self._said(columns, rows - len(pane)))
        return indented(board.draw(model, columns - 1, rows, extra=[everyone, *list(self.feed)[-1:]]))

    def _said(self, columns: int, rows: int) -> list[Line]:
        return people.last_lines(self.feed, columns - 2, rows)

    def _footer(self, columns: int, rows: int) -> list[Line]:
        model, is_tall = self.model, rows >= _TIP_FROM_ROWS
        status = self._status(columns)
        urgent: Line = [("prompt", model.question.text)] if model.question else self.notice
        if not urgent and self.is_peeking and model.word_to_set:
            urgent = [("strong", model.t("setter.your_word", word=model.word_to_set))]
        if urgent:
            return wrap(urgent, columns)[:3] + (status if is_tall or not model.is_online else [])
        notes = wrap_all(([("strong", note)] for note in wording.notes(model)), columns)[: 4 if is_tall else 2]
        return (notes or ([cut([("", self._tip(columns))], columns)] if is_tall else [])) + status

    def _status(self, columns: int) -> list[Line]:
        model, t = self.model, self.model.t
        status = wording.status(model, is_brief=columns < SIDE_FROM_COLUMNS)
        if turns := wording.turns_before(model):
            status = [*wording.status(model, is_brief=columns < 100), ("", f" {turns}")]
        if columns < _TERSE_BELOW_COLUMNS and model.can("guess") and model.is_online:
            status = [("prompt", t("prompt.race_tersely") if model.is_race else t("prompt.guess"))]
        waits_for = next((each for each in ("set_word", "guess", "vote") if model.can(each)), None)
        if self.is_chatting and model.is_online and waits_for:
            status = [("prompt", t(f"prompt.in_chat.{waits_for}"))]
        if (seconds := model.seconds_left()) is not None:
            clock = f"[{t('clock.seconds', seconds=seconds)}] "
            status = [("bad" if seconds <= _HURRY_AT_S else "strong", clock), *status]
        tab: Line = [("", self._tab())]
        return [spread(status, tab, columns)] if line_width(status + tab) < columns else wrap(status, columns)[:2]

    def _tab(self) -> str:
        t = self.model.t
        if self.is_chatting:
            return t("tab.game")
        if self.model.can("set_word"):
            return t("tab.hide") if self.is_peeking else t("tab.peek")
        return t("tab.chat") if self.can_chat else ""

    def _tip(self, columns: int) -> str:
        model = self.model
        if model.state.settings.lesson and model.can("report") and model.state.podium:
            return model.t("tip.after_lesson")
        if model.state.phase == "lobby":
            return self.lobby.tip(columns)
        return model.t("tip.lesson") if model.state.settings.lesson and model.can("stop") else ""

    @property
    def can_chat(self) -> bool:
        return self.model.state.settings.chat and not self.model.is_solo and not self.model.state.daily

    @property
    def prompt(self) -> str:
        model, t = self.model, self.model.t
        if self.is_chatting:
            return t("entry.chat")
        if model.can("set_word"):
            return t("entry.word") if model.is_typing_secret else t("entry.hint")
        is_guessing = model.state.phase == "guessing" and model.me.role == "player"
        return t("entry.vote") if model.can("vote") else t("entry.guess") if is_guessing else ""
