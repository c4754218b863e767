"""A challenge as a whole: what it holds, who may come in, and what its owner may do with the runs."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from server.game.records.history import Record, Row
from server.game.records.report import Person
from server.game.records.runs import UNPLAYED, Begun, FirstTry, ListRun, StoredChallenge
from server.game.rules import names
from server.game.rules.kinds import DAY_MS
from server.game.runs import lists
from server.game.spelling.dictionary import AUTO, Dictionary
from shared import languages
from shared.limits import CHALLENGE_PLAYERS, CHALLENGE_WORDS, MOST_CHALLENGE_DAYS, TITLE_CHARS
from shared.protocol import ChallengeRow, CreateChallenge, Friend, MergeOffer, RoomRow, identity_of, refusal
from shared.settings import Settings
from shared.text import clean, same_name

# The runs that were removed or merged hold no place, but they are still stored.
MOST_RUNS = 3 * CHALLENGE_PLAYERS
Tries = Mapping[str, Sequence[FirstTry]]  # by the identity that played them


def iso(calendar_ms: int) -> str:
    return datetime.fromtimestamp(calendar_ms // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


# Sending one.


def check(asked: CreateChallenge) -> None:
    """What can be refused before the words are read."""
    if not 0 < len(asked.words) <= CHALLENGE_WORDS:
        raise refusal("bad_settings", "refused.list_size", most=CHALLENGE_WORDS)
    if not 0 < asked.days <= MOST_CHALLENGE_DAYS:
        raise refusal("bad_settings", "refused.challenge_days", most=MOST_CHALLENGE_DAYS)
    if len(_title(asked)) > TITLE_CHARS:
        raise refusal("bad_settings", "refused.challenge_title", most=TITLE_CHARS)


def _title(asked: CreateChallenge) -> str:
    return clean(asked.title[: TITLE_CHARS * 8])


def new(asked: CreateChallenge, settings: Settings, dictionary: Dictionary, calendar_ms: int) -> StoredChallenge:
    """It has no code yet. The settings that choose among the words are applied now, once and for all."""
    fitting = set(dictionary.pool(settings.length, settings.difficulty))
    language = dictionary.language if languages.get(dictionary.language) else AUTO
    return StoredChallenge(
        code="",
        list_id="",
        owner=identity_of(asked.token),
        sender=names.checked(asked.name),
        opened_from="",
        title=_title(asked),
        expires=calendar_ms // 1000 * 1000 + asked.days * DAY_MS,
        settings=replace(settings, pack=Settings().pack, length=0, difficulty="any", language=language),
        words={word: dictionary.hint(word) for word in dictionary.pool() if word in fitting},
    )


# Playing it.


def run_for(challenge: StoredChallenge, identity: str, name: str, calendar_ms: int) -> ListRun:
    """The identity's own run, or a new one, which has no word yet."""
    if challenge.expires <= calendar_ms:
        raise refusal("locked", "refused.challenge_expired")
    if run := challenge.run_of(identity):
        if run.is_kicked:
            raise refusal("kicked", "refused.kicked")
        return run
    if identity == challenge.owner:
        name = challenge.sender
    elif len(challenge.players) >= CHALLENGE_PLAYERS or len(challenge.runs) >= MOST_RUNS:
        raise refusal("room_full", "refused.challenge_full", most=CHALLENGE_PLAYERS)
    else:
        name = _free_name(challenge, name)
    run, number = lists.new_run(identity, name, len(challenge.words)), challenge.version + 1
    return replace(
        run, challenge=challenge.code, version=1, number=number, began=calendar_ms, expires=challenge.expires
    )


def _names(challenge: StoredChallenge, but: ListRun | None = None) -> list[str]:
    return [challenge.sender, *(run.name for run in challenge.players if run is not but)]


def _free_name(challenge: StoredChallenge, typed: str, but: ListRun | None = None) -> str:
    name, taken = names.checked(typed), _names(challenge, but)
    if names.is_taken(name, taken):
        raise refusal("name_taken", "refused.name_taken", name=name, suggestion=names.numbered(name, taken))
    return name


def friends(challenge: StoredChallenge, identity: str) -> list[Friend]:
    """How the others have done, best first."""
    own, rows = challenge.run_of(identity), []
    for run in challenge.players:
        if run is not own and run.has_moved:
            played = [lives for lives in run.lives_left if lives != UNPLAYED]
            misses = challenge.settings.lives * len(played) - sum(played)
            rows.append(Friend(run.name, len(played), len(played) - played.count(0), misses, run.is_finished))
    return sorted(rows, key=lambda friend: (-friend.found, -friend.words, friend.misses))


def room_row(challenge: StoredChallenge, identity: str, calendar_ms: int) -> RoomRow:
    """Released clients ask for it before they join."""
    run = challenge.run_of(identity)
    return RoomRow(
        room=challenge.code,
        phase="guessing",
        players=len(challenge.players),
        host=challenge.sender,
        locked=challenge.expires <= calendar_ms,
        own_words=len(challenge.words),
        play=challenge.settings.play,
        lesson=challenge.settings.lesson,
        kind="challenge",
        title=challenge.title,
        seat=run.name if run and not run.is_kicked else None,
    )


# Owning it. Each change returns the runs that it has changed.


def owners_row(challenge: StoredChallenge, calendar_ms: int) -> ChallengeRow:
    return ChallengeRow(
        code=challenge.code,
        title=challenge.title,
        words=len(challenge.words),
        players=len(challenge.players),
        finished=sum(run.is_finished for run in challenge.players),
        expires=iso(challenge.expires),
        expired=challenge.expires <= calendar_ms,
        lesson=challenge.settings.lesson,
        first_word=next(iter(challenge.words)),
    )


def find(challenge: StoredChallenge, player: str) -> ListRun:
    for run in challenge.players:
        if run.id == player:
            return run
    raise refusal("no_such_player", "refused.not_in_challenge")


def rename(challenge: StoredChallenge, player: str, name: str) -> list[ListRun]:
    run = find(challenge, player)
    return [replace(run, name=_free_name(challenge, name, but=run))]


def kick(challenge: StoredChallenge, player: str) -> list[ListRun]:
    return [replace(find(challenge, player), is_kicked=True)]


def readmit(challenge: StoredChallenge) -> list[ListRun]:
    """As many as there are places for, the earliest first. A name that has been taken meanwhile gets a number."""
    kicked = sorted((run for run in challenge.runs.values() if run.is_kicked), key=lambda run: run.number)
    places, taken, back = CHALLENGE_PLAYERS - len(challenge.players), _names(challenge), []
    if kicked and not places:
        raise refusal("room_full", "refused.challenge_full", most=CHALLENGE_PLAYERS)
    for run in kicked[:places]:
        taken.append(names.numbered(run.name, taken) if names.is_taken(run.name, taken) else run.name)
        back.append(replace(run, name=taken[-1], is_kicked=False))
    return back


def merge(challenge: StoredChallenge, gone: ListRun, kept: ListRun, tries: Tries) -> list[ListRun]:
    """`tries` are those of both runs. They stay where they are stored, and the report picks the earlier of two."""
    if gone is kept:
        raise refusal("no_such_player", "refused.merge_whom")
    counted = _earliest(challenge, tries, tries)
    begun = sorted((each for run in (gone, kept) for each in _begun(run).items()), key=lambda each: -each[1].at)
    merged = replace(
        kept,
        lives_left=tuple(counted[at].lives_left if at in counted else UNPLAYED for at in range(len(challenge.words))),
        points=sum(each.points for each in counted.values()),
        set_aside={place: moves for place, moves in begun if place not in counted},
        began=min(gone.began, kept.began),
        dealt=max(gone.dealt, kept.dealt) + 1,  # so that an answer which is on its way to either word is stale
        word="",
        moves=(),
        outcome=None,
        is_again=False,
    )
    if merged.is_finished:
        last = max(counted.values(), key=lambda each: each.first_move_at)
        word, hint = list(challenge.words.items())[last.place]
        merged = replace(merged, word=word, hint=hint, place=last.place, outcome="won" if last.lives_left else "lost")
    aliases = (challenge.runs[identity] for identity in challenge.identities_of(gone))
    return [merged, *(replace(run, merged_into=kept.identity) for run in aliases)]


def _begun(run: ListRun) -> dict[int, Begun]:
    is_begun = run.moves and not (run.outcome or run.is_again)
    return run.set_aside | ({run.place: Begun(run.first_move_at, run.moves)} if is_begun else {})


def _earliest(challenge: StoredChallenge, identities: Iterable[str], tries: Tries) -> dict[int, FirstTry]:
    """By place, the try that counts for one person."""
    oldest_first = sorted(identities, key=lambda identity: challenge.runs[identity].number)
    in_order = sorted((each for who in oldest_first for each in tries[who]), key=lambda each: each.first_move_at)
    return {each.place: each for each in reversed(in_order)}


def reported(challenge: StoredChallenge, tries: Tries) -> tuple[list[Record], dict[str, Person]]:
    """The words and the people of the report, in the form that a lesson's has."""
    rows: list[list[Row]] = [[] for _ in challenge.words]
    for run in challenge.players:
        who = (run.identity, run.number, run.name, 1, False, True)
        for place, each in _earliest(challenge, challenge.identities_of(run), tries).items():
            rows[place].append(
                Row(*who, each.guesses, each.misses, each.lives_left > 0, each.points, each.wrong_answers)
            )
    records = [Record(at + 1, word, hint, tuple(rows[at])) for at, (word, hint) in enumerate(challenge.words.items())]
    return records, {
        run.identity: Person(run.id, run.name, iso(run.began), run.is_finished) for run in challenge.players
    }


def merge_offers(runs: Sequence[ListRun], offline: Sequence[ListRun]) -> list[MergeOffer]:
    """For each "Mia 2" who came after a "Mia" who is now offline."""
    return [
        MergeOffer(run.id, other.id, other.name)
        for run in runs
        if (stem := names.without_number(run.name)) != run.name
        for other in offline
        if other.number < run.number and same_name(stem, other.name)
    ]
