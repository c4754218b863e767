"""What follows from a change: the next turn, the end of a round, the vote's result, a new host, a pause."""

from operator import attrgetter

from server.game import letters, scoring
from server.game.permissions import can_guess
from server.game.puzzle import Puzzle
from server.game.room import Context, Room, Round, Seat
from shared.protocol import Outcome, Phase, Refusal

CHOOSING_MS = 60_000
REVEAL_MS = 4_000
STALL_MS = 30_000
BOT_THINKING_MS = (700, 1_300)
MOST_USED_WORDS = 10_000


def settle(room: Room, context: Context) -> None:
    """Runs after every change, which is why "the last voter leaves" needs no case of its own."""
    if not any(map(attrgetter("connection"), room.seats)):
        room.deserted_at, room.deadline = context.now, None
        return
    _settle_host(room)
    # In this order, since each may lead into a later one.
    if room.phase == "guessing":
        _settle_round(room)
    if room.phase == "voting" and all(seat.vote is not None for seat in _humans_playing(room)):
        close_vote(room, context)
    if room.phase == "choosing":
        _settle_setter(room)
    if room.phase == "guessing" and room.turn is None and not room.idle:
        _give_next_turn(room)
    if room.deadline is None and (wait_ms := _wait_ms(room, context)):
        room.deadline = context.now + wait_ms


def _wait_ms(room: Room, context: Context) -> int:
    """The length of the clock that should be running, or 0 for none."""
    match room.phase:
        case "guessing" if not room.idle:
            if not (mover := room.seat(room.turn)):
                return STALL_MS
            return context.rng.randint(*BOT_THINKING_MS) if mover.level else room.settings.turn_seconds * 1000
        case "choosing":
            return CHOOSING_MS
        case "reveal":
            return REVEAL_MS
        case "voting" if any(seat.vote is not None for seat in room.seats):
            return room.settings.vote_seconds * 1000
    return 0


def _next_after(number: int, seats: list[Seat]) -> Seat:
    return next((seat for seat in seats if seat.number > number), seats[0])


def _humans_playing(room: Room) -> list[Seat]:
    return [seat for seat in room.seats if seat.is_playing and not seat.level]


def _settle_host(room: Room) -> None:
    if not (host := room.seat(room.host)) or host.away:
        connected = [seat for seat in room.seats if seat.connection]
        # A watcher may be a projector with nobody at it.
        host = _next_after(room.host, [seat for seat in connected if seat.role == "player"] or connected)
        room.host = host.number
        room.tell("host_changed", host)


def _settle_round(room: Room) -> None:
    round_ = room.current
    if round_.puzzle.is_found:
        end_round(room, "won")
    elif round_.lives_left == 0 or _all_are_out(room):
        end_round(room, "lost")
    elif room.turn is not None and not ((mover := room.seat(room.turn)) and can_guess(room, mover)):
        end_turn(room)


def _all_are_out(room: Room) -> bool:
    round_ = room.current
    if not round_.out:
        return False
    guessers = {seat.key for seat in room.seated} - {round_.setter_key}
    return bool(guessers) and guessers.issubset(round_.out)


def _give_next_turn(room: Room) -> None:
    later = [seat for seat in room.seats if seat.number > room.last_guesser]
    for seat in later + room.seats:
        if can_guess(room, seat):
            give_turn(room, seat)
            return


def give_turn(room: Room, seat: Seat) -> None:
    room.turn = room.last_guesser = seat.number
    room.turn_number += 1
    room.deadline = None


def end_turn(room: Room) -> None:
    room.turn = room.deadline = None


def _settle_setter(room: Room) -> None:
    if refusal := _too_few(room):
        _to_lobby(room, refusal)
    elif not (setter := room.seat(room.turn)) or not setter.is_playing:
        setter = _next_after(room.last_setter, _humans_playing(room))
        room.turn = room.last_setter = setter.number
        room.deadline = None
        room.tell("choosing", setter)


def _too_few(room: Room) -> Refusal | None:
    playing = sum(seat.is_playing for seat in room.seats)
    if room.settings.mode == "setter" and (playing < 2 or not _humans_playing(room)):
        return Refusal("too_few_players", "Setter mode needs two players, and one must be a person.")
    return None if playing else Refusal("too_few_players", "Nobody has a seat. Take one, or add a bot.")


def _enter(room: Room, phase: Phase) -> None:
    room.phase, room.idle = phase, False
    end_turn(room)
    for seat in room.seats:
        seat.vote = None


def _to_lobby(room: Room, why: Refusal) -> None:
    _enter(room, "lobby")
    room.tell("stopped", reason=why.message)


def start_match(room: Room, context: Context) -> None:
    """Raises a Refusal, before any change, if no word can be played."""
    _next_word(room, context)
    room.match_round, room.podium = 1, ()
    for seat in room.seats:
        seat.match_score = 0


def continue_match(room: Room, context: Context) -> None:
    try:
        _next_word(room, context)
        room.match_round += 1
    except Refusal as refusal:
        _to_lobby(room, refusal)


def close_vote(room: Room, context: Context) -> None:
    against = [seat for seat in room.seats if seat.vote is False]
    again = sum(seat.vote is True for seat in room.seats) >= max(1, len(against))
    room.tell("vote_closed", again=again)
    _enter(room, "lobby")
    if again:
        for seat in against:
            seat.role = "watcher"
        try:
            start_match(room, context)
        except Refusal as refusal:
            _to_lobby(room, refusal)


def _next_word(room: Room, context: Context) -> None:
    settings = room.settings
    if refusal := _too_few(room):
        raise refusal
    if settings.mode == "setter":
        _enter(room, "choosing")
        return
    dictionary = context.words(settings.pack)
    if not dictionary or not (pool := dictionary.pool(settings.length, settings.difficulty)):
        raise Refusal("bad_settings", "No word on this server fits the settings any more. Change them.")
    try:
        word = dictionary.pick(context.rng, settings.length, settings.difficulty, avoid=room.used)
    except LookupError:
        # The list is used up and starts again, but not with the word that was just played.
        last, again = room.used[-1:] if len(pool) > 1 else (), set(pool)
        room.used = tuple(word for word in room.used if word not in again)
        word = dictionary.pick(context.rng, settings.length, settings.difficulty, avoid=last)
    room.alphabet = dictionary.alphabet
    deal(room, word, "" if settings.mode == "evil" else dictionary.hint(word))


def deal(room: Room, word: str, hint: str, setter: Seat | None = None) -> None:
    lives = room.settings.lives
    room.round = Round(
        number=room.round.number + 1 if room.round else 1,
        puzzle=Puzzle(word, room.alphabet),
        lives=lives,
        lives_left=lives,
        dealt_to=tuple(seat.key for seat in room.seated),
        setter_key=setter.key if setter else None,
        setter_id=setter.id if setter else None,
        hint=hint if room.settings.hints and not letters.mentions(hint, word) else "",
    )
    _enter(room, "guessing")
    room.tell("round_started", setter)


def end_round(room: Room, outcome: Outcome, counts: bool = True) -> None:
    round_ = room.current
    round_.outcome = outcome
    if counts:
        room.results += scoring.results(room)
    if not round_.setter_key:
        room.used = (*room.used[1 - MOST_USED_WORDS :], round_.puzzle.secret)
    room.tell("round_ended", outcome=outcome, word=round_.puzzle.secret)
    if room.match_round < room.settings.rounds:
        _enter(room, "reveal")
    else:
        _enter(room, "voting")
        room.podium = scoring.podium(room) if room.match_round > 1 else ()
