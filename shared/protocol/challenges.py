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
    expired: bool = False  # by the server's clock; it takes no more moves, and its report stays for a while
    lesson: bool = False  # it is homework
    first_word: str = ""  # to know it by, if it has no title


class Challenges(Tagged, frozen=True, tag="challenges"):
    challenges: list[ChallengeRow]  # newest first


class PlayedWord(Struct, frozen=True):
    """How the player's first try at a word went."""

    word: str
    hint: str
    found: bool
    misses: int  # lives lost, to wrong letters and wrong answers


class Friend(Struct, frozen=True):
    """How far someone else has got with the same words."""

    name: str
    words: int  # played to the end
    found: int
    misses: int
    finished: bool


class Challenge(Struct, frozen=True):
    """Where the player is in their run, as part of the state."""

    title: str
    sender: str
    number: int  # of the word on show, from 1
    total: int
    done: bool  # the last word has ended
    practice: bool = False  # they are playing the missed words again, which `number`, `total` and `done` are then about
    mine: bool = False  # the sender is trying it, and is not in the report
    words: list[PlayedWord] = []  # while `done`: every word, in the list's order
    friends: list[Friend] = []  # while `done`, and never in homework: the others, best first


ChallengeCommand = CreateChallenge | GetChallenges | Withdraw
ChallengeAnswer = ChallengeCreated | Challenges
