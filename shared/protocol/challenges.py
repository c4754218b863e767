"""Words that are left on a server for people to play when they like."""

from typing import Any

from msgspec import Struct

from shared.limits import CHALLENGE_DAYS
from shared.protocol.base import Number, Tagged, Token


class CreateChallenge(Tagged, frozen=True, tag="challenge"):
    name: str
    token: Token
    words: list[str]
    title: str = ""
    days: Number = CHALLENGE_DAYS
    settings: dict[str, Any] | None = None


class GetChallenges(Tagged, frozen=True, tag="challenges"):
    token: Token


class Withdraw(Tagged, frozen=True, tag="withdraw"):
    challenge: str
    token: Token


class ChallengeCreated(Tagged, frozen=True, tag="challenge"):
    code: str
    expires: str  # ISO 8601, in UTC


class ChallengeRow(Struct, frozen=True):
    code: str
    title: str
    words: int
    players: int
    finished: int
    expires: str


class Challenges(Tagged, frozen=True, tag="challenges"):
    challenges: list[ChallengeRow]


class Challenge(Struct, frozen=True):
    """Where the player is in their run, as part of the state."""

    title: str
    sender: str
    number: int  # of the word on show, from 1
    total: int
    done: bool


ChallengeCommand = CreateChallenge | GetChallenges | Withdraw
ChallengeAnswer = ChallengeCreated | Challenges
