"""The commands that begin with a slash. One table feeds the parser, completion and /help."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, get_args

from client.play import pages, settings, standings, wording
from client.play.actions import Action, SaveReport, Say, SendWord, SetHomework, UseWords
from client.play.answers import folded, spellings
from client.play.model import Model, Question
from client.ui.styled import Page, padded, width
from shared import protocol
from shared.limits import NAME_CHARS
from shared.protocol import Level
from shared.sentences import Problem
from shared.text import same_name

_LEVELS: tuple[Level, ...] = get_args(Level)


class Slash(NamedTuple):
    """Its name, its argument and its help are in the catalogue. `run` raises a Problem for a slip."""

    run: Callable[[str, Model], Action]
    needs_argument: bool = False
    completions: Callable[[Model], Mapping[str, str]] = lambda _: {}  # each with a word of explanation
    since: tuple[int, int] = (1, 0)  # the first version of the server that has it
    is_listed: Callable[[Model], bool] = lambda _: True  # whether /help and completion offer it just now
    reaches_the_absent: bool = False  # it may name someone who is only in the report


class Completion(NamedTuple):
    line: str
    shown: str
    help: str


def run(text: str, model: Model) -> Action:
    typed, _, argument = text[1:].partition(" ")
    if not (name := command_named(typed, model)):
        raise Problem("slip.no_command", name=typed[:20])
    if SLASHES[name].since > model.server_version:
        raise Problem("slip.old_server", name=typed)
    if SLASHES[name].needs_argument and not argument.strip():
        raise Problem("slip.usage", usage=usage(name, model))
    return SLASHES[name].run(argument.strip(), model)


def command_named(typed: str, model: Model) -> str | None:
    """An English name keeps its meaning, whatever a translation calls another command."""
    names = [name for name in SLASHES if model.has_files or name in FOR_GUESTS]
    names.sort(key=lambda name: name != folded(typed))
    return next((name for name in names if folded(typed) in spellings(f"command.{name}", model.t)), None)


def command_in(line: str, model: Model) -> str | None:
    return command_named(line[1:].partition(" ")[0], model) if line.startswith("/") else None


def reaches_the_absent(line: str, model: Model) -> bool:
    name = command_in(line, model)
    return name is not None and SLASHES[name].reaches_the_absent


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
        for name in listed(model):
            if word := next(
                (each for each in (t(f"command.{name}"), name) if folded(each).startswith(folded(typed))), ""
            ):
                found.append(Completion(f"/{word}{' ' * t.has(f'argument.{name}')}", f"/{word}", t(f"help.{name}")))
    return [each for each in found if each.line != text]


def listed(model: Model) -> list[str]:
    return [
        name
        for name, slash in SLASHES.items()
        if (model.has_files or name in FOR_GUESTS) and slash.since <= model.server_version and slash.is_listed(model)
    ]


def usage(name: str, model: Model) -> str:
    t = model.t
    return f"/{t(f'command.{name}')} {t.get(f'argument.{name}')}".rstrip()


def _help(_: str, model: Model) -> Page:
    usages = {name: usage(name, model) for name in listed(model)}
    widest = max(map(width, usages.values()))
    lines = [f"{padded(each, widest)}  {model.t(f'help.{name}')}" for name, each in usages.items()]
    return Page(model.t("help.title"), [model.t("help.first"), *lines, *model.way_back, *model.ssh_notes])


def solve(word: str, model: Model) -> protocol.Solve:
    return protocol.Solve(word, model.state.round.number if model.state.round else None)


def guess(letter: str, model: Model) -> protocol.Guess:
    return protocol.Guess(letter, model.state.turn.number if model.state.turn else None)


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
    return _set(f"pack {name}", model) if name else pages.pack_list(model)


def _pack_completions(model: Model) -> dict[str, str]:
    option = settings.named("pack", model)
    return {title: name for name, title in settings.choices(option, model).items()} if option else {}


def _add_bot(typed: str, model: Model) -> Action:
    for level in _LEVELS:
        if (folded(typed) or "normal") in (level, folded(wording.level(level, model))):
            return protocol.AddBot(level)
    raise Problem("slip.level")


def _everyone(model: Model) -> dict[str, str]:
    return model.reported | {player.id: player.name for player in model.state.players}


def _person(name: str, model: Model) -> str:
    """The id of whoever has that name, or else a name with that beginning which nobody shares."""
    everyone = _everyone(model)
    found = [id_ for id_, each in everyone.items() if same_name(each, name)]
    found = [id_ for id_ in found if model.player(id_)] or found
    found = found or [id_ for id_, each in everyone.items() if folded(each).startswith(folded(name))]
    if len(found) > 1:
        raise Problem("slip.which_name", names=", ".join(everyone[id_] for id_ in found[:6]))
    if not found:
        raise Problem("slip.no_such_name", name=name[:30])
    return found[0]


def _two_names(argument: str, command: str, model: Model) -> tuple[str, str]:
    """Names may have spaces. Unless a comma parts them, the first is the longest that someone here has."""
    first, _, second = argument.partition(",")
    if not second:
        words, known = argument.split()[:NAME_CHARS], _everyone(model).values()
        ends = [end for end in range(1, len(words)) if any(same_name(" ".join(words[:end]), each) for each in known)]
        end = max(ends, default=1)
        first, second = " ".join(words[:end]), " ".join(words[end:])
    if not (first.strip() and second.strip()):
        raise Problem("slip.usage", usage=usage(command, model))
    return first.strip(), second.strip()


def _rename(argument: str, model: Model) -> Action:
    old, new = _two_names(argument, "rename", model)
    return protocol.Rename(_person(old, model), new)


def _merge(argument: str, model: Model) -> Action:
    if not argument and (offer := wording.merge_offer(model)):
        return offer.command
    player, into = _two_names(argument, "merge", model)
    return protocol.Merge(_person(player, model), _person(into, model))


def _others(model: Model) -> dict[str, str]:
    return {player.name: "" for player in model.state.players if player.id != model.player_id}


def _team(argument: str, model: Model) -> Action:
    number, _, name = argument.partition(" ")
    if not (number.isdecimal() and len(number) < 4):
        raise Problem("slip.team", teams=", ".join(f"{each} {title}" for each, title in _teams(model).items()))
    return protocol.Team(int(number), _person(name, model) if name.strip() else None)


def _teams(model: Model) -> dict[str, str]:
    return {str(team): standings.team_name(team, model) for team in range(1, min(model.state.settings.teams, 99) + 1)}


def _board(_: str, model: Model) -> Page:
    if not model.round:
        raise Problem("slip.no_word")
    return pages.board(model.round, model)


def _send(argument: str, model: Model) -> Action:
    if not model.may_send_back:
        raise Problem("slip.no_run_to_answer")
    word, _, hint = argument.partition(":")
    return SendWord(word.strip(), hint.strip())


def _homework(argument: str, model: Model) -> Action:
    if argument and folded(argument) not in spellings("command.missed", model.t):
        raise Problem("slip.usage", usage=usage("homework", model))
    return SetHomework(only_missed=bool(argument))


def _peek(_: str, model: Model) -> Action:
    if model.word_to_set is None:
        raise Problem("slip.no_secret")
    return Say(model.t("setter.your_word", word=model.word_to_set))


def _retype(_: str, model: Model) -> None:
    model.word_to_set = None


def _can(command: str) -> Callable[[Model], bool]:
    return lambda model: model.can(command)


def _with_others(model: Model) -> bool:
    return not model.is_alone


SLASHES = {
    "solve": Slash(solve, needs_argument=True),
    "say": Slash(lambda text, _: protocol.Chat(text), needs_argument=True, is_listed=_with_others),
    "invite": Slash(lambda _, model: pages.invitation(model), is_listed=_with_others),
    "watch": Slash(lambda _, model: protocol.Watch(model.me.role == "player")),
    "team": Slash(_team, completions=_teams, since=(1, 1), is_listed=_can("team")),
    "peek": Slash(_peek, is_listed=_can("set_word")),
    "retype": Slash(_retype, is_listed=_can("set_word")),
    "board": Slash(_board),
    "players": Slash(lambda _, model: pages.players(model)),
    "review": Slash(lambda *_: protocol.GetReview(), since=(1, 1), is_listed=_can("review")),
    "stats": Slash(lambda _, model: protocol.GetStats(date=model.local_time().date().isoformat()), since=(1, 1)),
    "leaders": Slash(lambda *_: protocol.GetLeaders()),
    "settings": Slash(lambda _, model: pages.room_settings(model)),
    "rules": Slash(lambda _, model: pages.rules(model.t)),
    "start": Slash(lambda *_: protocol.Start()),
    "skip": Slash(_skip),
    "pause": Slash(lambda _, model: protocol.Pause(not model.state.held), since=(1, 1), is_listed=_can("pause")),
    "stop": Slash(lambda *_: protocol.Stop(), since=(1, 1), is_listed=_can("stop")),
    "set": Slash(_set, needs_argument=True, completions=_setting_completions),
    "pack": Slash(_pack, completions=_pack_completions, is_listed=_can("configure")),
    "words": Slash(lambda argument, _: UseWords(argument), needs_argument=True, since=(1, 1), is_listed=_can("words")),
    "report": Slash(
        lambda file, _: SaveReport(file) if file else protocol.GetReport(), since=(1, 1), is_listed=_can("report")
    ),
    "missed": Slash(lambda *_: "replay_missed", since=(1, 1), is_listed=lambda model: model.may_replay_missed),
    "homework": Slash(
        _homework,
        completions=lambda model: {model.t("command.missed"): ""},
        since=(1, 2),
        is_listed=lambda model: model.may_set_homework,
    ),
    "send": Slash(_send, needs_argument=True, since=(1, 2), is_listed=lambda model: model.may_send_back),
    "bot": Slash(_add_bot, completions=lambda model: {wording.level(level, model): "" for level in _LEVELS}),
    "kick": Slash(
        lambda name, model: protocol.Kick(_person(name, model)),
        needs_argument=True,
        completions=_others,
        reaches_the_absent=True,
    ),
    "rename": Slash(
        _rename,
        needs_argument=True,
        completions=_others,
        since=(1, 2),
        is_listed=_can("rename"),
        reaches_the_absent=True,
    ),
    "merge": Slash(_merge, completions=_others, since=(1, 2), is_listed=_can("merge"), reaches_the_absent=True),
    "shuffle": Slash(lambda *_: protocol.Shuffle(), since=(1, 2), is_listed=_can("shuffle")),
    "readmit": Slash(lambda *_: protocol.Readmit(), since=(1, 1), is_listed=_can("readmit")),
    "password": Slash(lambda text, _: protocol.Configure(password=text), is_listed=_with_others),
    "help": Slash(_help),
    "quit": Slash(lambda *_: "quit"),
}
# All that exists for a guest on someone else's computer. A new command is closed to them until it is named here.
FOR_GUESTS = frozenset(
    {"solve", "say", "invite", "watch", "team", "peek", "retype", "board", "players", "review", "stats", "leaders"}
    | {"settings", "rules", "start", "skip", "pause", "stop", "set", "pack", "bot", "kick", "readmit", "password"}
    | {"rename", "merge", "shuffle", "send", "help", "quit"}
)
