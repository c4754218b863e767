"""A room's settings. Validation, the command line's flags and the lobby's controls all follow from this one table."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from shared.limits import WORD_CHARS
from shared.plays import PLAYS
from shared.sentences import Problem, english

MOST_ROUNDS = 50


class Option(NamedTuple):
    """One setting, described. `values` is empty where only a server knows them. Its words are in the catalogue."""

    values: range | tuple[Any, ...] = (True, False)
    when: Mapping[str, list[bool | str]] = {}  # it applies if any of these has such a value
    needs_company: bool = False
    name: str = ""

    @property
    def title(self) -> str:
        return english(f"setting.{self.name}.title")

    @property
    def help(self) -> str:
        return english(f"setting.{self.name}.help")

    @property
    def kind(self) -> type:
        return type(self.values[0]) if self.values else str

    def allows(self, value: object) -> bool:
        return type(value) is self.kind and (not self.values or value in self.values)

    @property
    def expects(self) -> str:
        """For the command line, which is in English."""
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return " or ".join(str(value).lower() for value in self.values) or "a name"

    @property
    def problem(self) -> Problem:
        if isinstance(self.values, range):
            return Problem("refused.setting_range", name=self.name, least=self.values[0], most=self.values[-1])
        if self.values:
            return Problem("refused.setting_choice", name=self.name, choices=", ".join(map(str, self.values)).lower())
        return Problem("refused.setting_name", name=self.name)


_TURNS: dict[str, list[bool | str]] = {"play": [name for name, play in PLAYS.items() if play.has_turns]}
_OWN_LIST: dict[str, list[bool | str]] = {"own_words": [True]}


class Settings(Struct, frozen=True):
    """Decoding checks only the types, so that a client can follow a newer server's values. Add new ones at the end."""

    pack: Annotated[str, Option(())] = "english"
    mode: Annotated[str, Option(("classic", "setter", "evil"))] = "classic"
    rounds: Annotated[int, Option(range(1, MOST_ROUNDS + 1))] = 1
    lives: Annotated[int, Option(range(1, 13))] = 7
    length: Annotated[int, Option(range(WORD_CHARS + 1))] = 0
    difficulty: Annotated[str, Option(("any", "easy", "normal", "hard"), {"mode": ["classic", "evil"]})] = "any"
    hints: Annotated[bool, Option(when={"mode": ["classic", "setter"]})] = True
    picture: Annotated[str, Option(("gallows", "snowman"))] = "gallows"
    turn_seconds: Annotated[int, Option(range(601), _TURNS)] = 30
    vote_seconds: Annotated[int, Option(range(1, 601), {"lesson": [False]}, needs_company=True)] = 15
    keep_turn: Annotated[bool, Option(when=_TURNS)] = False
    max_players: Annotated[int, Option(range(1, 41), needs_company=True)] = 40
    chat: Annotated[bool, Option(needs_company=True)] = True
    listed: Annotated[bool, Option(needs_company=True)] = True
    locked: Annotated[bool, Option(needs_company=True)] = False
    play: Annotated[str, Option(tuple(PLAYS))] = "together"
    teams: Annotated[int, Option(range(2, 9), {"play": ["teams"]})] = 2
    word_seconds: Annotated[int, Option(range(601), {"play": ["race"]})] = 90
    solving: Annotated[str, Option(("anytime", "turn"), _TURNS)] = "anytime"
    hint_at: Annotated[str, Option(("late", "start"), {"hints": [True]})] = "late"
    order: Annotated[str, Option(("shuffled", "listed"), _OWN_LIST)] = "shuffled"
    language: Annotated[str, Option((), _OWN_LIST | {"mode": ["setter"]})] = "auto"
    lesson: Annotated[bool, Option(needs_company=True)] = False
    strict: Annotated[bool, Option()] = False
    speak: Annotated[bool, Option(when={"mode": ["classic"]})] = False
    hint_language: Annotated[str, Option((), {"own_words": [False]})] = "en"


_HINTS = get_type_hints(Settings, include_extras=True)
# In the order to show them.
OPTIONS: dict[str, Option] = {
    name: _HINTS[name].__metadata__[0]._replace(name=name) for name in dict.fromkeys(["play", "teams", *_HINTS])
}


def for_a_lesson(words: int = MOST_ROUNDS) -> dict[str, object]:
    """What choosing a lesson fills in, for a list of that many words. The owner also watches."""
    rounds = min(words, MOST_ROUNDS)
    return {"lesson": True, "play": "race", "picture": "snowman", "chat": False, "strict": True, "rounds": rounds}


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Raises a Problem for a bad value. Unknown names are ignored, like any unknown field."""
    known = {name: value for name, value in changes.items() if name in OPTIONS}
    for name, value in known.items():
        if not OPTIONS[name].allows(value):
            raise OPTIONS[name].problem
    return replace(settings, **known)
