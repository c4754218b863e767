"""Holds every frame and log line against what is stored, and against what its reader may know."""

import msgspec

from shared import protocol
from tests.simulation.ledger import RECORDS_KEPT
from tests.simulation.words import MARK, words_in


class _StrictBoard(msgspec.Struct, forbid_unknown_fields=True):
    """All that may be said of another board. No field has room for a letter."""

    id: int
    players: list[str]
    found: int
    lives_left: int
    outcome: str | None
    place: int | None
    rank: int
    score: int


class _Boards(msgspec.Struct):
    boards: list[_StrictBoard]


_strict_boards = msgspec.json.Decoder(_Boards).decode


def board_of(room, key):
    """The board that this identity may see. Worked out here, so that a fault in the server's own is caught."""
    round_ = room.round
    if round_.rules.play == "together":
        return round_.boards[0]
    seat, stake = room.seat_of(key), round_.stakes.get(room.aliases.get(key, key))
    return round_.boards[stake.board - 1] if stake and seat and seat.role == "player" else None


class Censor:
    def __init__(self, world):
        self._ledger, self._broken = world.ledger, world.broken
        self._frame = self._message = None

    def written(self, text):
        """Checks a log line, or the metrics."""
        if MARK.decode() in text:
            self._broken("leaked", f"a word is in the log or the metrics: {text}")
        if text.startswith("bug"):
            self._broken("bug", text)

    def shown(self, link, frame):
        """Checks a frame that a server sends, and decodes it."""
        is_new = frame is not self._frame
        if is_new:
            self._frame, self._message = frame, protocol.decode_message(frame)
        match message := self._message:
            case protocol.State() | protocol.Progress():
                if not (room := self._ledger.versions.get((link.room, message.version))):
                    self._broken("lost", f"version {message.version} of {link.room} was shown but is not stored")
                elif type(message) is protocol.State:
                    self._check_state(link, room, message, frame, is_new)
                else:
                    self._check_progress(link, room, message, frame)
            case protocol.Chatted():
                self._check_chat(link, message)
            case protocol.Review():
                self._check_review(link, message)
            case protocol.Report():
                self._check_report(link, message, frame)
            case protocol.Pronunciation():
                self._check_pronunciation(link, message)
            case protocol.Stats():
                self._check_words(frame, [result.word for result in self._ledger.results.get(link.player.identity, ())])
            case protocol.Refused(code="already_guessed", params={"letter": letter}) if link.state:
                if letter not in link.state.round.hits + link.state.round.misses:
                    self._broken("leaked", f"{link.player.name} is told of a guess on another board")
            case _:
                self._check_words(frame, ())
        return message

    def _check_words(self, frame, public):
        if secrets := [word for word in words_in(frame) if word not in public]:
            self._broken("leaked", f"{secrets} in {frame[:200]}")

    def _check_state(self, link, room, state, frame, is_new):
        where = f"version {state.version} of {state.room}"
        if is_new:
            seats = [(seat.name, seat.score, seat.vote) for seat in room.seats]
            if state.phase != room.phase or seats != [(each.name, each.score, each.vote) for each in state.players]:
                self._broken("lost", f"{where} was shown otherwise than it is stored")
            if state.boards:
                self._check_boards(room, state.boards, frame)
        if not room.round or not (is_new or room.round.rules.play != "together"):
            return
        round_, seen, board = room.round, state.round, board_of(room, link.player.identity)
        guessed, is_solved = (board.puzzle.guessed, board.puzzle.solved) if board else ("", False)
        cells = [char if is_solved or char in guessed else None for char in round_.secret]
        if seen.cells != cells or {*seen.hits, *seen.misses} != set(guessed) or (seen.answer and not round_.outcome):
            self._broken("leaked", f"what {link.player.name} sees in {where} does not follow from their board")
        public = [round_.secret] if round_.outcome else []
        # The events before the end of a word belong to it, though the same step may have dealt the next.
        of_word = room if not room.record or round_.outcome else self._ledger.versions[room.code, room.version - 1]
        for event in state.events:
            if event.type == "round_ended":
                public += [room.record.word] if room.record else []
                of_word = room
            elif event.letter or event.word:
                public += words_in((event.word or "").encode())
                mover = of_word.round.stakes[self._identity_of(room, event.player)]
                own = board_of(of_word, link.player.identity)
                if not own or own.id != mover.board:
                    self._broken("leaked", f"{link.player.name} is told of {event.name}'s move on another board")
        if sorted(words_in(frame)) != sorted(public):
            self._broken("leaked", f"a word is in {where}")

    def _identity_of(self, room, player):
        """They may have left in the same step."""
        number = int(player[1:])
        return (room.seat(number) or self._ledger.versions[room.code, room.version - 1].seat(number)).identity

    def _check_boards(self, room, boards, frame):
        try:
            _strict_boards(frame)
        except msgspec.ValidationError as error:
            self._broken("leaked", f"too much is said of a board: {error}")
        for shown in boards:
            board = room.round.boards[shown.id - 1]
            found = sum(cell is not None for cell in board.puzzle.cells)
            if (shown.found, shown.lives_left, shown.outcome) != (found, board.lives_left, board.outcome):
                self._broken("lost", f"{shown} is not as it is stored")

    def _check_progress(self, link, room, progress, frame):
        self._check_words(frame, ())
        self._check_boards(room, progress.boards, frame)
        last = self._ledger.versions[room.code, link.state.version]
        own = [board_of(each, link.player.identity) for each in (last, room)]
        if last.phase != room.phase or own[0] != own[1]:
            self._broken("lost", f"{link.player.name} got only progress for what needs a state")

    def _check_chat(self, link, chat):
        room = self._ledger.rooms.get(link.room)
        if not room or room.phase != "guessing":
            return
        round_ = room.round
        if round_.setter_identity and round_.secret in chat.text:
            self._broken("leaked", f"{chat.name} put the word in chat")
        match chat.text.split():
            case ["word", number, "board", speakers, how] if int(number) == round_.number:
                identity = room.aliases.get(link.player.identity, link.player.identity)
                stake = round_.stakes.get(identity)
                own = round_.boards[stake.board - 1] if stake else None
                if round_.rules.play == "teams":
                    # The setter sits with a team, and has nothing to learn.
                    may_hear = (own and own.id == int(speakers)) or identity == round_.setter_identity
                else:
                    may_hear = how != "done" or (own and own.outcome)
                # A merge can move a speaker to another board before their own message comes back.
                if not may_hear and chat.player != room.seat_of(identity).id:
                    self._broken("leaked", f"{link.player.name} hears what {chat.name} knows from another board")

    def _check_review(self, link, review):
        """It is of an ended word, and of the asker's own board."""
        same_person = self._ledger.same_person(link.room, link.player.identity)
        for record in reversed(self._ledger.records[link.room]):
            if record.word == review.word and record.rules:
                own = [row.board for row in record.rows if row.identity in same_person]
                boards = [record.moves[board - 1] for board in ([1] if record.rules.play == "together" else own)]
                allowed = [[move.text for move in moves if not move.is_answer] for moves in boards]
                shown = [move.letter for move in review.moves]
                # After a merge, the seat that was kept may have had no board.
                if shown in allowed or (not shown and len(boards) < len(same_person)):
                    return
        self._broken("leaked", f"{link.player.name} got the review of another board, or of a word in play")

    def _check_pronunciation(self, link, said):
        me = next(player for player in link.state.players if player.id == link.seat)
        rules = self._ledger.versions[link.room, link.state.version].round.rules
        if not (rules.speak and link.state.owner == me.id and me.role == "watcher"):
            self._broken("leaked", f"{link.player.name} has {said.word} said to them")

    def _check_report(self, link, report, frame):
        records = self._ledger.records[link.room]
        if link.state and link.state.owner != link.seat:
            self._broken("leaked", f"{link.player.name} got the report without owning the room")
        shown = sorted((word.round, word.word) for word in report.words)
        played = [(record.number, record.word) for record in records if not record.is_unplayed]
        # It begins with the first word, unless the history has outgrown what is kept or a teacher has handed over.
        hidden = self._ledger.versions[link.room, link.state.version].report_after if link.state else 0
        starts = range(max(0, len(records) - RECORDS_KEPT, hidden) + 1)
        if not any(shown == played[start : start + len(shown)] for start in starts):
            self._broken("leaked", "the report is not of the words that have ended")
        answers = [answer for record in records for row in record.rows for answer in row.wrong_answers]
        self._check_words(frame.replace(b"\\t", b" ").replace(b"\\n", b" "), [r.word for r in records] + answers)
