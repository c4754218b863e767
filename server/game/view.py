"""The one way out of a room. It copies named fields, so the secret cannot leak by omission."""

from collections.abc import Collection

from msgspec.structs import replace

from server.game.records.runs import DailyRun
from server.game.rules import people, scoring
from server.game.rules.permissions import allowed, is_in_line, why_not_playing
from server.game.rules.room import Board, Room, Seat
from server.game.rules.sight import round_view
from server.game.runs import daily
from shared import protocol
from shared.protocol import Event, Offer, Player, State, Turn
from shared.sentences import Sentence, english, sentence

LONG_QUEUE = 8


def view(room: Room, now: int) -> State:
    """For everyone if the room shares one board, and otherwise for those who have none."""
    round_ = room.round
    board = round_.boards[0] if round_ and round_.play.is_shared else None
    shows_boards = round_ and not board and room.phase not in ("lobby", "choosing")
    return State(
        room=room.shown_code,
        version=room.version,
        phase=room.phase,
        host=f"p{room.host}",
        ms_left=_ms_left(room, board, now),
        paused=room.paused,
        settings=room.settings,
        alphabet=round_.blank.alphabet if round_ and room.phase == "guessing" else room.alphabet,
        players=[_player(room, seat) for seat in room.seats],
        turn=None if room.paused else _turn(board),
        round=round_view(round_, board) if round_ else None,
        events=_events(room, None),
        chooser=f"p{room.chooser}" if room.chooser and not room.paused else None,
        match_round=room.match_round,
        podium=scoring.shown_podium(room),
        own_words=room.own_words,
        has_password=room.password is not None,
        owner=f"p{room.owner}",
        language=(round_.blank.language if round_ and room.phase == "guessing" else "") or room.language,
        boards=boards(room) if shows_boards else [],
        match_rounds=room.settings.rounds if room.phase == "lobby" else max(room.match_rounds, room.match_round),
        held=room.held_at is not None,
        notes=_notes(room),
        offers=_offers(room) if room.phase == "lobby" else [],
        daily=daily.view(room.run) if isinstance(room.run, DailyRun) else None,
        challenge=room.challenge,
        kind=room.kind_name,
        merge_offers=people.merge_offers(room),
    )


def from_board(state: State, room: Room, board: Board, now: int) -> State:
    """The view for one of several boards, from the view for none."""
    return replace(
        state,
        ms_left=_ms_left(room, board, now),
        turn=None if room.paused else _turn(board),
        round=round_view(room.current, board),
        events=_events(room, board),
        board=board.id if state.boards else None,
    )


def moved_boards(before: Room | None, room: Room) -> Collection[int] | None:
    """The boards that a step touched, or None if it concerns the whole room."""
    told = {event.board or 0 for event in room.events}
    if not told or 0 in told or not before or before.version != room.version - 1:
        return None
    pairs = zip(before.current.boards, room.current.boards, strict=True)
    return told | {new.id for old, new in pairs if old != new}


def boards(room: Room) -> list[protocol.Board]:
    round_ = room.current
    seats: list[list[Seat]] = [[] for _ in round_.boards]
    for seat in room.seats:
        if board := round_.board_of(seat):
            seats[board.id - 1].append(seat)
    shown = [board for board in round_.boards if seats[board.id - 1] or round_.play.has_teams]
    rows = []
    for board, rank in zip(shown, scoring.ranks(shown), strict=True):
        own = seats[board.id - 1]
        score = room.team_scores.get(board.id, 0) if round_.play.has_teams else own[0].match_score
        progress = (board.found, board.lives_left, board.outcome, board.place)
        rows.append(protocol.Board(board.id, [seat.id for seat in own], *progress, rank, score))
    return rows


def _player(room: Room, seat: Seat) -> Player:
    round_, team, gained = room.round, seat.team, 0
    if round_ and (stake := round_.stakes.get(seat.identity)):
        gained = stake.points
        # While a word is in play, its teams are those that it was dealt to.
        if room.phase == "guessing" and not round_.play.is_shared and seat.role == "player":
            team = stake.board if round_.play.has_teams else None
    elif round_ and seat.identity == round_.setter_identity:
        gained = round_.setter_points
    why = why_not_playing(room, seat)
    return Player(
        f"p{seat.number}",
        seat.name,
        seat.role,
        seat.dropped_at is None,
        seat.score,
        seat.vote,
        seat.level is not None,
        why == "why.out",
        allowed(room, seat),
        seat.match_score,
        seat.level,
        team,
        gained,
        why,
        is_in_line(seat, why),
    )


def _turn(board: Board | None) -> Turn | None:
    return Turn(board.turn_number, f"p{board.turn}") if board and board.turn else None


def _ms_left(room: Room, board: Board | None, now: int) -> int | None:
    deadline = room.deadline
    if board and board.deadline is not None and (mover := room.seat(board.turn)) and not mover.level:
        deadline = board.deadline
    return None if deadline is None or room.paused else max(0, deadline - now)


def _events(room: Room, board: Board | None) -> list[Event]:
    events = []
    for event in room.events:
        if event.key:
            event = replace(event, reason=english(event.key, name=event.name))
        elif board and event.type == "round_ended" and room.current.outcome:
            event = replace(event, outcome=board.outcome)
        if event.board is None or (board and event.board == board.id):
            events.append(replace(event, sentence=event.sentence_key))
    return events


def _notes(room: Room) -> list[Sentence]:
    if room.phase == "guessing":
        return [sentence("note.next_word")] if room.has_new_rules else []
    if room.challenge and room.challenge.done:
        # For released clients, which do not know the closing list.
        found, missed = ([w.word for w in room.challenge.words if w.found == how] for how in (True, False))
        return [sentence("note.run_done", found=", ".join(found) or "0", missed=", ".join(missed) or "0")]
    if room.waits_for_owner:
        return [sentence("note.waiting_for_owner")]
    return [*_sitting_notes(room), *_list_notes(room)] if room.phase == "lobby" else []


def _sitting_notes(room: Room) -> list[Sentence]:
    match scoring.winners(room) if room.is_sitting_over else []:
        case []:
            return []
        case [winner]:
            return [sentence("note.sitting_won", name=winner.name, count=winner.score)]
        case winners:
            names = ", ".join(seat.name for seat in winners)
            return [sentence("note.sitting_shared", names=names, points=winners[0].score)]


def _list_notes(room: Room) -> list[Sentence]:
    if not room.own_words or room.settings.mode == "setter":
        return []
    notes = []
    if room.playable_words < room.own_words:
        notes.append(sentence("note.part_of_list", count=room.playable_words, total=room.own_words))
    if room.kind.is_marked and room.settings.rounds < room.playable_words:
        notes.append(sentence("note.longer_list", rounds=room.settings.rounds, total=room.playable_words))
    return notes


def _offers(room: Room) -> list[Offer]:
    settings, humans, offers = room.settings, len(room.humans_playing), []
    if room.play.is_shared and settings.mode != "evil" and len(room.seated) > LONG_QUEUE:
        offers.append(Offer("offer.race", {"play": "race"}))
    if settings.mode == "setter" and 1 < humans != settings.rounds:
        offers.append(Offer("offer.everyone_sets", {"rounds": humans}))
    return offers
