"""A room's settings and password."""

from hashlib import pbkdf2_hmac

from server.game.room import Context, Room
from shared.limits import PASSWORD_CHARS
from shared.protocol import Configure, Refusal
from shared.settings import changed
from shared.text import clean, plural

# About a millisecond: it runs between other rooms' moves, and wrong guesses are rate-limited.
_HASH_ROUNDS = 5_000


def configure(room: Room, command: Configure, context: Context) -> None:
    try:
        settings = changed(room.settings, command.settings)
    except ValueError as error:
        raise Refusal("bad_settings", str(error)) from None
    if not (dictionary := context.words(settings.pack)):
        raise Refusal("bad_settings", f"There is no pack called {clean(settings.pack[:24])}.")
    if settings.mode != "setter" and not dictionary.pool(settings.length, settings.difficulty):
        raise Refusal("bad_settings", f"No word in this list has {plural(settings.length, 'letter')}.")
    if settings.max_players < len(room.seated):
        raise Refusal("bad_settings", f"max_players cannot be below the {len(room.seated)} who are seated.")
    if settings.mode == "setter" and settings.max_players < 2:
        raise Refusal("bad_settings", "Setter mode needs two seats.")
    if command.password is not None:
        if len(command.password) > PASSWORD_CHARS:
            raise Refusal("bad_settings", f"A password has at most {PASSWORD_CHARS} characters.")
        room.password = hash_password(command.password, room) if command.password else None
    room.settings, room.alphabet = settings, dictionary.alphabet
    room.own_words = 0 if dictionary.title else len(dictionary)


def hash_password(password: str, room: Room) -> str:
    return pbkdf2_hmac("sha256", password.encode(), room.uid.encode(), _HASH_ROUNDS).hex()
