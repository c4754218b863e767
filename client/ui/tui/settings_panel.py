"""The host's settings, as a list for the arrow keys."""

from client.play.model import Model
from client.ui.styled import Line, cut, fit, to_height, width, wrap
from client.ui.tui import controls, panels
from client.ui.tui.controls import Control
from client.ui.tui.panels import KeyHint

_WIDEST = 56


class SettingsPanel:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._shows_all = False
        self._name = ""  # of the chosen row, since rows come and go with the settings and the guests

    def _rows(self) -> list[Control]:
        return controls.controls(self._model, self._shows_all, self._show_all)

    def _show_all(self) -> None:
        self._shows_all = not self._shows_all

    def _place(self, rows: list[Control]) -> int:
        return next((place for place, each in enumerate(rows) if each.name == self._name), 0)

    @property
    def chosen(self) -> Control:
        rows = self._rows()
        return rows[self._place(rows)]

    @property
    def takes_enter(self) -> bool:
        """Enter works a row that does or opens something. On any other it starts the game."""
        return not self.chosen.value or isinstance(self.chosen.right, str)

    def keys(self) -> list[KeyHint]:
        t = self._model.t
        enter = (t("key.enter"), t("key.confirm") if self.takes_enter else t("command.start"))
        return [("↑↓", t("key.choose")), ("←→", t("key.change")), (t("key.escape"), t("key.back")), enter]

    def move(self, step: int) -> None:
        rows = self._rows()
        self._name = rows[(self._place(rows) + step) % len(rows)].name

    def draw(self, columns: int, rows: int) -> list[Line]:
        controls_, (wide, high) = self._rows(), panels.inside(columns, rows, _WIDEST)
        place = self._place(controls_)
        label_width = min(max((width(each.label) for each in controls_ if each.value), default=0) + 2, wide // 2)
        lines = [_row(each, label_width, wide, each is controls_[place]) for each in controls_]
        help_: Line = [("muted", controls_[place].help)]
        below = [[], *to_height(wrap(help_, wide), 2)] if high > 10 else [cut(help_, wide)]
        shown, more = panels.scrolled(lines, place, high - len(below))
        return panels.panel(self._model.t("room.settings"), shown + below, wide, columns, rows, more)


def _row(control: Control, label_width: int, columns: int, is_chosen: bool) -> Line:
    if not control.value:
        row: Line = [("accent", f" {control.label} ▶" if is_chosen else f" {control.label}")]
    else:
        value = f"◀ {control.value} ▶" if is_chosen else f"  {control.value}"
        row = [*fit([("", f" {control.label}")], label_width), ("strong", f" {value}")]
    return panels.highlighted(fit(row, columns)) if is_chosen else cut(row, columns)
