"""The rows of the host's settings, and what the arrow keys do to each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from client.play import settings, standings
from client.play.model import Model
from shared.protocol import AddBot, Command, Configure, Kick, Level, SettingRow, Shuffle, Team, Watch

# What an arrow does: changes to try until the server takes one, text to begin a line with, or a step on the screen.
Effect = Sequence[list[Command]] | str | Callable[[], None]

_SECONDS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 300, 600)
_MOST_STEPS = 100
# With more choices than this, a list that narrows as you type beats the arrow keys.
_MOST_TO_CYCLE = 6
_FIRST = ("play", "teams", "pack", "mode", "rounds")
_SELDOM = {"vote_seconds", "keep_turn", "solving", "hint_at", "order", "language", "listed", "lesson"}
_SELDOM |= {"strict", "speak", "hint_language", "max_players", "chat"}
_USUAL_IN_A_LESSON = ("hint_at", "order", "strict")


class Control(NamedTuple):
    name: str
    label: str
    value: str  # empty for a row that does something
    help: str
    left: Effect = ()
    right: Effect = ()


def offers(model: Model) -> list[Control]:
    t = model.t
    return [
        Control(offer.key, t(offer.key), "", t("lobby.offer"), (), [[Configure(offer.settings)]])
        for offer in model.state.offers
        if model.can("configure") and t.has(offer.key)
    ]


def controls(model: Model, shows_all: bool, show_all: Callable[[], None]) -> list[Control]:
    t = model.t
    options = [option for option in model.info.settings if settings.applies(option, model)]
    usual = _USUAL_IN_A_LESSON if model.state.settings.lesson else ()
    seldom = [option for option in options if option.name in _SELDOM and option.name not in usual]
    first = [_setting(option, model) for option in options if option.name in _FIRST + usual]
    rest = [_setting(option, model) for option in options if option.name not in _FIRST + usual and option not in seldom]
    more = _switch("more", t("lobby.fewer") if shows_all else t("setup.more"), "", t("lobby.more_help"), show_all)
    extra = [_setting(option, model) for option in seldom if shows_all]
    people = [] if model.is_solo else _people(model)
    return [*offers(model), *first, *team(model), *_bots(model), *rest, *people, more, *extra]


def _switch(name: str, label: str, value: str, help_: str, effect: Effect) -> Control:
    """Both arrows do the same."""
    return Control(name, label, value, help_, effect, effect)


def _setting(option: SettingRow, model: Model) -> Control:
    now, name = settings.current(option, model), option.name
    label, value, help_ = settings.title(option, model), settings.value(option, model), settings.help_for(option, model)
    names = settings.choices(option, model)
    if len(names) > _MOST_TO_CYCLE:
        line = f"/{model.t('command.pack')} " if name == "pack" else settings.typed_line(name, "", model)
        return _switch(name, label, value, help_, line)
    if option.min is not None and option.max is not None and isinstance(now, int):
        steps = _SECONDS if name.endswith("_seconds") else range(_MOST_STEPS)
        left: list[object] = [each for each in reversed(steps) if option.min <= each < now]
        right: list[object] = [each for each in steps if now < each <= option.max]
    else:
        values: list[object] = [*option.choices] or [True, False]
        place = values.index(now) if now in values else 0
        right = values[place + 1 :] + values[:place]
        left = right[::-1]
    effects = ([settings.change(name, each, model) for each in values] for values in (left, right))
    return Control(name, label, value, help_, *effects)


def team(model: Model) -> list[Control]:
    t, own, teams, rows = model.t, model.me.team, max(model.state.settings.teams, 1), []
    if own is not None and model.can("team"):
        effects: list[Effect] = [[[Team((own - 1 + step) % teams + 1)]] for step in (-1, 1)]
        rows.append(Control("team", t("lobby.team"), standings.team_name(own, model), t("lobby.team_help"), *effects))
    if model.can("shuffle"):
        rows.append(_switch("shuffle", t("teams.shuffle"), "", t("help.shuffle"), [[Shuffle()]]))
    return rows


def _bots(model: Model) -> list[Control]:
    t, rows = model.t, []
    for level in get_args(Level):
        here: list[Command] = [Kick(player.id) for player in model.state.players if player.level == level]
        label = t(f"lobby.bots.{level}")
        rows.append(Control(level, label, str(len(here)), t("lobby.bots_help"), [here[-1:]], [[AddBot(level)]]))
    return rows


def _people(model: Model) -> list[Control]:
    t, is_playing, has_password = model.t, model.me.role == "player", model.state.has_password
    password: Effect = [[Configure(password="")]] if has_password else f"/{t('command.password')} "
    on, off = t("value.on"), t("value.off")
    return [
        _switch("password", t("summary.password"), on if has_password else off, t("lobby.password_help"), password),
        _switch("watch", t("setup.watch"), off if is_playing else on, t("lobby.watch_help"), [[Watch(is_playing)]]),
        _switch("kick", t("lobby.kick"), "", t("lobby.kick_help"), f"/{t('command.kick')} "),
    ]
