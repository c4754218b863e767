"""The lobby: how to invite others, and the settings, which the host changes with the arrow keys."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from client.play import wording
from client.play.model import Model
from client.ui.styled import Line, beside, fit, window_on, wrap_all
from client.ui.tui.canvas import qr_block
from shared.protocol import AddBot, Command, Configure, Kick, Level, SettingRow, Watch

WIDTH = 27
_LABEL_WIDTH = 13
_SECONDS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 300, 600)
_NOT_ALONE = ("vote_seconds", "max_players", "chat", "listed", "locked")


class Control(NamedTuple):
    """Each arrow has commands to try until the server takes one, or else text to begin a line with."""

    label: str
    value: str
    help: str
    left: Sequence[Command] | str
    right: Sequence[Command] | str


def controls(model: Model) -> list[Control]:
    settings = [
        _setting(option, model) for option in model.options if not (model.is_solo and option.name in _NOT_ALONE)
    ]
    if not model.can("configure"):
        return settings
    bots = []
    for level in get_args(Level):
        here = [Kick(player.id) for player in model.state.players if player.level == level]
        bots.append(
            Control(f"{level.capitalize()} bots", str(len(here)), "add or remove a bot", here[-1:], [AddBot(level)])
        )
    if model.is_solo:
        return settings[:3] + bots + settings[3:]
    is_playing = model.me.role == "player"
    password: Sequence[Command] | str = [Configure(password="")] if model.state.has_password else "/password "
    people = [
        Control("Password", "on" if model.state.has_password else "off", "newcomers must type it", password, password),
        Control("Kick", "someone", "remove a player for good", "/kick ", "/kick "),
        Control("You", "play" if is_playing else "watch", "you stay host either way", *[[Watch(is_playing)]] * 2),
    ]
    return settings[:3] + bots + settings[3:] + people


def _setting(option: SettingRow, model: Model) -> Control:
    now = getattr(model.state.settings, option.name, option.default)
    if option.min is not None and option.max is not None:
        steps = _SECONDS if option.name.endswith("_seconds") else range(option.max + 1)
        left: list[object] = [value for value in reversed(steps) if option.min <= value < int(now)]
        right: list[object] = [value for value in steps if int(now) < value <= option.max]
    else:
        values: list[object] = [*option.choices] or [True, False]
        place = values.index(now) if now in values else 0
        right = values[place + 1 :] + values[:place]
        left = right[::-1]
    changes = ([Configure({option.name: value}) for value in values] for values in (left, right))
    return Control(option.title, wording.setting_value(option, model), option.help, *changes)


def draw(model: Model, chosen: int, columns: int, rows: int) -> list[Line]:
    invitation, all_controls = wording.invitation(model), controls(model)
    is_host = model.can("configure")
    above = [] if model.is_solo else wrap_all(([("strong", line)] for line in invitation.lines), columns)
    if model.state.round and model.state.round.outcome and rows > 12:
        above += wrap_all([wording.ending(model.state.round.outcome, model.state.round.word)], columns)
    lines: list[Line] = []
    for place, control in enumerate(all_controls):
        label = f"{control.label:{_LABEL_WIDTH}}"
        is_chosen = is_host and place == chosen
        lines.append([("chosen", f"{label}◀ {control.value} ▶")] if is_chosen else [("", f"{label}  {control.value}")])
    rows -= len(above)
    qr = [] if model.is_solo else qr_block(invitation.qr, columns - WIDTH, rows)
    if len(lines) > rows > 3:
        shown = window_on(lines, chosen, rows - 1)
        lines = [*shown, [("", "↑ more" if shown[-1] is lines[-1] else "↓ more")]]
    return above + beside([fit(line, WIDTH) for line in window_on(lines, chosen, rows)], WIDTH, qr)


def tip(model: Model, chosen: int) -> str:
    if not model.can("configure") or not (all_controls := controls(model)):
        return wording.MODES.get(model.state.settings.mode, "")
    return f"↑↓ choose, ←→ change: {all_controls[chosen % len(all_controls)].help}"
