"""A room's settings. Validation, the command line's flags and the lobby's controls all follow from this one table."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from shared.limits import WORD_CHARS


class Option(NamedTuple):
    """One setting, described. `values` is empty for the pack, since only a server knows its packs."""

    title: str
    help: str
    values: range | tuple[Any, ...] = (True, False)

    @property
    def kind(self) -> type:
        return type(self.values[0]) if self.values else str

    def allows(self, value: object) -> bool:
        return type(value) is self.kind and (not self.values or value in self.values)

    @property
    def expects(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return " or ".join(str(value).lower() for value in self.values) or "a name"


class Settings(Struct, frozen=True):
    """Decoding checks only the types, so that a client can follow a newer server's values. The commonest come first."""

    pack: Annotated[str, Option("Words", "the word pack", ())] = "english"
    mode: Annotated[
        str, Option("Mode", "setter: a player picks the word; evil: it dodges you", ("classic", "setter", "evil"))
    ] = "classic"
    rounds: Annotated[int, Option("Rounds", "words played before each vote", range(1, 51))] = 1
    lives: Annotated[int, Option("Lives", "misses that end the round", range(1, 13))] = 7
    length: Annotated[int, Option("Word length", "letters in the word; 0 is any", range(WORD_CHARS + 1))] = 0
    difficulty: Annotated[str, Option("Difficulty", "how hard the words are", ("any", "easy", "normal", "hard"))] = (
        "any"
    )
    hints: Annotated[bool, Option("Hints", "show the hint when two lives are left")] = True
    picture: Annotated[str, Option("Picture", "a gallows, or a snowman who melts", ("gallows", "snowman"))] = "gallows"
    turn_seconds: Annotated[int, Option("Turn seconds", "time for a guess; 0 is no clock", range(601))] = 30
    vote_seconds: Annotated[int, Option("Vote seconds", "time to vote, from the first vote", range(1, 601))] = 15
    keep_turn: Annotated[bool, Option("Keep turn", "a hit lets the player guess again")] = False
    max_players: Annotated[int, Option("Seats", "later arrivals watch", range(1, 41))] = 40
    chat: Annotated[bool, Option("Chat", "players may write to each other")] = True
    listed: Annotated[bool, Option("Listed", "show the room in the room list")] = True
    locked: Annotated[bool, Option("Locked", "nobody new gets in")] = False


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Settings, include_extras=True).items()
}


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Raises ValueError for a bad value. Unknown names are ignored, like any unknown field."""
    known = {name: value for name, value in changes.items() if name in OPTIONS}
    for name, value in known.items():
        if not OPTIONS[name].allows(value):
            raise ValueError(f"The setting {name} must be {OPTIONS[name].expects}.")
    return replace(settings, **known)
