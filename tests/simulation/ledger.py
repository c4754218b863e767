"""Holds every commit against the promises, and keeps what was stored for the checks on what is shown."""

from collections import Counter, defaultdict

from shared import protocol
from tests.simulation.words import WORDS

# The figures of docs/rules.md, not the server's constants, so that a wrong constant is caught.
BOT_THINKS_MS = 700
SEAT_HELD_MS = UNPLAYED_KEPT_MS = 600_000
GIVES_WAY_MS = 60_000
PLAYED_KEPT_MS = 86_400_000
RECORDS_KEPT = 100
CAUSES = {
    "guessed": protocol.Guess,
    "solved": protocol.Solve,
    "solve_failed": protocol.Solve,
    "solve_missed": protocol.Solve,
    "voted": protocol.Vote,
    "configured": protocol.Configure,
    "round_started": protocol.SetWord,
    "left": protocol.Leave,
    "stopped": protocol.Stop,
    "readmitted": protocol.Readmit,
    "shuffled": protocol.Shuffle,
}
_NOT_IN_A_PAUSE = {"guessed", "solved", "solve_failed", "solve_missed", "timed_out", "time_up", "voted", "abandoned"}


def _is_merge(room):
    return any(event.type == "merged" for event in room.events)


class Ledger:
    def __init__(self, world):
        self.rooms = {}  # by code, as last stored
        self.versions = {}  # by code and version
        self.stored_at = {}  # likewise
        self.records = defaultdict(list)  # what the history must hold, by code
        self.results = defaultdict(list)  # what the leaderboard must add up, by key
        self.stalled_until = 0
        self._world, self._broken = world, world.broken
        self._lists = {}
        self._clock_began_at = {}  # by code and board; board 0 is the word
        self._counted = set()
        self._stood_up = defaultdict(set)  # by code and word

    def committed(self, before, after, stored, words, now):
        code, settings = after.code, after.settings
        kind = (settings.mode, settings.play, "lesson" if settings.lesson else "game")
        self._world.note("stored", code, after.version, *kind, after.phase, after.events)
        if stored != after:
            self._broken("lost", f"{code} does not come back from the store as it went in")
        if before != self.rooms.get(code):
            self._broken("lost", f"version {after.version} of {code} overwrites a change that it never saw")
        self.rooms[code] = self.versions[code, after.version] = stored
        self.stored_at[code, after.version] = self._world.loop.ms
        if words is not None or not before:
            self._lists[code] = words or WORDS
        if after.is_empty:
            del self.rooms[code]
        if before:
            self._check_seats(before, after, now)
            self._check_causes(before, after, now)
            self._count_results(before, after)
            if after.round and not after.is_empty:
                self._check_word(before, after, now)
                self._check_boards(after)
                self._check_those_who_stood_up(before, after)

    def same_person(self, code, identity):
        aliases = max(
            (room for (of, _), room in self.versions.items() if of == code), key=lambda room: room.version
        ).aliases
        person = aliases.get(identity, identity)
        return {person, *(alias for alias, into in aliases.items() if into == person)}

    def _check_seats(self, before, after, now):
        if after.is_empty and before.deserted_at is not None:
            if before.settings.lesson:
                kept_until = before.seat(before.owner).dropped_at + PLAYED_KEPT_MS
            else:
                kept_until = before.deserted_at + (PLAYED_KEPT_MS if before.round else UNPLAYED_KEPT_MS)
            if now < kept_until:
                self._broken("lost", f"{after.code} was deleted before its time")
            return
        gone = {event.player for event in after.events if event.type in ("left", "kicked")}
        if before.settings.lesson and f"p{before.owner}" in gone:
            if not after.is_empty:
                self._broken("stuck", f"the lesson in {after.code} outlives its owner")
            return
        if _is_merge(after):
            [kept] = [
                after.seat_of(alias) or after.former_seat_of(after.aliases[alias])
                for alias in after.aliases.keys() - before.aliases.keys()
            ]
            both = [
                seat for seat in before.everyone() if after.aliases.get(seat.identity, seat.identity) == kept.identity
            ]
            if (
                kept.score > sum(seat.score for seat in both) + sum(event.points or 0 for event in after.events)
                and not after.record
            ):
                self._broken("once", f"{kept.name} has more points than both seats had")
            gone |= {seat.id for seat in both}
        scores = {seat.number: seat.score for seat in after.seats}
        for seat in before.seats:
            if scores.get(seat.number, -1) < seat.score and seat.id not in gone:
                self._broken("lost", f"{seat.name} lost a seat or points")
        if (
            not after.is_empty
            and after.deserted_at is None
            and not after.settings.lesson
            and after.seat(after.host).away
        ):
            self._broken("stuck", f"the host of {after.code} has gone, and nobody stands in")
        owner = after.seat(before.owner)
        if owner and (after.owner != owner.number or (owner.connection and after.host != owner.number)):
            self._broken("lost", f"{owner.name} no longer runs {after.code}")

    def _check_word(self, before, after, now):
        code, old, new = after.code, before.round, after.round
        is_new = not old or old.number != new.number
        if is_new and not new.setter_identity and new.secret not in self._lists[code]:
            self._broken("lost", f"{code} deals from a list that it no longer has")
        if not is_new and (new.rules != old.rules or (new.secret != old.secret and old.rules.mode != "evil")):
            self._broken("lost", f"the word or its rules changed in {code}")
        if not is_new and not _is_merge(after):
            # Someone who has gone without a move has seen only a blank board, unless turns went round it.
            held = {
                who: stake
                for who, stake in old.stakes.items()
                if stake.has_moved or old.play.has_turns or after.seat_of(who)
            }
            if any(who not in new.stakes or new.stakes[who].board != stake.board for who, stake in held.items()):
                self._broken("leaked", f"someone got a second board in {code}")
        earlier = [] if is_new else old.boards
        for place, board in enumerate(new.boards):
            was = earlier[place] if place < len(earlier) else None
            if was and not (
                board.puzzle.guessed.startswith(was.puzzle.guessed) and was.outcome in (None, board.outcome)
            ):
                self._broken("lost", f"a guess or an outcome vanished in {code}")
            if not was or (
                (was.turn_number, was.moves) != (board.turn_number, board.moves) and board.deadline != was.deadline
            ):
                self._clock_began_at[code, board.id] = now
        if is_new:
            self._clock_began_at[code, 0] = now

        records = self.records[code]
        records += [after.record] if after.record else []
        if len(records) != new.number - (new.outcome is None) or (after.record and after.record.number != len(records)):
            self._broken("once", f"{code} has {len(records)} records at word {new.number}")

    def _check_boards(self, room):
        if room.phase != "guessing" or room.deserted_at is not None:
            return
        round_ = room.round
        stakes = (round_.stakes.get(seat.identity) for seat in room.seats if seat.role == "player" and not seat.away)
        guessers = [stake for stake in stakes if stake and not (stake.is_out or stake.sits_out)]
        in_play = any(not round_.boards[stake.board - 1].outcome for stake in guessers)
        if not in_play and any(board.outcome for board in round_.boards):
            self._broken("stuck", f"only finished or absent boards hold up the word in {room.code}")

    def _check_those_who_stood_up(self, before, room):
        """Each hand-over starts a new clock, so team mates who could sit down again would hold a word open for ever."""
        if room.phase != "guessing" or not room.round.play.has_teams:
            return
        stood_up = self._stood_up[room.code, room.round.number]
        if _is_merge(room):
            stood_up.clear()
        elif before.phase == "guessing" and before.round.number == room.round.number:
            dealt_in = [seat for seat in room.seats if seat.identity in before.round.stakes]
            stood_up |= {
                s.identity for s in dealt_in if (was := before.seat(s.number)) and s.role != was.role == "player"
            }
        # By the seats, since in a deserted room a turn may name one that has left, until someone is back.
        turns = {board.turn for board in room.round.boards}
        if any(seat.number in turns and seat.identity in stood_up for seat in room.seats):
            self._broken("stuck", f"someone who stood up has the turn again in {room.code}")

    def _check_causes(self, before, after, now):
        """A human's move needs a command that was not played yet. Any other needs a clock that ran out, or a skip."""
        by_the_clock = defaultdict(list)
        for event in after.events:
            cause = CAUSES.get(event.type)
            if before.held_at is not None and after.held_at is not None and event.type in _NOT_IN_A_PAUSE:
                self._broken("once", f"{event.type} happened in a pause")
            if event.type == "time_up" and not self._ran_out(before, 0, before.round.rules.word_seconds * 1000, now):
                self._broken("once", f"the word's clock in {after.code} ran out too soon")
            if not event.player or not (cause or event.type == "timed_out"):
                continue
            seat = before.seat(int(event.player[1:]))
            if cause is protocol.Solve:
                self._check_answer(before, seat, event)
            stake = before.round.stakes.get(seat.identity) if before.phase == "guessing" else None
            if seat.level or not cause:
                if stake:
                    by_the_clock[stake.board].append(seat)
            elif event.type == "left" and seat.dropped_at is not None:
                gives_way = any(each.type == "joined" for each in after.events)
                if seat.number == before.owner or now < seat.dropped_at + (GIVES_WAY_MS if gives_way else SEAT_HELD_MS):
                    self._broken("lost", f"{seat.name}'s seat was not held")
            else:
                sent = self._world.links[seat.connection].oldest_unanswered
                if sent and type(sent.command) is protocol.ReplayMissed:  # it stops the match and configures the next
                    continue
                if not sent or type(sent.command) is not cause or sent.played_in:
                    self._broken("once", f"nobody asked for {event}")
                    continue
                if cause is protocol.Guess and (
                    not stake
                    or sent.command.turn != before.round.boards[stake.board - 1].turn_number
                    or stake.board in by_the_clock
                ):
                    self._broken("once", f"a guess for turn {sent.command.turn} was played in a later turn")
                sent.played_in = after.version
        for board, seats in by_the_clock.items():
            wait_ms = BOT_THINKS_MS if seats[0].level else before.round.rules.turn_seconds * 1000
            if len(seats) > self._ran_out(before, board, wait_ms, now) + self._is_being_skipped(before):
                self._broken("once", f"the clock moved for {seats[-1].name} too soon, or twice")

    def _check_answer(self, before, seat, event):
        """Some answers have an accent that the word lacks, which only `strict` holds against them."""
        sent = not seat.level and self._world.links[seat.connection].oldest_unanswered
        if sent and event.type == "solved" and before.round.rules.strict and not sent.command.word.isascii():
            self._broken("lost", f"{sent.command.word} passed for the word")

    def _ran_out(self, room, board, wait_ms, now):
        began_at = self._clock_began_at[room.code, board]
        if now >= self.stalled_until:  # else the step was taken before the stall
            began_at = max(began_at, self.stalled_until)
        return wait_ms > 0 and not room.paused and now >= began_at + wait_ms

    def _is_being_skipped(self, room):
        sent = (self._world.links[seat.connection].oldest_unanswered for seat in room.seats if seat.connection)
        return any(each and type(each.command) is protocol.Skip for each in sent)

    def _count_results(self, before, room):
        for result in room.results:
            number = room.record.number if room.record else before.round.number
            if (entry := (room.uid, number, result.identity)) in self._counted or not (room.record or room.is_empty):
                self._broken("once", f"a word counted twice, or before its end, for {result.name}")
            self._counted.add(entry)
            self.results[result.identity].append(result)

    def check_totals(self, key, row):
        totals = Counter()
        for result in self.results[key]:
            totals.update(score=result.points, played=1, wins=result.won)
        if not row or any(getattr(row, column) != total for column, total in totals.items()):
            self._broken("once", f"the leaderboard has {row}, not {dict(totals)}")
