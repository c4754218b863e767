"""What follows from a change: the end of a word, the next one, the vote's result, a new host, the phase's clock."""

from msgspec.structs import replace

from server.game.rules import boards, dealing, people, results, scoring, teams
from server.game.rules.room import Context, Room, Seat
from shared.protocol import Refusal, refusal

STALL_MS = 30_000


def settle(room: Room, context: Context) -> None:
    """Runs after every change, which is why "the last voter leaves" needs no case of its own."""
    if not any(seat.connection for seat in room.seats):
        if room.is_empty and room.phase == "guessing":
            results.count_unfinished(room)
        room.deserted_at = context.now
        stop_clocks(room)
        return
    _settle_host(room)
    if room.phase == "guessing":
        _settle_word(room, context)
    if room.phase != "guessing":
        _settle_between_words(room, context)
    if not (wait_ms := _wait_ms(room)):
        room.deadline = None
    elif room.deadline is None and not room.paused:
        room.deadline = context.now + wait_ms


def stop_clocks(room: Room) -> None:
    """`settle` starts each anew."""
    room.deadline = None
    for board in room.round.boards if room.round else ():
        board.deadline = None


def _wait_ms(room: Room) -> int:
    """The length of the phase's clock, or 0 if none should run. Each board has its own for the turn."""
    match room.phase:
        case "guessing":
            round_ = room.current
            if not round_.play.has_turns and round_.rules.word_seconds:
                return round_.rules.word_seconds * 1000
            return 0 if any(board.turn for board in round_.boards) else STALL_MS
        case "choosing":
            return room.kind.choosing_ms
        case "reveal" if not room.waits_for_owner:
            return room.kind.reveal_ms
        case "voting" if any(seat.vote is not None for seat in room.seats):
            return room.settings.vote_seconds * 1000
    return 0


def _settle_host(room: Room) -> None:
    owner = room.seat(room.owner)
    if owner and (owner.connection or room.kind.needs_owner):
        host = owner
    elif (stand_in := room.seat(room.host)) and not stand_in.away:
        host = stand_in
    else:
        connected = [seat for seat in room.seats if seat.connection]
        # A watcher may be a projector with nobody at it.
        host = boards.next_after(room.host, [seat for seat in connected if seat.role == "player"] or connected)
    if host.number != room.host:
        room.host = host.number
        room.tell("host_changed", host)
    if not owner:
        room.owner, room.report_after = room.host, room.last_marked


def _settle_word(room: Room, context: Context) -> None:
    if boards.settle(room, context):
        end_word(room)


def _settle_between_words(room: Room, context: Context) -> None:
    """In this order, since each may lead into a later one."""
    if room.phase == "voting":
        _settle_vote(room, context)
    if room.phase == "choosing":
        _settle_setter(room, context)
    if room.phase == "guessing":
        _settle_word(room, context)


def _settle_vote(room: Room, context: Context) -> None:
    if room.kind.after_match != "voting":  # it has just become a lesson
        room.enter("lobby")
    elif all(seat.vote is not None for seat in room.humans_playing):
        close_vote(room, context)


def _settle_setter(room: Room, context: Context) -> None:
    if room.settings.mode != "setter" or _too_few(room):
        _next_word_or_lobby(room, context)
    elif not (setter := room.seat(room.chooser)) or not setter.is_playing:
        setter = _next_setter(room)
        room.chooser = room.last_setter = setter.number
        room.deadline = None
        room.tell("choosing", setter)


def _next_setter(room: Room) -> Seat:
    """Nobody sets twice before everyone has had a go, unless the only one left has just been passed over."""
    if not (due := [seat for seat in room.humans_playing if seat.number not in room.have_set]):
        due, room.have_set, room.passed_over = room.humans_playing, (), ()
    others = [seat for seat in due if seat.number != room.last_setter]
    return boards.next_after(room.last_setter, others or room.humans_playing)


def pass_over_setter(room: Room) -> None:
    """They are asked once more, but not for ever, since they may have gone."""
    if room.last_setter in room.passed_over:
        room.have_set += (room.last_setter,)
    else:
        room.passed_over += (room.last_setter,)
    room.chooser = None


def _too_few(room: Room) -> Refusal | None:
    playing = sum(seat.is_playing for seat in room.seats)
    if room.settings.mode == "setter" and (playing < 2 or not room.humans_playing):
        return refusal("too_few_players", "refused.setter_needs_two")
    return None if playing else refusal("too_few_players", "refused.nobody_seated")


def start_match(room: Room, context: Context) -> None:
    """Raises a Refusal if no word can be played."""
    _prepare_match(room)
    _next_word(room, context)
    _begin_scores(room)


def _prepare_match(room: Room) -> None:
    room.first_word = room.round.number + 1 if room.round else 1
    teams.fill_empty(room)


def _begin_scores(room: Room) -> None:
    room.match_round, room.extra_rounds, room.podium, room.team_scores = 1, 0, (), {}
    room.former = tuple(replace(seat, match_score=0, last_team=None) for seat in room.former)
    for seat in room.seats:
        seat.match_score, seat.last_team = 0, None


def _next_word(room: Room, context: Context) -> None:
    if too_few := _too_few(room):
        raise too_few
    if room.settings.mode == "setter":
        room.enter("choosing")
    else:
        dealing.deal_from_list(room, context)


def _next_word_or_lobby(room: Room, context: Context) -> bool:
    try:
        _next_word(room, context)
    except Refusal as why:
        room.enter("lobby")
        room.tell("stopped", key=why.key)
        return False
    return True


def end_word(room: Room, is_finished: bool = True) -> None:
    round_ = room.current
    for board in round_.boards:
        if not board.outcome:
            boards.end(room, board, "lost", quietly=True)
    if not round_.play.is_shared:
        scoring.award_setter(room)
    if round_.play.has_teams:
        teams.note_who_played(room)
    round_.outcome = "won" if any(board.outcome == "won" for board in round_.boards) else "lost"
    (results.count_finished if is_finished else results.count_unfinished)(room)
    people.show_held_names(room)
    results.keep_record(room, is_finished)
    dealing.mark_used(room)
    room.tell("round_ended", outcome=round_.outcome, word=round_.secret)
    if room.match_round < room.match_rounds or room.kind.after_match != "voting":
        room.enter("reveal")
    else:
        _end_match(room)


def end_reveal(room: Room, context: Context) -> None:
    if room.match_round >= room.match_rounds:
        _end_match(room)
    elif _next_word_or_lobby(room, context):
        room.match_round += 1


def _end_match(room: Room) -> None:
    room.enter(room.kind.after_match)
    show_podium(room)


def show_podium(room: Room) -> None:
    """One word on one board needs none."""
    if room.match_round > 1 or room.kind.is_marked or not room.current.play.is_shared:
        room.podium = scoring.podium(room)


def close_vote(room: Room, context: Context) -> None:
    against = [seat for seat in room.seats if seat.vote is False]
    again = sum(seat.vote is True for seat in room.seats) >= max(1, len(against))
    room.tell("vote_closed", again=again)
    if not again:
        room.enter("lobby")
        room.is_sitting_over = True
        return
    for seat in against:
        seat.stand_up("why.outvoted")
    _prepare_match(room)
    if _next_word_or_lobby(room, context):
        _begin_scores(room)
