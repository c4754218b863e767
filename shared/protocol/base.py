"""What commands, states and answers all build on."""

from hashlib import sha256
from typing import Annotated, Literal

from msgspec import Meta, Struct

from shared.sentences import Params, Problem, english

PROTOCOL = 1
# Close codes that tell a client not to come back.
CLOSE_REPLACED = 4000
CLOSE_KICKED = 4001
CLOSE_ROOM_CLOSED = 4002

# What every JSON library, JavaScript's included, holds exactly.
LARGEST = 2**53
Number = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Token = Annotated[str, Meta(min_length=16, max_length=128)]
Level = Literal["easy", "normal", "hard"]
# The first release's clients quit on any other value of these three, so a server adds none. Later clients read them
# as any text.
Phase = Literal["lobby", "choosing", "guessing", "reveal", "voting"]
Role = Literal["player", "watcher"]
Outcome = Literal["won", "lost"]


class Refusal(Exception):
    """A command was not carried out. It travels as `Refused`."""

    def __init__(self, code: str, message: str, key: str = "", params: Params | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.key, self.params = code, message, key, params or {}


def refusal(code: str, key: str, /, **params: str | int) -> Refusal:
    return Refusal(code, english(key, **params), key, params)


def refusal_for(code: str, problem: Problem) -> Refusal:
    return Refusal(code, problem.message, problem.key, problem.params)


class Tagged(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """A command or its answer: `id` pairs the two."""

    id: Number | None = None


def identity_of(token: str) -> str:
    """All that a server keeps of a token."""
    return sha256(token.encode()).hexdigest()[:32]
