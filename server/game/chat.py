"""What may be said, and who hears it."""

from server.game import letters
from server.game.moves import MOST_READ
from server.game.room import Room, Seat
from shared.limits import CHAT_CHARS
from shared.protocol import refusal
from shared.text import clean


def checked(room: Room, seat: Seat, text: str) -> str:
    if not room.settings.chat:
        raise refusal("chat_off", "refused.chat_off")
    text = clean(text[:MOST_READ])
    if not 0 < len(text) <= CHAT_CHARS:
        raise refusal("bad_message", "refused.chat_length", most=CHAT_CHARS)
    is_setter = room.phase == "guessing" and seat.key == room.current.setter_key
    if is_setter and letters.mentions(text, room.current.secret):
        raise refusal("bad_word", "refused.chat_tells")
    return text


def audience(room: Room, speaker: Seat) -> list[Seat]:
    """During a word, what one board knows stays with it."""
    if room.phase != "guessing" or room.current.play.is_shared:
        return room.seats
    round_ = room.current

    def board_id(seat: Seat) -> int | None:
        """Also of someone who has stood up since."""
        return stake.board if (stake := round_.stakes.get(seat.key)) else None

    def is_done(seat: Seat) -> bool:
        return (number := board_id(seat)) is not None and round_.boards[number - 1].outcome is not None

    if not round_.play.has_teams:
        return list(filter(is_done, room.seats)) if is_done(speaker) else room.seats
    if team := board_id(speaker) or speaker.team:
        return [seat for seat in room.seats if seat is speaker or (seat.role == "player" and board_id(seat) == team)]
    return [seat for seat in room.seats if seat is speaker or seat.role == "watcher"]
