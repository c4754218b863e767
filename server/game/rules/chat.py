"""What may be said, and who hears it."""

from server.game.rules.moves import MOST_READ
from server.game.rules.room import Room, Seat
from server.game.spelling import letters
from shared.limits import CHAT_CHARS
from shared.protocol import refusal
from shared.text import clean


def checked(room: Room, seat: Seat, text: str) -> str:
    if not room.settings.chat:
        raise refusal("chat_off", "refused.chat_off")
    text = clean(text[:MOST_READ])
    if not 0 < len(text) <= CHAT_CHARS:
        raise refusal("bad_message", "refused.chat_length", most=CHAT_CHARS)
    is_setter = room.phase == "guessing" and seat.identity == room.current.setter_identity
    if is_setter and letters.mentions(text, room.current.secret):
        raise refusal("bad_word", "refused.chat_tells")
    return text


def audience(room: Room, speaker: Seat) -> list[Seat]:
    """During a word, what one board knows stays with it."""
    if room.phase != "guessing" or room.current.play.is_shared:
        return room.seats
    round_ = room.current

    def is_done(seat: Seat) -> bool:
        stake = round_.stakes.get(seat.identity)
        return stake is not None and round_.boards[stake.board - 1].outcome is not None

    def team_of(seat: Seat) -> int | None:
        """Someone who waits for the next word has none yet, since they could still get a board in another team."""
        has_a_part = seat.identity in round_.stakes or seat.identity == round_.setter_identity
        return round_.team_of(seat) if has_a_part else None

    if not round_.play.has_teams:
        return list(filter(is_done, room.seats)) if is_done(speaker) else room.seats
    if team := team_of(speaker):
        return [s for s in room.seats if s is speaker or (s.role == "player" and team_of(s) == team)]
    return [seat for seat in room.seats if seat.role == "watcher" or not team_of(seat)]
