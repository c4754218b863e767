"""The commands that begin with a slash. One table feeds the parser, completion and /help."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, get_args

from client.play import pages, settings, standings, wording
from client.play.actions import Action, SaveReport, Say, UseWords
from client.play.answers import folded, spellings
from client.play.model import Model, Question
from client.ui.styled import Page, padded, width
from shared import protocol
from shared.protocol import Level, Player
from shared.sentences import Problem
from shared.text import same_name

_LEVELS: tuple[Level, ...] = get_args(Level)


class Slash(NamedTuple):
    """Its name, its argument and its help are in the catalogue. `run` raises a Problem for a slip."""

    run: Callable[[str, Model], Action]
    needs_argument: bool = False
    completions: Callable[[Model], Mapping[str, str]] = lambda _: {}  # each with a word of explanation
    is_new: bool = False  # a server of the first release lacks it
    listed_with: str = ""  # /help and completion offer it only while `can` has this


class Completion(NamedTuple):
    line: str
    shown: str
    help: str


def run(text: str, model: Model) -> Action:
    typed, _, argument = text[1:].partition(" ")
    if not (name := command_named(typed, model)):
        raise Problem("slip.no_command", name=typed[:20])
    if SLASHES[name].is_new and model.server_is_old:
        raise Problem("slip.old_server", name=typed)
    if SLASHES[name].needs_argument and not argument.strip():
        raise Problem("slip.usage", usage=_usage(name, model))
    return SLASHES[name].run(argument.strip(), model)


def command_named(typed: str, model: Model) -> str | None:
    """An English name keeps its meaning, whatever a translation calls another command."""
    names = [name for name in SLASHES if model.has_files or name in FOR_GUESTS]
    names.sort(key=lambda name: name != folded(typed))
    return next((name for name in names if folded(typed) in spellings(f"command.{name}", model.t)), None)


def completions(text: str, model: Model) -> list[Completion]:
    """Whole lines that the text may become."""
    t, (typed, space, argument) = model.t, text[1:].partition(" ")
    if not text.startswith("/"):
        return []
    if space:
        name = command_named(typed, model)
        found = [
            Completion(f"/{typed} {each}", each, help_)
            for each, help_ in (SLASHES[name].completions(model) if name else {}).items()
            if any(folded(form).startswith(folded(argument)) for form in (each, help_))
        ]
    else:
        found = []
        for name in _listed(model):
            if word := next(
                (each for each in (t(f"command.{name}"), name) if folded(each).startswith(folded(typed))), ""
            ):
                found.append(Completion(f"/{word}{' ' * t.has(f'argument.{name}')}", f"/{word}", t(f"help.{name}")))
    return [each for each in found if each.line != text]


def _listed(model: Model) -> list[str]:
    return [
        name
        for name, slash in SLASHES.items()
        if (model.has_files or name in FOR_GUESTS)
        and not (slash.is_new and model.server_is_old)
        and (not slash.listed_with or model.can(slash.listed_with))
    ]


def _usage(name: str, model: Model) -> str:
    t = model.t
    return f"/{t(f'command.{name}')} {t(f'argument.{name}') if t.has(f'argument.{name}') else ''}".rstrip()


def _help(_: str, model: Model) -> Page:
    usages = {name: _usage(name, model) for name in _listed(model)}
    widest = max(map(width, usages.values()))
    lines = [f"{padded(usage, widest)}  {model.t(f'help.{name}')}" for name, usage in usages.items()]
    return Page(model.t("help.title"), [model.t("help.first"), *lines, *model.way_back])


def solve(word: str, model: Model) -> protocol.Solve:
    return protocol.Solve(word, model.state.round.number if model.state.round else None)


def _skip(_: str, model: Model) -> Action:
    state = model.state
    turn = state.turn.number if state.turn and not state.boards else None
    return protocol.Skip(turn, state.round.number if state.round else None, state.phase, state.chooser)


def _set(argument: str, model: Model) -> Action:
    if not (parsed := settings.parse(argument, model)):
        raise Problem("slip.set")
    option, value = parsed
    if option.name == "pack" and model.state.own_words and model.can("words"):
        return Question(model.t("question.drop_list"), protocol.Configure({"pack": value}, words=[]))
    return settings.change(option.name, value, model)


def _setting_completions(model: Model) -> dict[str, str]:
    lines = {}
    for option in model.info.settings:
        for value, name in (settings.choices(option, model) or {"": ""}).items():
            typed = settings.typed_value(option, value, model)
            lines[f"{settings.typed_name(option, model)} {typed}"] = "" if name == typed else name
    return lines


def _pack(name: str, model: Model) -> Action:
    return _set(f"pack {name}", model) if name else pages.packs(model)


def _pack_completions(model: Model) -> dict[str, str]:
    option = settings.named("pack", model)
    return {title: name for name, title in settings.choices(option, model).items()} if option else {}


def _add_bot(typed: str, model: Model) -> Action:
    for level in _LEVELS:
        if (folded(typed) or "normal") in (level, folded(wording.level(level, model))):
            return protocol.AddBot(level)
    raise Problem("slip.level")


def _person(name: str, model: Model) -> Player:
    """By their whole name, or by a beginning that nobody else shares."""
    everyone = model.state.players
    found = [each for each in everyone if same_name(each.name, name)]
    found = found or [each for each in everyone if folded(each.name).startswith(folded(name))]
    if len(found) > 1:
        raise Problem("slip.which_name", names=", ".join(each.name for each in found[:6]))
    if not found:
        raise Problem("slip.no_such_name", name=name[:30])
    return found[0]


def _others(model: Model) -> dict[str, str]:
    return {player.name: "" for player in model.state.players if player.id != model.player_id}


def _team(argument: str, model: Model) -> Action:
    number, _, name = argument.partition(" ")
    if not (number.isdecimal() and len(number) < 4):
        raise Problem("slip.team", teams=", ".join(f"{each} {title}" for each, title in _teams(model).items()))
    return protocol.Team(int(number), _person(name, model).id if name.strip() else None)


def _teams(model: Model) -> dict[str, str]:
    return {str(team): standings.team_name(team, model) for team in range(1, min(model.state.settings.teams, 99) + 1)}


def _board(_: str, model: Model) -> Page:
    if not model.round:
        raise Problem("slip.no_word")
    return pages.board(model.round, model)


def _peek(_: str, model: Model) -> Action:
    if model.word_to_set is None:
        raise Problem("slip.no_secret")
    return Say(model.t("setter.your_word", word=model.word_to_set))


def _retype(_: str, model: Model) -> None:
    model.word_to_set = None


SLASHES = {
    "solve": Slash(solve, needs_argument=True),
    "say": Slash(lambda text, _: protocol.Chat(text), needs_argument=True),
    "invite": Slash(lambda _, model: pages.invitation(model)),
    "watch": Slash(lambda _, model: protocol.Watch(model.me.role == "player")),
    "team": Slash(_team, completions=_teams, is_new=True, listed_with="team"),
    "peek": Slash(_peek, listed_with="set_word"),
    "retype": Slash(_retype, listed_with="set_word"),
    "board": Slash(_board),
    "players": Slash(lambda _, model: pages.players(model)),
    "review": Slash(lambda *_: protocol.GetReview(), is_new=True, listed_with="review"),
    "stats": Slash(lambda _, model: protocol.GetStats(date=model.local_time().date().isoformat()), is_new=True),
    "leaders": Slash(lambda *_: protocol.GetLeaders()),
    "settings": Slash(lambda _, model: pages.room_settings(model)),
    "rules": Slash(lambda _, model: pages.rules(model.t)),
    "start": Slash(lambda *_: protocol.Start()),
    "skip": Slash(_skip),
    "pause": Slash(lambda _, model: protocol.Pause(not model.state.held), is_new=True, listed_with="pause"),
    "stop": Slash(lambda *_: protocol.Stop(), is_new=True, listed_with="stop"),
    "set": Slash(_set, needs_argument=True, completions=_setting_completions),
    "pack": Slash(_pack, completions=_pack_completions, listed_with="configure"),
    "words": Slash(lambda argument, _: UseWords(argument), needs_argument=True, is_new=True, listed_with="words"),
    "report": Slash(
        lambda file, _: SaveReport(file) if file else protocol.GetReport(), is_new=True, listed_with="report"
    ),
    "missed": Slash(lambda *_: "play_missed", is_new=True, listed_with="report"),
    "bot": Slash(_add_bot, completions=lambda model: {wording.level(level, model): "" for level in _LEVELS}),
    "kick": Slash(lambda name, model: protocol.Kick(_person(name, model).id), needs_argument=True, completions=_others),
    "readmit": Slash(lambda *_: protocol.Readmit(), is_new=True, listed_with="readmit"),
    "password": Slash(lambda text, _: protocol.Configure(password=text)),
    "help": Slash(_help),
    "quit": Slash(lambda *_: "quit"),
}
# All that exists for a guest on someone else's computer. A new command is closed to them until it is named here.
FOR_GUESTS = frozenset(
    {"solve", "say", "invite", "watch", "team", "peek", "retype", "board", "players", "review", "stats", "leaders"}
    | {"settings", "rules", "start", "skip", "pause", "stop", "set", "pack", "bot", "kick", "readmit", "password"}
    | {"help", "quit"}
)
