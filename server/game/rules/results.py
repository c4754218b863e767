"""What an ended word leaves behind: lines for the leaderboard, and a record for the report and the review."""

from collections.abc import Collection

from msgspec.structs import replace

from server.game.records.history import Record, Result, Row
from server.game.rules.room import Room, Round, Stake
from server.game.spelling import letters
from server.game.spelling.dictionary import Dictionary

FEWEST_WORDS_THAT_COUNT = 50


def fix_whether_it_counts(room: Room, dictionary: Dictionary) -> None:
    round_ = room.current
    round_.uncounted = _why_uncounted(room, dictionary)
    round_.counts = round_.uncounted is None


def _why_uncounted(room: Room, dictionary: Dictionary) -> str | None:
    """Nobody farms points from words that they know or can scout, and names in private rooms stay private."""
    rules = room.settings
    if room.password or not rules.listed or not room.kind.counts:
        return "uncounted.private"
    if rules.mode == "setter":
        return "uncounted.setter"
    if not room.play.is_shared:
        return "uncounted.boards"
    if room.list_id:
        return "uncounted.own_list"
    if rules.speak:
        return "uncounted.spoken"
    if dictionary.is_pack and len(dictionary.pool(rules.length, rules.difficulty)) < FEWEST_WORDS_THAT_COUNT:
        return "uncounted.few_words"
    return None


def count_finished(room: Room) -> None:
    moved = {identity for identity, stake in room.current.stakes.items() if stake.has_moved}
    _count(room, moved | {seat.identity for seat in room.humans_playing})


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
            # Two people can open a merged seat, and neither may spoil the other's streak.
            if identity in identities and not stake.is_bot and identity not in room.aliases.values()
        ]


def _has_found(round_: Round, stake: Stake) -> bool:
    return round_.boards[stake.board - 1].outcome == "won" and not stake.is_out


def keep_record(room: Room, is_finished: bool) -> None:
    round_ = room.current
    known = {seat.identity for seat in room.everyone()}
    stakes = [(identity, stake) for identity, stake in round_.stakes.items() if stake.has_moved or identity in known]
    rows = tuple(row_of(round_, identity, stake) for identity, stake in stakes if not stake.is_absent)
    is_unplayed = not is_finished and not any(row.has_moved and not row.is_bot for row in rows)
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


def row_of(round_: Round, identity: str, stake: Stake) -> Row:
    moves = [move for move in round_.boards[stake.board - 1].moves if move.seat == stake.seat]
    hits = [move.hit for move in moves if not move.is_answer]
    wrong = tuple(move.text for move in moves if move.is_answer and not move.hit)
    who = (identity, stake.seat, stake.name, stake.board, stake.is_bot, stake.has_moved)
    figures = (len(hits), hits.count(False), _has_found(round_, stake), stake.points, wrong)
    return Row(*who, *figures, had_turn=not stake.awaits_turn, began=stake.began)
