"""A room on the full screen: all that is on show besides the model, and how it follows the game."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from client.play import pages, standings, wording
from client.play.model import Model, is_new_turn
from client.ui.styled import Line, Page, blank, centred, fit, indented, prose, to_height
from client.ui.tui import footer, lobby, panels, people, scenes, word
from client.ui.tui.display import Display
from client.ui.tui.frame import Frame
from client.ui.tui.prompt import Prompt
from client.ui.tui.reader import Reader
from client.ui.tui.settings_panel import SettingsPanel
from shared.protocol import Round, State

_MOVE_S, _ENDING_S, _FRAME_S = 0.7, 1.4, 1 / 15
_TALL_FROM_ROWS = 18
_WIDEST_PROMPT = 64
_MOVES = {"guessed", "solved", "solve_failed", "solve_missed", "timed_out", "skipped"}
# The screen itself shows these.
_PLAIN_TO_SEE = {"round_started", "round_ended", "voted", "board_found", "board_lost"}


class Screen:
    def __init__(self, display: Display, model: Model, notes: Sequence[str] = ()) -> None:
        self._display, self.model = display, model
        self.prompt: Prompt | None = None
        self.reader: Reader | None = None
        self.end_of_run = self._end_of_run()
        self.settings = SettingsPanel(model) if model.is_solo and model.state.phase == "lobby" else None
        self.said: Line = []  # to the player alone, until their next key
        self.pressed = ""
        self.says_yes = model.me.vote is not False
        self.is_peeking = False
        self.on_change: Callable[[State], None] = lambda before: None
        self._feed: deque[Line] = deque(maxlen=50)
        self._last_move: Line = []
        self._before_last_move: Line | None = None  # the feed's last line then
        self._moved_from: Round | None = None
        self._moves_from, self._moves_for = 0.0, _MOVE_S
        self._clock_s, self._clock_ends_at = 0, 0.0
        if model.state.phase == "lobby":
            model.list_notes = list(notes)
        elif notes or model.way_back:
            self.said = [("gold", " ".join(notes)), ("", " ".join(["", *model.way_back]))]

    # What the game shows.

    def changed(self, before: State | None) -> None:
        model = self.model
        if before:
            self._tell(before)
            self._animate(before)
            has_moved_on = is_new_turn(before, model.state)
            is_mine = has_moved_on and model.mover == model.me
            if has_moved_on or before.phase != model.state.phase:
                self.said = []
            # A teacher may read on while the class plays.
            if is_mine or (before.phase != model.state.phase and model.me.role == "player"):
                self.reader = None
            if is_mine and len(model.state.players) > 1:
                self._display.ring()
            if any(each.type == "voted" and each.player == model.player_id for each in model.state.events):
                self.says_yes = model.me.vote is not False
            self.says_yes |= not model.can("vote")
            self.end_of_run = self._end_of_run()
            self.on_change(before)
        if model.state.phase != "lobby" or not model.can("configure"):
            self.settings = None
        self.is_peeking &= model.can("set_word")
        self._display.redraw()

    def line(self, line: Line) -> None:
        self._feed.append(line)
        self._display.redraw()

    def notice(self, text: str, style: str = "bad") -> None:
        self.said = [(style, text)]
        self._display.redraw()

    def page(self, page: Page) -> None:
        self.reader = Reader(self._display.terminal, page)
        self._display.redraw()

    def _end_of_run(self) -> Reader | None:
        run = self.model.state.challenge
        return Reader(self._display.terminal, pages.end_of_run(run, self.model)) if run and run.done else None

    def _tell(self, before: State) -> None:
        model, events = self.model, self.model.state.events
        if before.phase != model.state.phase and model.state.phase in ("choosing", "guessing"):
            chat = [line for line in self._feed if line[0][0].startswith("name")]
            self._feed, self._last_move = deque(chat, self._feed.maxlen), []
        for event in events:
            if event.type not in _PLAIN_TO_SEE and not event.again and (line := wording.narrate(event, model)):
                # The result takes the place of the last move, so the move that ended the word goes beside it.
                if event.type in _MOVES and model.state.phase == "guessing":
                    self._last_move, self._before_last_move = line, self._feed[-1] if self._feed else None
                elif event.type != "guessed":
                    self._feed.append([(style or "muted", text) for style, text in line])
        self._feed += ([(style or "muted", text) for style, text in line] for line in wording.changes(before, model))

    def _animate(self, before: State) -> None:
        old, new = before.round, self.model.state.round
        has_podium = bool(self.model.state.podium and not before.podium)
        if not (old and new and old.number == new.number):
            self._moved_from = None
        elif has_podium or (old.cells, old.lives_left, old.outcome) != (new.cells, new.lives_left, new.outcome):
            self._moved_from, self._moves_from = old, time.monotonic()
            self._moves_for = _ENDING_S if new.outcome or self.model.is_done else _MOVE_S

    # Drawing.

    def draw(self, columns: int, rows: int) -> list[Line]:
        frame, is_tall = self._frame(), rows >= _TALL_FROM_ROWS
        message = self._message(columns, is_tall)
        # A tall screen keeps one row for a message and lets a longer one cover more, so that the word stays in place.
        kept, bottom_rows = (1, 3) if is_tall else (len(message), 2)
        high = max(rows - 1 - kept - bottom_rows, 0)
        lines = [self._top_row(columns), *to_height(self._body(frame, columns, high), high), *blank(kept)]
        if self.prompt and self.prompt.is_command:
            wide = min(columns - 2, _WIDEST_PROMPT)
            found = self.prompt.draw_completions(wide, min(len(lines) - 2, rows // 4 if is_tall else 4))
            message = indented(found, (columns - wide) // 2) or message
        lines[max(len(lines) - len(message), 0) :] = message
        return (lines + self._bottom(columns, is_tall))[-rows:] if rows > 0 else []

    def _frame(self) -> Frame:
        display, model = self._display, self.model
        if (left_s := model.exact_seconds_left()) is not None:
            if abs((ends_at := time.monotonic() + left_s) - self._clock_ends_at) > 1 or left_s > self._clock_s:
                self._clock_s, self._clock_ends_at = model.seconds_left() or 0, ends_at
            if left_s > 0:
                display.redraw_in(left_s % 1 + 0.001)
        progress = (time.monotonic() - self._moves_from) / self._moves_for
        if not (self._moved_from and progress < 1 and display.may_animate):
            return Frame(display.terminal, model, pressed=self.pressed)
        display.redraw_in(_FRAME_S)
        return Frame(display.terminal, model, self._moved_from, progress, self.pressed)

    def _body(self, frame: Frame, columns: int, rows: int) -> list[Line]:
        model = self.model
        if self.reader:
            return self.reader.draw(columns, rows)
        if self.settings:
            return self.settings.draw(columns, rows)
        if self.end_of_run and not frame.before:
            return self.end_of_run.draw(columns, rows)
        if model.state.phase == "lobby":
            lines = lobby.draw(frame, self._feed, columns, rows)
        else:
            lines = word.draw(frame, self._talk(), columns, rows)
        has_won = frame.has_won
        if model.round and model.is_setter:
            has_won = model.round.outcome == "lost"
        if frame.before and (has_won or model.state.podium):
            return scenes.with_confetti([fit(line, columns) for line in lines], columns, frame.progress)
        return lines

    def _talk(self) -> word.Talk:
        is_move_newer = not self._feed or self._feed[-1] is self._before_last_move
        return word.Talk(self._last_move, self._feed, is_move_newer)

    def _top_row(self, columns: int) -> Line:
        model, t, state, team = self.model, self.model.t, self.model.state, self.model.me.team
        parts = [
            ("strong", "" if model.is_alone else t("title.room", room=state.room)),
            ("", wording.round_title(model)),
            (standings.colour(model.me), "" if team is None else standings.team_name(team, model)),
            ("", wording.topic(model)),
            ("gold", t.get(f"title.mode.{state.settings.mode}")),
        ]
        return panels.top_row(t, ([part] for part in parts if part[1]), columns, f"/{t('command.help')}")

    def _message(self, columns: int, is_tall: bool) -> list[Line]:
        model = self.model
        if not model.is_online:
            return prose([wording.status(model)], columns)[:4]
        if model.question:
            return prose([[("gold strong", model.question.text)]], columns)[:3]
        if self.said:
            return prose([self.said], columns)[:4]
        if self.is_peeking and model.word_to_set:
            return prose([[("strong", model.t("setter.your_word", word=model.word_to_set))]], columns)[:3]
        if is_tall and self.prompt and (advice := footer.advice(model, self.prompt)):
            return prose([[("muted", advice)]], columns)[:2]
        if self.reader or self.settings:
            return centred(people.last_lines(self._feed, columns - 2, is_tall), columns)
        if is_tall and model.can("vote") and model.me.vote is not None:
            return prose([[("muted", wording.waiting(model))]], columns)[:1]
        sitting = standings.sitting_result(model)
        shown_elsewhere = [model.t("why.setter"), *([model.t.word(sitting)] if sitting else [])]
        shown_elsewhere += [wording.why(model)] if model.is_done else []
        notes = [note for note in wording.notes(model) if note not in shown_elsewhere]
        return prose(([("gold", note)] for note in notes), columns)[: 3 if is_tall else 2]

    def _bottom(self, columns: int, is_tall: bool) -> list[Line]:
        """The status, the open line and the keys. On a low screen the line takes the place of the keys."""
        model = self.model
        status = centred([footer.status(model, self.says_yes, self._clock_s, columns - 2)], columns)
        hints = footer.keys(model, self.prompt, self.says_yes, self.is_peeking)
        if self.reader and not self.prompt:
            hints = self.reader.keys()
        elif self.settings and not (self.prompt or model.question):
            hints = self.settings.keys()
        prompt = self.prompt or (Prompt(model) if model.can("set_word") else None)
        wide = min(columns - 2, _WIDEST_PROMPT)
        line = indented([prompt.draw(wide, self.is_peeking)], (columns - wide) // 2) if prompt else []
        keys = panels.key_row(hints, columns)
        return [*status, *(line or [[]]), keys] if is_tall else [*status, *(line or [keys])]
