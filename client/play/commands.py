"""What a typed line means. One table feeds the parser, completion and /help."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, cast, get_args

from client.play import wording
from client.play.model import Model
from client.ui.styled import Page
from shared import protocol
from shared.protocol import Command, Level
from shared.text import plural, same_name

Action = Command | Page | Literal["quit"] | None
_YES, _NO = ("yes", "y"), ("no", "n")


class Slip(Exception):
    """What was typed makes no sense. It costs nothing."""


class Slash(NamedTuple):
    argument: str  # in brackets if it may be left out
    help: str
    run: Callable[[str, Model], Action]
    completions: Callable[[Model], Sequence[str]] = lambda _: ()


def interpret(line: str, model: Model) -> Action:
    text = line.strip()
    if is_quit(text):
        return "quit"
    if text.startswith("/"):
        return _slash(text, model)
    if model.can("set_word"):
        return _set_word(text, model)
    if not text and model.can("start"):
        return protocol.Start()
    if not text and model.enter_takes_a_seat:
        return protocol.Watch(on=False)
    if model.can("vote"):
        # Among other people, a late guess of y or n must never become a vote.
        if (again := parse_yes_or_no(text, short=not model.has_company)) is None:
            raise Slip("Type yes or no.")
        return "quit" if model.is_solo and not again else protocol.Vote(again)
    if not text and not model.can("guess"):
        return None
    return protocol.Guess(text, model.state.turn.number if model.state.turn else None)


def is_quit(text: str) -> bool:
    return text.strip().lower() in ("quit", "/quit")


def parse_yes_or_no(text: str, short: bool = True) -> bool | None:
    answer = text.strip().lower()
    return answer in _YES if answer in _YES + _NO and (short or len(answer) > 1) else None


def _slash(text: str, model: Model) -> Action:
    name, _, argument = text[1:].partition(" ")
    if not (slash := SLASHES.get(name.lower())):
        raise Slip(f"There is no command /{name[:20]}. /help lists them.")
    if not argument.strip() and slash.argument[:1].isalpha():
        raise Slip(f"Type /{name} {slash.argument} to {slash.help}.")
    return slash.run(argument.strip(), model)


def _set_word(text: str, model: Model) -> Action:
    if model.word_to_set is None:
        model.word_to_set = text or None
        return None
    word, model.word_to_set = model.word_to_set, None
    return protocol.SetWord(word, text or None)


def _set(argument: str, model: Model) -> Action:
    name, _, text = argument.lower().replace("=", " ").rpartition(" ")
    name = name.strip().replace("-", "_").replace(" ", "_")
    option = next(
        (option for option in model.options if name in (option.name, option.title.lower().replace(" ", "_"))), None
    )
    if not option:
        raise Slip("Type /set NAME VALUE, such as /set lives 9. /settings lists the names.")
    value: object = text
    if isinstance(option.default, bool):
        value = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}.get(text, text)
    elif isinstance(option.default, int):
        value = int(text) if text.isdecimal() and len(text) < 10 else 0 if text in ("any", "off") else text
    return protocol.Configure({option.name: value})


def _setting_completions(model: Model) -> list[str]:
    return [
        f"{option.name} {value}"
        for option in model.options
        for value in option.choices or (("on", "off") if isinstance(option.default, bool) else ("",))
    ]


def _add_bot(level: str, _: Model) -> Action:
    if (level := level.lower() or "normal") not in get_args(Level):
        raise Slip("A bot is easy, normal or hard.")
    return protocol.AddBot(cast(Level, level))


def _kick(name: str, model: Model) -> Action:
    if not (player := next((player for player in model.state.players if same_name(player.name, name)), None)):
        raise Slip(f"Nobody here is called {name[:30]}.")
    return protocol.Kick(player.id)


def _help(_: str, model: Model) -> Page:
    lines = [f"{f'/{name} {slash.argument}':17} {slash.help}" for name, slash in SLASHES.items()]
    return Page("Commands", ["Type one letter, then Enter, to guess it.", *lines])


def _settings(_: str, model: Model) -> Page:
    return Page(
        "Settings", [f"{each.name}: {wording.setting_value(each, model)} ({each.help})" for each in model.options]
    )


def _players(_: str, model: Model) -> Page:
    lines = []
    for player in model.state.players:
        facts = (
            plural(model.points(player), "point"),
            "watching" * (player.role == "watcher"),
            ("" if player.vote is None else "voted ") + wording.tag(player, model),
        )
        lines.append(f"{player.name}: {', '.join(filter(None, facts))}")
    return Page("Players", lines)


def _board(_: str, model: Model) -> Page:
    if not (board := model.board):
        raise Slip("There is no word yet.")
    untried = [letter for letter in model.state.alphabet if letter not in board.hits + board.misses]
    return Page("The board", [wording.spelled(board), f"Not tried: {' '.join(untried)}"])


SLASHES = {
    "solve": Slash(
        "WORD",
        "answer the whole word",
        lambda word, model: protocol.Solve(word, model.state.round.number if model.state.round else None),
    ),
    "say": Slash("TEXT", "write to the room", lambda text, _: protocol.Chat(text)),
    "invite": Slash("", "show how others can join", lambda _, model: wording.invitation(model)),
    "watch": Slash("", "give up your seat, or take one", lambda _, model: protocol.Watch(model.me.role == "player")),
    "board": Slash("", "spell the word out", _board),
    "players": Slash("", "list everyone, with scores", _players),
    "leaders": Slash("", "show the leaderboard", lambda *_: protocol.GetLeaders()),
    "settings": Slash("", "list the settings", _settings),
    "rules": Slash("", "explain the game", lambda *_: wording.RULES),
    "start": Slash("", "start (host), or resume", lambda *_: protocol.Start()),
    "skip": Slash("", "end the current wait (host)", lambda *_: protocol.Skip()),
    "set": Slash("NAME VALUE", "change a setting (host)", _set, _setting_completions),
    "bot": Slash("[LEVEL]", "add an easy, normal or hard bot (host)", _add_bot, lambda _: get_args(Level)),
    "kick": Slash(
        "NAME",
        "remove a player or bot (host)",
        _kick,
        lambda model: [player.name for player in model.state.players if player.id != model.player_id],
    ),
    "password": Slash("[TEXT]", "set or remove the password (host)", lambda text, _: protocol.Configure(password=text)),
    "help": Slash("", "show this list", _help),
    "quit": Slash("", "leave", lambda *_: "quit"),
}


def completions(text: str, model: Model) -> list[tuple[str, str]]:
    """Whole lines that begin with the text, each with a word of help."""
    name, space, _ = text[1:].partition(" ")
    if not space:
        lines = [(f"/{each}{' ' if slash.argument else ''}", slash.help) for each, slash in SLASHES.items()]
    else:
        lines = [(f"/{name} {each}", "") for each in SLASHES[name].completions(model)] if name in SLASHES else []
    return [(line, help_) for line, help_ in lines if text and line.lower().startswith(text.lower()) and line != text]
