"""The lobby: how to invite others, the last match's podium, and the settings."""

from client.play import pages, settings, wording
from client.play.model import Model
from client.ui.styled import Line, beside, fit, width, window_on, wrap, wrap_all
from client.ui.terminal import Terminal
from client.ui.tui import board, controls
from client.ui.tui.canvas import qr_block
from client.ui.tui.controls import Control

_LEAST_CONTROLS = 3
_PODIUM_ROWS = 4


class Lobby:
    def __init__(self, terminal: Terminal, model: Model) -> None:
        self._terminal, self._model = terminal, model
        self._shows_all = False
        # By name, since rows come and go with the settings and the guests.
        self._name = next((each.name for each in self._settings()), "")

    def _settings(self) -> list[Control]:
        return controls.controls(self._model, self._shows_all, self._show_all)

    def _show_all(self) -> None:
        self._shows_all = not self._shows_all

    @property
    def chosen(self) -> Control | None:
        rows = self._settings() + controls.offers(self._model)
        return next((each for each in rows if each.name == self._name), rows[0] if rows else None)

    def move(self, step: int) -> None:
        names = [each.name for each in controls.offers(self._model) + self._settings()]
        if chosen := self.chosen:
            self._name = names[(names.index(chosen.name) + step) % len(names)]

    def tip(self, columns: int) -> str:
        chosen = self.chosen
        if chosen and (chosen.left or chosen.right):
            tip = self._model.t("lobby.tip", help=chosen.help)
            return tip if width(tip) <= columns else f"↑↓ ←→  {chosen.help}"
        return wording.mode(self._model)

    def draw(self, columns: int, rows: int) -> list[Line]:
        model, chosen, all_controls = self._model, self.chosen, self._settings()
        name, invitation = chosen.name if chosen else "", pages.invitation(model)
        above = [] if model.is_solo else wrap_all(([("strong", line)] for line in invitation.lines), columns)
        least = _LEAST_CONTROLS
        if model.state.podium and rows - len(above) - least < _PODIUM_ROWS:  # on a small screen, the result comes first
            above, least = [], 1
        for offer in controls.offers(model):
            above += wrap([("chosen" if offer.name == name else "prompt", f"{offer.label} ▶")], columns)
        above += self._news(columns, rows - len(above) - least)
        rows -= len(above)
        label_width = min(max((width(each.label) for each in all_controls if each.value), default=0) + 1, columns // 2)
        lines = [_row(each, label_width, each.name == name) for each in all_controls]
        place = next((place for place, each in enumerate(all_controls) if each.name == name), 0)
        needed = label_width + max((width(each.value) for each in all_controls), default=0) + 4
        qr = [] if model.is_solo else qr_block(self._terminal, invitation.qr, columns - needed, rows)
        if len(lines) > rows > _LEAST_CONTROLS:
            shown = window_on(lines, place, rows - 1)
            lines = [*shown, [("", model.t("lobby.more_above" if shown[-1] is lines[-1] else "lobby.more_below"))]]
        lines = window_on(lines, place, rows)
        return above + (beside(lines, needed, qr) if qr else [fit(line, columns) for line in lines])

    def _news(self, columns: int, rows: int) -> list[Line]:
        """What matters most comes first, since a small screen cuts the rest off."""
        model, last = self._model, self._model.state.round
        lines = board.podium(model, columns, max(rows - 1, 1))
        said: list[Line] = [wording.ending(last, model)] if last and last.outcome else []
        said += ([("", line)] for line in model.way_back)
        said += ([("bad", note)] for note in model.list_notes)
        said += [[("", letters)]] if (letters := settings.letters(model)) else []
        return (lines + wrap_all(said, columns - 1))[: max(rows, 0)]


def _row(control: Control, label_width: int, is_chosen: bool) -> Line:
    is_chosen = is_chosen and bool(control.left or control.right)
    style = "chosen" if is_chosen else ""
    if not control.value:
        return [(style, f"{control.label} ▶" if is_chosen else f"{control.label}…")]
    label = "".join(text for _, text in fit([("", control.label)], label_width - 1))
    return [(style, f"{label} ◀ {control.value} ▶" if is_chosen else f"{label}   {control.value}")]
