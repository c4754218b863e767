"""Points, the podium, and what goes on the leaderboard."""

from server.game.history import Result
from server.game.room import Room, Seat, Stake
from shared.protocol import Place

_CELL_POINTS = {
    letter: points for group, points in (("eaitronsl", 10), ("byfvwk", 20), ("xzqj", 30)) for letter in group
}
_OTHER_CELL_POINTS = 15
SOLVED_CELL_POINTS = 15
SETTER_POINTS_PER_MISS = 15


def hit_points(letter: str, count: int) -> int:
    return _CELL_POINTS.get(letter, _OTHER_CELL_POINTS) * count


def award(room: Room, seat: Seat, points: int) -> None:
    """Even no points give the player a stake in the round, so that leaving saves no streak."""
    seat.score += points
    seat.match_score += points
    if not seat.level:
        stakes = room.current.stakes
        earlier = stakes[seat.key].points if seat.key in stakes else 0
        room.current.stakes = stakes | {seat.key: Stake(seat.name, earlier + points)}


def results(room: Room) -> list[Result]:
    round_ = room.current
    # Nobody farms points from words that they know, and names in private rooms stay private.
    if round_.setter_key or room.sent_words or room.password or not room.settings.listed:
        return []
    at_the_table = {seat.key: Stake(seat.name, 0) for seat in room.seats if seat.is_playing and not seat.level}
    return [
        Result(key, stake.name, stake.points, won=round_.outcome == "won" and key not in round_.out)
        for key, stake in (at_the_table | round_.stakes).items()
    ]


def podium(room: Room) -> tuple[Place, ...]:
    """Best first. Equal scores share a place."""
    seats = [seat for seat in room.seats if seat.role == "player" or seat.match_score]
    seats.sort(key=lambda seat: -seat.match_score)
    scores = [seat.match_score for seat in seats]
    return tuple(Place(scores.index(seat.match_score) + 1, seat.id, seat.name, seat.match_score) for seat in seats)
