"""A room's settings, list and password."""

import re
from hashlib import pbkdf2_hmac
from hmac import compare_digest

from msgspec.structs import replace

from server.game.rules import teams
from server.game.rules.permissions import require
from server.game.rules.room import Context, Room, Seat
from server.game.spelling.dictionary import Dictionary
from shared import languages
from shared.limits import PASSWORD_CHARS
from shared.plays import PLAYS
from shared.protocol import Configure, refusal, refusal_for
from shared.sentences import Problem
from shared.settings import MOST_ROUNDS, OPTIONS, Settings, changed
from shared.text import clean

# About a millisecond: it runs between other rooms' moves, and wrong guesses are rate-limited.
_HASH_ROUNDS = 5_000
# One that the server has no words for is no mistake, since a hint then falls back to the word's own language.
_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,8}([-_][A-Za-z0-9_.-]{1,26})?")
_AT_ONCE = {"locked", "chat", "listed", "max_players", "lesson", "rounds", "vote_seconds", "picture"}


def check_rights(room: Room, seat: Seat, command: Configure) -> None:
    require(room, seat, "configure")
    if command.words is not None or command.settings.get("lesson", room.settings.lesson) != room.settings.lesson:
        require(room, seat, "words")


def wanted(settings: Settings, command: Configure) -> Settings:
    try:
        settings = changed(settings, command.settings)
    except Problem as problem:
        raise refusal_for("bad_settings", problem) from None
    if settings.language != "auto" and (len(settings.language) > 35 or not languages.get(settings.language)):
        raise refusal("bad_settings", "refused.no_language", name=clean(settings.language[:24]))
    if not _LANGUAGE_CODE.fullmatch(settings.hint_language):
        raise refusal("bad_settings", "refused.no_language", name=clean(settings.hint_language[:24]))
    return settings


def configure(room: Room, seat: Seat, command: Configure, context: Context) -> None:
    """With `words`, the context has the new list already."""
    check_rights(room, seat, command)
    before = room.settings
    apply(room, command, context)
    if command.words and room.phase in ("guessing", "reveal") and _plays_whole_list(room):
        room.extra_rounds = room.match_round
    changes = {name: value for name in OPTIONS if (value := getattr(room.settings, name)) != getattr(before, name)}
    if command.words is not None:
        changes["words"] = bool(command.words)
    if room.phase == "guessing" and not _AT_ONCE.issuperset(changes):
        room.has_new_rules = True
    if command.password is not None:
        changes["password"] = room.password is not None
    if "play" in changes or "teams" in changes:
        teams.draw_again(room)
    room.tell("configured", seat, changes=changes)


def apply(room: Room, command: Configure, context: Context) -> None:
    settings = wanted(room.settings, command)
    if not (dictionary := context.words(settings)):
        raise refusal("bad_settings", "refused.no_pack", name=clean(settings.pack[:24]))
    _check_combination(room, settings, dictionary)
    if command.password is not None:
        if len(command.password) > PASSWORD_CHARS:
            raise refusal("bad_settings", "refused.long_password", most=PASSWORD_CHARS)
        room.password = _hash(command.password.strip() or command.password, room) if command.password else None
    if command.words is not None:
        room.list_id, room.used = context.rng.randbytes(4).hex() if command.words else "", ()
    if room.kind_name in ("party", "lesson"):
        room.kind_name = "lesson" if settings.lesson else "party"
    # A lesson that is as long as its list follows what the length and difficulty leave of it.
    sizes = [len(dictionary), room.playable_words] if command.words is None else [len(dictionary)]
    whole_lists = [min(size, MOST_ROUNDS) for size in sizes]
    room.settings, room.alphabet, room.language = settings, dictionary.alphabet, dictionary.language
    if settings.mode == "setter" and (language := languages.get(settings.language)):
        room.alphabet, room.language = language.letters, language.code
    room.own_words = 0 if dictionary.is_pack else len(dictionary)
    room.playable_words = len(dictionary.pool(settings.length, settings.difficulty))
    if room.kind.is_marked and room.own_words and settings.rounds in whole_lists:
        room.settings = replace(settings, rounds=min(room.playable_words, MOST_ROUNDS) or settings.rounds)


def _plays_whole_list(room: Room) -> bool:
    return room.kind.is_marked and room.settings.rounds == min(room.playable_words, MOST_ROUNDS)


def _check_combination(room: Room, settings: Settings, dictionary: Dictionary) -> None:
    if settings.mode != "setter" and not dictionary.pool(settings.length, settings.difficulty):
        raise refusal("bad_settings", "refused.no_such_length", count=settings.length)
    if settings.max_players < len(room.seated):
        raise refusal("bad_settings", "refused.too_few_seats", count=len(room.seated))
    if settings.mode == "setter" and settings.max_players < 2:
        raise refusal("bad_settings", "refused.setter_seats")
    if settings.mode == "evil" and not PLAYS[settings.play].is_shared:
        raise refusal("bad_settings", "refused.evil_boards")
    if settings.speak and settings.mode != "classic":
        raise refusal("bad_settings", "refused.speak_mode")
    if settings.mode == "evil" and dictionary.has_trays:
        raise refusal("bad_settings", "refused.evil_trays")


def is_password(typed: str, room: Room) -> bool:
    """Spaces round it do not count, but a room stored in format 1 may have hashed them."""
    return any(compare_digest(room.password or "", _hash(each, room)) for each in {typed, typed.strip()})


def _hash(password: str, room: Room) -> str:
    return pbkdf2_hmac("sha256", password.encode(), room.uid.encode(), _HASH_ROUNDS).hex()
