"""The one way out of a room. It copies named fields, so the secret cannot leak by omission."""

from server.game.permissions import allowed
from server.game.room import Room
from shared.protocol import Player, Round, State, Turn

HINT_AT_LIVES = 2


def view(room: Room, now: int) -> State:
    mover = None if room.paused else room.seat(room.turn)
    guessing = room.phase == "guessing"
    out = room.current.out if guessing else ()
    clock_shows = room.deadline is not None and not (mover and mover.level)
    return State(
        room=room.code,
        version=room.version,
        phase=room.phase,
        host=f"p{room.host}",
        ms_left=max(0, (room.deadline or 0) - now) if clock_shows else None,
        paused=room.paused,
        settings=room.settings,
        alphabet=room.current.puzzle.alphabet if guessing else room.alphabet,
        players=[
            Player(
                id=seat.id,
                name=seat.name,
                role=seat.role,
                connected=seat.dropped_at is None,
                score=seat.score,
                vote=seat.vote,
                bot=seat.level is not None,
                out=seat.key in out,
                can=allowed(room, seat),
                match_score=seat.match_score,
                level=seat.level,
            )
            for seat in room.seats
        ],
        turn=Turn(room.turn_number, mover.id) if mover and guessing else None,
        round=board(room) if room.round else None,
        events=room.events,
        chooser=mover.id if mover and not guessing else None,
        match_round=room.match_round,
        podium=list(room.podium),
        own_words=room.own_words,
        has_password=room.password is not None,
    )


def board(room: Room) -> Round:
    round_ = room.current
    puzzle = round_.puzzle
    misses = puzzle.misses
    return Round(
        number=round_.number,
        cells=puzzle.cells,
        hits=[letter for letter in puzzle.guessed if letter not in misses],
        misses=misses,
        guesses=puzzle.guess_count,
        lives_left=round_.lives_left,
        setter=round_.setter_id,
        hint=round_.hint if round_.hint and round_.lives_left <= HINT_AT_LIVES else None,
        outcome=round_.outcome,
        word=puzzle.secret if round_.outcome else None,
        lives=round_.lives,
    )
