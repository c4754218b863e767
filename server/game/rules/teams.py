"""Who is in which team, and who may still play its word."""

from collections import Counter
from random import Random

from server.game.rules.permissions import require, require_host
from server.game.rules.room import Room, Seat
from shared.protocol import Team, refusal


def smallest(room: Room, teams: int) -> int:
    sizes = Counter(seat.team for seat in room.seats if seat.is_playing)
    return min(range(1, teams + 1), key=sizes.__getitem__)


def place(room: Room, seat: Seat) -> None:
    if room.play.has_teams and seat.role == "player":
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


def shuffle(room: Room, host: Seat, rng: Random) -> None:
    require(room, host, "shuffle")
    seats = rng.sample(room.seated, len(room.seated))
    # Those who are away come last, so that the teams are even with them and without them.
    for turn, seat in enumerate(sorted(seats, key=lambda seat: seat.away)):
        seat.team = turn % room.settings.teams + 1
    room.tell("shuffled", host)


def fill_empty(room: Room) -> None:
    """A match does not start against nobody: the teams are evened out, with as few moves as that takes."""
    numbers = range(1, room.settings.teams + 1)
    members = {team: [seat for seat in room.seats if seat.is_playing and seat.team == team] for team in numbers}
    if all(members.values()):
        return
    while True:
        by_size = sorted(numbers, key=lambda team: len(members[team]))
        small, large = by_size[0], by_size[-1]
        if len(members[large]) - len(members[small]) < 2:
            return
        seat = members[large].pop()
        members[small].append(seat)
        seat.team = small
        room.tell("team_changed", seat, team=small)


def sit_out(room: Room, seat: Seat) -> None:
    """Each hand-over starts a new clock, so mates who could stand up and sit down would hold a word open for ever."""
    if room.phase == "guessing" and room.current.play.has_teams:
        room.current.restake(seat.identity, sits_out=True)


def note_lapse(room: Room, seat: Seat) -> None:
    """Leaving or dropping out in one's turn hands it over too. That may be an accident, so once is forgiven."""
    if room.phase == "guessing" and (board := room.current.board_of(seat)) and board.turn == seat.number:
        if room.current.stakes[seat.identity].has_lapsed:
            sit_out(room, seat)
        room.current.restake(seat.identity, has_lapsed=True)


def note_who_played(room: Room) -> None:
    for seat in room.everyone():
        if (stake := room.current.stakes.get(seat.identity)) and stake.board != seat.last_team:
            room.editable(seat).last_team = stake.board
