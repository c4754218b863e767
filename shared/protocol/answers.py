"""What a server answers to a command."""

from typing import Any

from msgspec import Struct, field

from shared.protocol.base import Tagged
from shared.protocol.challenges import ChallengeAnswer
from shared.protocol.state import MergeOffer
from shared.protocol.word_files import Words
from shared.sentences import Params, Sentence


class Joined(Tagged, frozen=True, tag="joined"):
    room: str
    player: str


class Ok(Tagged, frozen=True, tag="ok"):
    pass


class Refused(Tagged, frozen=True, tag="refused"):
    code: str
    message: str
    key: str = ""
    # Of `name_taken`, also `suggestion`: a name that is free. With a plain {}, an empty one would not be sent.
    params: Params = field(default_factory=lambda: {})  # noqa: PIE807


class RoomRow(Struct, frozen=True):
    room: str
    phase: str
    players: int
    online: int = 0
    host: str = ""
    mode: str = "classic"
    pack: str = "english"
    has_password: bool = False
    locked: bool = False
    own_words: int = 0
    play: str = "together"
    lesson: bool = False
    kind: str = ""
    title: str = ""  # of a challenge, whose `host` is the sender, and which is `locked` once it has expired
    seat: str | None = None  # the name under which the asker's token has a seat or a run there


class Rooms(Tagged, frozen=True, tag="rooms"):
    rooms: list[RoomRow]


class LeaderRow(Struct, frozen=True):
    name: str
    score: int
    played: int
    wins: int
    streak: int
    best_streak: int


class Leaders(Tagged, frozen=True, tag="leaders"):
    rows: list[LeaderRow]
    you: LeaderRow | None = None
    rank: int | None = None  # of `you`, from 1, in the order of `rows` and past their end


class LostWord(Struct, frozen=True):
    word: str
    hint: str


class Stats(Tagged, frozen=True, tag="stats"):
    played: int
    wins: int
    streak: int
    best_streak: int
    score: int
    daily_streak: int
    misses: list[int]  # of the latest words won, how many took no miss, one miss, and so on
    losses: int  # among the same latest words
    lost: list[LostWord]  # newest first
    today: str | None = None  # how today's daily word ended, if it has: won or lost


class ReportWord(Struct, frozen=True):
    round: int
    word: str
    hint: str
    players: int
    found: int  # by how many of them
    misses: int
    first_time: int = 0  # how many found it with no miss and no wrong answer
    attempt: int = 1  # 2 if the word was played once before, and so on


class WrongAnswer(Struct, frozen=True):
    word: str
    answer: str


class ReportPlayer(Struct, frozen=True):
    name: str
    words: int
    found: int
    guesses: int
    misses: int
    points: int
    wrong_answers: list[WrongAnswer]
    took_part: bool  # false for someone who had a turn and never moved
    id: str = ""  # for `rename`, `merge` and `kick`
    first_time: int = 0  # the words that they found with no miss and no wrong answer
    began: str | None = None  # of a run in a challenge: ISO 8601, in UTC
    finished: bool | None = None  # likewise


class Report(Tagged, frozen=True, tag="report"):
    csv: str  # save it as UTF-8 with a byte order mark, or Excel loses the accents
    words: list[ReportWord]  # hardest first
    players: list[ReportPlayer]  # by name
    missed: list[str]  # the words that someone did not find, as `words` for `configure`
    xlsx: bytes | None = None  # the workbook, if it was asked for; base64 on the wire
    removed: int = 0  # how many players `readmit` would bring back
    merge_offers: list[MergeOffer] = []  # a room's state has them too


class Pronunciation(Tagged, frozen=True, tag="pronounce"):
    word: str
    language: str


class ReviewMove(Struct, frozen=True):
    player: str
    name: str
    letter: str
    hit: bool
    fitting: int  # words that fitted the board before it
    chance: float
    best: str
    best_chance: float
    left: int  # words that fitted after it


class Review(Tagged, frozen=True, tag="review"):
    word: str
    moves: list[ReviewMove]
    summary: list[Sentence]  # the first is the line that invites a look; none if nobody guessed


class SettingRow(Struct, frozen=True, omit_defaults=True):
    name: str
    title: str
    help: str
    default: bool | int | str
    choices: list[str] = []
    min: int | None = None
    max: int | None = None
    key: str = ""  # of the title. `setting.NAME.help` is the help, and `setting.NAME.VALUE` may name a value
    when: dict[str, list[bool | str]] = {}  # it applies if any of these settings, or `own_words`, has such a value
    needs_company: bool = False  # it means nothing to someone who plays alone


class PackRow(Struct, frozen=True):
    name: str
    title: str  # in its own language
    language: str
    kind: str  # topic or language


class LanguageRow(Struct, frozen=True):
    code: str
    title: str


class Info(Tagged, frozen=True, tag="info"):
    settings: list[SettingRow]
    packs: list[PackRow] = []
    languages: list[LanguageRow] = []
    lesson: dict[str, Any] = {}  # what choosing a lesson fills in; `rounds` is the most, for a long list
    commands: list[str] = []  # the types that this server knows; empty before version 1.2
    own_list: bool = False  # the server was started with a list, which a room plays unless it asks for another pack


class Invite(Tagged, frozen=True, tag="invite"):
    """`link` is null, and `qr` empty, if the server knows no address that works for other people."""

    link: str | None
    qr: list[str]  # rows of "0" and "1", dark as "1", without the quiet zone
    lan: bool = False  # the link works only on the server's own network, and so not from home


_Found = Rooms | Leaders | Stats | Report | Review | Words | Info | Invite | Pronunciation
Answer = Joined | Ok | Refused | _Found | ChallengeAnswer
