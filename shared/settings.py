"""A room's settings. Validation, the command line's flags and the lobby's controls all follow from this one table."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

from shared.limits import WORD_CHARS


class Settings(Struct, frozen=True):
    pack: Annotated[str, Meta(title="Words", description="the word pack")] = "english"
    mode: Annotated[
        Literal["classic", "setter", "evil"],
        Meta(title="Mode", description="setter: a player picks the word; evil: the word dodges your guesses"),
    ] = "classic"
    rounds: Annotated[int, Meta(ge=1, le=50, title="Rounds", description="words played before each vote")] = 1
    lives: Annotated[int, Meta(ge=1, le=12, title="Lives", description="misses that end the round")] = 7
    length: Annotated[
        int, Meta(ge=0, le=WORD_CHARS, title="Word length", description="letters in the word; 0 is any")
    ] = 0
    difficulty: Annotated[
        Literal["any", "easy", "normal", "hard"], Meta(title="Difficulty", description="how hard the words are")
    ] = "any"
    hints: Annotated[bool, Meta(title="Hints", description="show the hint when two lives are left")] = True
    picture: Annotated[
        Literal["gallows", "snowman"], Meta(title="Picture", description="a gallows, or a snowman who melts")
    ] = "gallows"
    turn_seconds: Annotated[
        int, Meta(ge=0, le=600, title="Turn seconds", description="time for a guess; 0 is no clock")
    ] = 30
    vote_seconds: Annotated[
        int, Meta(ge=1, le=600, title="Vote seconds", description="time to vote, counted from the first vote")
    ] = 15
    keep_turn: Annotated[bool, Meta(title="Keep turn", description="a hit lets the player guess again")] = False
    max_players: Annotated[int, Meta(ge=1, le=40, title="Seats", description="later arrivals watch")] = 40
    chat: Annotated[bool, Meta(title="Chat", description="players may write to each other")] = True
    listed: Annotated[bool, Meta(title="Listed", description="show the room in the room list")] = True
    locked: Annotated[bool, Meta(title="Locked", description="nobody new gets in")] = False


class Option(NamedTuple):
    """One setting, described. `values` is empty for the pack, since only a server knows its packs."""

    title: str
    help: str
    kind: type
    values: range | tuple[Any, ...]

    def allows(self, value: object) -> bool:
        return type(value) is self.kind and (not self.values or value in self.values)

    @property
    def expects(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return " or ".join(str(value).lower() for value in self.values) or "a name"


def _option(annotation: object) -> Option:
    kind, meta = get_args(annotation)
    if get_origin(kind) is Literal:
        return Option(meta.title, meta.description, str, get_args(kind))
    values = range(meta.ge, meta.le + 1) if kind is int else (True, False) if kind is bool else ()
    return Option(meta.title, meta.description, kind, values)


OPTIONS = {name: _option(hint) for name, hint in get_type_hints(Settings, include_extras=True).items()}


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Raises ValueError for a bad value. Unknown names are ignored, like any unknown field."""
    known = {name: value for name, value in changes.items() if name in OPTIONS}
    for name, value in known.items():
        if not OPTIONS[name].allows(value):
            raise ValueError(f"The setting {name} must be {OPTIONS[name].expects}.")
    return replace(settings, **known)
