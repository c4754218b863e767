"""The one way out of a room. It copies named fields, so the secret cannot leak by omission."""

from collections.abc import Collection

from msgspec.structs import replace

from server.game import scoring
from server.game.permissions import allowed, can_guess, why_not_playing
from server.game.room import Board, Room, Round
from shared import protocol
from shared.protocol import Daily, Event, Offer, Player, State, Turn
from shared.sentences import Sentence, english, sentence

HINT_AT_LIVES = 2
LONG_QUEUE = 8


def view(room: Room, now: int) -> State:
    """For everyone if the room shares one board, and otherwise for those who have none."""
    round_ = room.round
    board = round_.boards[0] if round_ and round_.play.is_shared else None
    shows_boards = round_ and not board and room.phase not in ("lobby", "choosing")
    return State(
        room=room.code,
        version=room.version,
        phase=room.phase,
        host=f"p{room.host}",
        ms_left=_ms_left(room, board, now),
        paused=room.paused,
        settings=room.settings,
        alphabet=round_.blank.alphabet if round_ and room.phase == "guessing" else room.alphabet,
        players=_players(room),
        turn=_turn(room, board),
        round=round_view(round_, board) if round_ else None,
        events=_events(room, None),
        chooser=f"p{room.chooser}" if room.chooser and not room.paused else None,
        match_round=room.match_round,
        podium=list(room.podium),
        own_words=room.own_words,
        has_password=room.password is not None,
        owner=f"p{room.owner}",
        language=(round_.blank.language if round_ and room.phase == "guessing" else "") or room.language,
        boards=boards(room) if shows_boards else [],
        match_rounds=max(room.settings.rounds, room.match_round if room.phase != "lobby" else 0),
        held=room.held_at is not None,
        notes=_notes(room),
        offers=_offers(room) if room.phase == "lobby" else [],
        daily=_daily(room) if room.daily else None,
    )


def from_board(state: State, room: Room, board: Board, now: int) -> State:
    """The view for one of several boards, from the view for none."""
    return replace(
        state,
        ms_left=_ms_left(room, board, now),
        turn=_turn(room, board),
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


def round_view(round_: Round, board: Board | None) -> protocol.Round:
    rules = round_.rules
    puzzle, lives_left = (board.puzzle, board.lives_left) if board else (round_.blank, rules.lives)
    misses, is_over = puzzle.misses, round_.outcome is not None
    shows_hint = rules.hints and (is_over or lives_left <= HINT_AT_LIVES or rules.hint_at == "start")
    return protocol.Round(
        number=round_.number,
        cells=puzzle.cells,
        hits=[letter for letter in puzzle.guessed if letter not in misses],
        misses=misses,
        guesses=puzzle.guess_count,
        lives_left=lives_left,
        setter=round_.setter_id,
        hint=(round_.hint or None) if shows_hint else None,
        outcome=(board or round_).outcome if is_over else None,
        word=puzzle.secret if is_over else None,
        lives=rules.lives,
        play=rules.play,
        letters=puzzle.letter_count,
        direction=puzzle.direction,
        answer=list(puzzle.answer) if is_over else None,
    )


def boards(room: Room) -> list[protocol.Board]:
    round_ = room.current
    players: dict[int, list[str]] = {board.id: [] for board in round_.boards}
    for seat in room.seats:
        if board := round_.board_of(seat):
            players[board.id].append(seat.id)
    return [
        protocol.Board(b.id, players[b.id], scoring.cells_found(room, b), b.lives_left, b.outcome, b.place)
        for b in round_.boards
        if players[b.id] or round_.play.has_teams
    ]


def _players(room: Room) -> list[Player]:
    round_, players = room.round, []
    stakes = round_.stakes if round_ else {}
    # While a word is on show, its teams are those that it was dealt to.
    is_dealt = round_ and room.phase == "guessing" and not round_.play.is_shared
    for seat in room.seats:
        stake, why, team = stakes.get(seat.key), why_not_playing(room, seat), seat.team
        if is_dealt and stake and seat.role == "player":
            team = stake.board if room.current.play.has_teams else None
        gained = stake.points if stake else round_.setter_points if round_ and seat.key == round_.setter_key else 0
        players.append(
            Player(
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
            )
        )
    return players


def _turn(room: Room, board: Board | None) -> Turn | None:
    if not board or not board.turn or room.paused:
        return None
    round_, mover = room.current, board.turn
    later: list[str] = []
    earlier: list[str] = []
    for seat in room.seats if round_.play.has_turns else ():
        if seat.number != mover and can_guess(round_, seat) and round_.stakes[seat.key].board == board.id:
            (later if seat.number > mover else earlier).append(f"p{seat.number}")
    # A whole class would be a tenth of every compressed state.
    return Turn(board.turn_number, f"p{mover}", (later + earlier)[:LONG_QUEUE])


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
            events.append(event)
    return events


def _notes(room: Room) -> list[Sentence]:
    if room.phase == "guessing":
        return [sentence("note.next_word")] if room.has_new_rules else []
    if room.waits_for_owner:
        return [sentence("note.waiting_for_owner")]
    if room.phase == "lobby" and room.playable_words < room.own_words and room.settings.mode != "setter":
        return [sentence("note.part_of_list", count=room.playable_words, total=room.own_words)]
    return []


def _offers(room: Room) -> list[Offer]:
    settings, people, offers = room.settings, len(room.humans_playing), []
    if settings.play == "together" and settings.mode != "evil" and len(room.seated) > LONG_QUEUE:
        offers.append(Offer("offer.race", {"play": "race"}))
    if settings.mode == "setter" and 1 < people != settings.rounds:
        offers.append(Offer("offer.everyone_sets", {"rounds": people}))
    return offers


def _daily(room: Room) -> Daily:
    round_, day, share = room.current, room.daily or "", None
    marks = [move.hit for move in round_.boards[0].moves]
    outcome = "won" if room.has_won_today else round_.outcome
    streak = {"won": room.daily_streak + 1, "lost": 0, None: room.daily_streak}[outcome]
    if round_.outcome:
        # They differ in shape too, for those who cannot tell the colours apart.
        row = "".join("🟩" if hit else "❌" for hit in marks)
        share = sentence(
            f"share.{round_.outcome}", date=day, pack=round_.rules.pack.capitalize(), marks=row, count=streak
        )
    return Daily(day, marks, streak, share)
