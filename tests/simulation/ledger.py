"""Holds every commit, frame and log line against the promises."""

import re
from collections import Counter, defaultdict

from shared import protocol

# Every word in play has "zz" in it and nothing else does, so a word is found wherever it turns up.
MARK = b"zz"
_WORD = re.compile(r"[a-z]*zz[a-z]*")
# The figures of docs/rules.md, not the server's constants, so that a wrong constant is caught.
BOT_THINKS_MS = 700
SEAT_HELD_MS = UNPLAYED_KEPT_MS = 600_000
PLAYED_KEPT_MS = 86_400_000
CAUSES = {
    "guessed": protocol.Guess,
    "solved": protocol.Solve,
    "solve_failed": protocol.Solve,
    "voted": protocol.Vote,
    "configured": protocol.Configure,
    "round_started": protocol.SetWord,
    "left": protocol.Leave,
}


class Ledger:
    def __init__(self, world):
        self.rooms = {}  # by code, as last stored
        self.totals = defaultdict(Counter)  # what the leaderboard must hold, by key
        self._world, self._broken = world, world.broken
        self._history = {}
        self._turn_given_at = {}
        self._counted = set()

    # What is stored.

    def committed(self, before, after, stored, now):
        code = after.code
        self._world.note("stored", code, after.version, after.settings.mode, after.phase, after.events)
        if stored != after:
            self._broken("lost", f"{code} does not come back from the store as it went in")
        if before != self.rooms.get(code):
            self._broken("lost", f"version {after.version} of {code} overwrites a change that it never saw")
        self.rooms[code] = self._history[code, after.version] = stored
        if after.is_empty:
            del self.rooms[code]
        if before:
            self._check_nothing_vanished(before, after, now)
            self._check_causes(before, after, now)
            self._count_results(after)
            if after.turn_number != before.turn_number or before.deserted_at is not None:
                self._turn_given_at[code] = now

    def _check_nothing_vanished(self, before, after, now):
        if after.is_empty and before.deserted_at is not None:
            if now < before.deserted_at + (PLAYED_KEPT_MS if before.round else UNPLAYED_KEPT_MS):
                self._broken("lost", f"{after.code} was deleted before its time")
            return
        scores = {seat.number: seat.score for seat in after.seats}
        for seat in before.seats:
            if scores.get(seat.number, -1) < seat.score and not any(
                event.player == seat.id and event.type in ("left", "kicked") for event in after.events
            ):
                self._broken("lost", f"{seat.name} lost a seat or points")
        old, new = before.round, after.round
        if old and old.number == new.number:
            is_same_word = new.puzzle.secret == old.puzzle.secret or before.settings.mode == "evil"
            if not (is_same_word and new.puzzle.guessed.startswith(old.puzzle.guessed)):
                self._broken("lost", f"the word or a guess vanished in {after.code}")

    def _check_causes(self, before, after, now):
        """A human's move needs a command that was not played yet. Any other needs a clock that ran out, or a skip."""
        by_the_clock = []
        for event in after.events:
            cause = CAUSES.get(event.type)
            if not event.player or not (cause or event.type == "timed_out"):
                continue
            seat = before.seat(int(event.player[1:]))
            if seat.level or not cause:
                by_the_clock.append(seat)
            elif event.type == "left" and seat.dropped_at is not None:
                if now < seat.dropped_at + SEAT_HELD_MS:
                    self._broken("lost", f"{seat.name}'s seat was not held")
            else:
                sent = self._world.links[seat.connection].oldest_unanswered
                if not sent or type(sent.command) is not cause or sent.played_in:
                    self._broken("once", f"nobody asked for {event}")
                    continue
                if cause is protocol.Guess and (sent.command.turn != before.turn_number or by_the_clock):
                    self._broken("once", f"a guess for turn {sent.command.turn} was played in a later turn")
                sent.played_in = after.version
        if by_the_clock and before.phase == "guessing":
            wait_ms = BOT_THINKS_MS if by_the_clock[0].level else before.settings.turn_seconds * 1000
            ran_out = wait_ms > 0 and not before.paused and now >= self._turn_given_at[after.code] + wait_ms
            if len(by_the_clock) > ran_out + self._is_being_skipped(before):
                self._broken("once", f"the clock moved for {by_the_clock[-1].name} too soon, or twice")

    def _is_being_skipped(self, room):
        sent = (self._world.links[seat.connection].oldest_unanswered for seat in room.seats if seat.connection)
        return any(each and type(each.command) is protocol.Skip for each in sent)

    def _count_results(self, room):
        for result in room.results:
            # One step may deal a word and end it, or end one and deal the next.
            ended = room.round.number - (room.round.outcome is None)
            if (entry := (room.uid, ended, result.key)) in self._counted:
                self._broken("once", f"a round counted twice for {result.name}")
            self._counted.add(entry)
            self.totals[result.key].update(score=result.points, played=1, wins=result.won)

    # What is shown.

    def shown(self, frame):
        """Checks a frame that a server sends, and decodes it."""
        message = protocol.decode_message(frame)
        if type(message) is protocol.State:
            self._check_state(message, frame)
        elif type(message) is protocol.Chatted:
            self._check_chat(message)
        elif MARK in frame:
            self._broken("leaked", f"a word is in {message}")
        return message

    def written(self, text):
        """Checks a log line, or the metrics."""
        if MARK.decode() in text:
            self._broken("leaked", f"a word is in the log or the metrics: {text}")
        if text.startswith("bug"):
            self._broken("bug", text)

    def _check_state(self, state, frame):
        if not (room := self._history.get((state.room, state.version))):
            self._broken("lost", f"version {state.version} of {state.room} was shown but is not stored")
            return
        seats = [(seat.name, seat.score, seat.vote) for seat in room.seats]
        if state.phase != room.phase or seats != [(each.name, each.score, each.vote) for each in state.players]:
            self._broken("lost", f"version {state.version} of {state.room} was shown otherwise than it is stored")
        if not room.round:
            return
        puzzle, is_over = room.round.puzzle, room.round.outcome is not None
        if state.round.cells != [char if puzzle.solved or char in puzzle.guessed else None for char in puzzle.secret]:
            self._broken("leaked", f"the board {state.round.cells} does not follow from the guesses")
        if MARK in frame:
            public = [puzzle.secret] if is_over else []
            for event in room.events:
                has_ended = event.type == "round_ended" and (is_over or room.events[-1] is not event)
                if event.word and (has_ended or (event.type == "solve_failed" and event.word != puzzle.secret)):
                    public.append(event.word)
            if sorted(_WORD.findall(frame.decode())) != sorted(public):
                self._broken("leaked", f"a word is in version {state.version} of {state.room}")

    def _check_chat(self, chat):
        for room in self.rooms.values():
            if room.phase == "guessing" and room.round.setter_key and room.round.puzzle.secret in chat.text:
                self._broken("leaked", f"{chat.name} put the word in chat")
