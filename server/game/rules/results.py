"""What an ended word leaves behind: lines for the leaderboard, and a record for the report and the review."""

from collections.abc import Collection

from msgspec.structs import replace

from server.game.records.history import Record, Result, Row
from server.game.rules.room import Room, Round, Stake
from server.game.spelling import letters
from server.game.spelling.dictionary import Dictionary

FEWEST_WORDS_THAT_COUNT = 50


def will_count(room: Room, dictionary: Dictionary) -> bool:
    """Nobody farms points from words that they know or can scout, and names in private rooms stay private."""
    rules = room.settings
    if rules.mode == "setter" or rules.play != "together" or room.list_id:
        return False
    if room.password or not rules.listed or rules.lesson:
        return False
    return not dictionary.title or len(dictionary.pool(rules.length, rules.difficulty)) >= FEWEST_WORDS_THAT_COUNT


def count_finished(room: Room) -> None:
    at_the_table = {seat.identity for seat in room.humans_playing}
    _count(
        room,
        [identity for identity, stake in room.current.stakes.items() if stake.has_moved or identity in at_the_table],
    )


def count_unfinished(room: Room, everyone: bool = False) -> None:
    """A loss for those who walked away from it after a move, and nothing for the others."""
    stakes = room.current.stakes.items()
    _count(room, [identity for identity, stake in stakes if stake.has_moved and (everyone or stake.has_walked_away)])


def _count(room: Room, identities: Collection[str]) -> None:
    round_ = room.current
    if round_.counts:
        misses = round_.rules.lives - round_.boards[0].lives_left
        room.results += [
            Result(identity, stake.name, stake.points, _has_found(round_, stake), round_.secret, round_.hint, misses)
            for identity, stake in round_.stakes.items()
            if identity in identities and not stake.is_bot
        ]


def _has_found(round_: Round, stake: Stake) -> bool:
    return round_.boards[stake.board - 1].outcome == "won" and not stake.is_out


def keep_record(room: Room, is_finished: bool) -> None:
    round_ = room.current
    rows = tuple(_row(round_, identity, stake) for identity, stake in round_.stakes.items())
    is_unplayed = not is_finished and not any(board.moves for board in round_.boards)
    record = Record(round_.number, round_.secret, round_.hint, rows, is_unplayed=is_unplayed)
    # A setter's word is in no list, and figures about an own list would give its other words away.
    room.can_review = not round_.setter_identity and not round_.list_id
    room.record = _for_review(record, room) if room.can_review else record


def _for_review(record: Record, room: Room) -> Record:
    round_ = room.current
    blank = replace(round_.blank, secret=round_.secret)
    earlier = room.used if round_.rules.mode == "evil" else ()
    used = tuple(word for word in earlier if len(letters.cells(word, blank.alphabet)) == len(blank.keys))
    moves = tuple(board.moves for board in round_.boards)
    return replace(record, rules=round_.rules, blank=blank, moves=moves, used=used)


def _row(round_: Round, identity: str, stake: Stake) -> Row:
    moves = [move for move in round_.boards[stake.board - 1].moves if move.seat == stake.seat]
    hits = [move.hit for move in moves if not move.is_answer]
    wrong = tuple(move.text for move in moves if move.is_answer and not move.hit)
    who = (identity, stake.seat, stake.name, stake.board, stake.is_bot, stake.has_moved)
    return Row(*who, len(hits), hits.count(False), _has_found(round_, stake), stake.points, wrong)
