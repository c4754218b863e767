"""Who is in which team."""

from collections import Counter

from server.game.rules.permissions import require, require_host
from server.game.rules.room import Room, Seat
from shared.protocol import Team, refusal


def smallest(room: Room, teams: int) -> int:
    sizes = Counter(seat.team for seat in room.seats if seat.is_playing)
    return min(range(1, teams + 1), key=sizes.__getitem__)


def place(room: Room, seat: Seat) -> None:
    if room.settings.play == "teams" and seat.role == "player":
        seat.team = smallest(room, room.settings.teams)


def draw_again(room: Room) -> None:
    for seat in room.seats:
        seat.team = None
    for seat in room.seats:
        place(room, seat)


def change(room: Room, seat: Seat, command: Team) -> None:
    require(room, seat, "team")
    if command.player not in (None, seat.id):
        require_host(room, seat)
    target = next((each for each in room.seated if each.id == (command.player or seat.id)), None)
    if not target:
        raise refusal("no_such_player", "refused.no_such_player")
    if not 1 <= command.team <= room.settings.teams:
        raise refusal("bad_settings", "refused.no_such_team", most=room.settings.teams)
    target.team = command.team
    room.tell("team_changed", target, team=command.team)
