"""Points, ranks and the podium."""

from bisect import bisect_left

from msgspec.structs import replace

from server.game.rules.room import Board, Room, Seat
from shared.protocol import Place

SOLVED_CELL_POINTS = 15
SETTER_POINTS_PER_MISS = 15
# Where there are several boards, only the end of one scores, so that points tell nothing about letters.
FOUND_POINTS = 100
LIFE_POINTS = 10
PLACE_POINTS = {1: 50, 2: 30, 3: 20}
SHOWN_CELL_POINTS = 5
MOST_SHOWN_POINTS = 50
MEDALS = 3
_OUTCOME_ORDER = {"won": 0, None: 1, "lost": 2}


def award(room: Room, identity: str, points: int) -> None:
    round_ = room.current
    if seat := room.seat_of(identity) or room.former_seat_of(identity):
        seat = room.editable(seat)
        seat.score += points
        seat.match_score += points
    if identity == round_.setter_identity:
        round_.setter_points += points
    else:
        round_.restake(identity, points=round_.stakes[identity].points + points)


def award_board(room: Room, board: Board) -> int:
    """Gives each of its players the points of a board that has just ended."""
    if board.place:
        points = FOUND_POINTS + LIFE_POINTS * board.lives_left + PLACE_POINTS.get(board.place, 0)
    else:
        points = min(MOST_SHOWN_POINTS, SHOWN_CELL_POINTS * board.found)
    for identity, stake in list(room.current.stakes.items()):
        if stake.board == board.id and not stake.is_absent:
            award(room, identity, points)
    if room.current.play.has_teams:
        room.team_scores = room.team_scores | {board.id: room.team_scores.get(board.id, 0) + points}
    return points


def award_setter(room: Room) -> None:
    """For the misses on an average board, once all have ended."""
    round_ = room.current
    played = [board for board in round_.boards if board.moves]
    if round_.setter_identity and played:
        misses = sum(round_.rules.lives - board.lives_left for board in played)
        award(room, round_.setter_identity, SETTER_POINTS_PER_MISS * misses // len(played))


def podium(room: Room) -> tuple[Place, ...]:
    """The members of a team share its score."""
    round_ = room.current
    if round_.play.has_teams:
        members = [(seat, round_.team_of(seat)) for seat in room.seated]
        # A team whose players all watch or have left keeps its place, under their names.
        deserted = room.team_scores.keys() - {team for _, team in members}
        members += [(seat, seat.last_team) for seat in room.everyone() if seat.last_team in deserted]
        rows = [Place(0, s.id, s.name, room.team_scores.get(team, 0), team=team) for s, team in members if team]
    else:
        rows = [Place(0, s.id, s.name, s.match_score) for s in room.seats if s.role == "player" or s.match_score]
    return ranked(rows)


def ranked(rows: list[Place]) -> tuple[Place, ...]:
    """Best first. Equal scores share a place, and a team takes just one."""
    scores = sorted({row.team or row.player: row.score for row in rows}.values(), reverse=True)
    return tuple(
        replace(row, place=(place := scores.index(row.score) + 1), medal=place <= MEDALS and row.score > 0)
        for row in sorted(rows, key=lambda row: (-row.score, row.team or 0))
    )


def shown_podium(room: Room) -> list[Place]:
    """Those who were removed are left out, until they are readmitted."""
    hidden = {seat.id for seat in room.former if seat.identity in room.kicked} if room.podium else ()
    return list(ranked([row for row in room.podium if row.player not in hidden]) if hidden else room.podium)


def ranks(boards: list[Board]) -> list[int]:
    """Those that found the word by place, then the open ones, then the lost ones. Equal boards share a rank."""
    standings = [(_OUTCOME_ORDER[each.outcome], each.place or 0, -each.found, -each.lives_left) for each in boards]
    best_first = sorted(standings)
    return [bisect_left(best_first, standing) + 1 for standing in standings]


def winners(room: Room) -> list[Seat]:
    """Of the whole sitting. One player alone beats nobody, and one who only sets words for bots never guesses."""
    if room.settings.mode == "setter" and len(room.humans_playing) < 2:
        return []
    rivals = [seat for seat in room.seats if seat.role == "player" or seat.score]
    best = max(seat.score for seat in room.seats)
    return [seat for seat in rivals if seat.score == best] if best and len(rivals) > 1 else []
