"""The rooms of runs. The stored run is the truth, and its room is rebuilt from it whenever the player comes in."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from server.game.records.runs import DailyRun, ListRun, StoredChallenge
from server.game.rules import clocks, setup
from server.game.rules.room import Room
from server.game.rules.seating import Enter
from server.game.runs import challenges, daily, lists
from server.rooms import opening
from server.rooms.audience import Member
from server.rooms.cached_room import CachedRoom
from server.rooms.hub import Hub
from server.store import RunOutdated, StoreError
from server.words import packs
from server.words.room_words import SHIPPED, Library
from shared.limits import UNLISTED_CODE_LENGTH
from shared.protocol import Challenge, Configure, Leave, LostWord, RoomCommand, Settings, refusal


async def enter_daily(hub: Hub, member: Member, who: Enter, asked: Configure, day: date) -> None:
    wishes = daily.wishes(asked)
    await SHIPPED.prepare(settings := setup.wanted(Settings(), wishes))
    async with hub.cache.hold(daily.code_for(who.identity, settings.pack, day)) as cached:
        while not member.room:
            blank = opening.blank_room(hub, cached, member, "daily")
            room = opening.open_room(hub, blank, member, Enter(who.identity, who.name), wishes, SHIPPED)
            await _resume_daily(hub, room, day)
            await opening.store_and_welcome(hub, cached, room, SHIPPED, member, who, asked.id)


async def enter_daily_again(hub: Hub, member: Member, code: str, who: Enter, answer_id: int | None) -> None:
    """For a client that comes back by the code of a room that has gone, if that was one of their daily words."""
    for day in daily.open_days(hub.calendar()):
        for pack in packs.names():
            if daily.code_for(who.identity, pack, day) == code:
                with hub.health:
                    run = daily.run_at(await hub.store.daily_runs(who.identity), pack, day)
                asked = Configure(dict(run.chosen if run else {}, pack=pack), id=answer_id)
                await enter_daily(hub, member, who, asked, day)


async def _resume_daily(hub: Hub, room: Room, day: date) -> None:
    with hub.health:
        runs = await hub.store.daily_runs(room.seats[0].identity)
    daily.resume(room, day, packs.daily_word(room.settings.pack, day), runs, hub.context(SHIPPED))


async def enter_practice(hub: Hub, member: Member, who: Enter, asked: Configure, lost: Iterable[LostWord]) -> None:
    if not (words := {each.word: each.hint for each in lost}):
        raise refusal("wrong_phase", "refused.nothing_lost")
    library, wishes = Library(words), lists.wishes(asked)
    while not member.room:
        async with hub.cache.hold(opening.free_code(hub, UNLISTED_CODE_LENGTH)) as cached:
            if not cached.room:
                blank = replace(opening.blank_room(hub, cached, member, "practice"), list_id=opening.secret(hub))
                room = opening.open_room(hub, blank, member, Enter(who.identity, who.name), wishes, library)
                lists.resume(room, lists.new_run(who.identity, room.seats[0].name, len(words)), hub.context(library))
                await opening.store_and_welcome(hub, cached, room, library, member, who, asked.id)


async def enter_challenge(
    hub: Hub, member: Member, code: str, who: Enter, answer_id: int | None, may_be_new: bool
) -> None:
    """It does nothing if there is no such challenge."""
    async with hub.cache.challenge_lock(code), hub.cache.hold(room_code(code, who.identity)) as cached:
        while not member.room:
            challenge = await load_challenge(hub, code)
            if not challenge or not (may_be_new or who.identity in challenge.runs):
                return
            run = challenges.run_for(challenge, who.identity, who.name, hub.calendar())
            library = hub.cache.libraries.setdefault(challenge.list_id, Library(challenge.words))
            await library.prepare(challenge.settings)
            blank = opening.blank_room(hub, cached, member, "challenge")
            blank.settings, blank.list_id = challenge.settings, challenge.list_id
            room = opening.open_room(hub, blank, member, Enter(who.identity, run.name), Configure(), library)
            room.challenge = Challenge(
                challenge.title, challenge.sender, 0, 0, False, mine=who.identity == challenge.owner
            )
            lists.resume(room, run, hub.context(library))
            room.has_new_run = who.identity not in challenge.runs
            cached.friends = challenges.friends(challenge, who.identity) if room.shows_friends else []
            with suppress(RunOutdated):  # someone came in on another server, perhaps under the same name
                await opening.store_and_welcome(hub, cached, room, library, member, who, answer_id)


def room_code(challenge: str, identity: str) -> str:
    """Each identity has a room of its own, under a code that nobody can type. Its player is shown the challenge's."""
    return f"{challenge}-{identity}"


async def load_challenge(hub: Hub, code: str) -> StoredChallenge | None:
    with hub.health:
        challenge = await hub.store.challenge(code)
    return challenge if challenge and challenge.kept_until > hub.calendar() else None


async def step(hub: Hub, cached: CachedRoom, member: Member, command: RoomCommand) -> Room:
    """As the hub's own, for a room that has a run."""
    before = cached.require_room()
    if isinstance(before.run, ListRun) and type(command) is not Leave:
        lists.require_open(before.run, hub.calendar())
    try:
        room = await hub.step(cached, member.id, command)
    except RunOutdated:
        await catch_up(hub, cached)
        raise refusal("stale_turn", "refused.run_elsewhere") from None
    if room.shows_friends and not room.is_empty:
        with suppress(StoreError):  # the move is stored, so it must be shown even without them
            challenge = await load_challenge(hub, room.shown_code)
            cached.friends = challenges.friends(challenge, room.seats[0].identity) if challenge else []
    return room


async def catch_up(hub: Hub, cached: CachedRoom, event: str | None = None) -> None:
    """Rebuilds a room whose stored run has changed, or closes it if the run is gone. Its player stays connected."""
    while before := cached.room:
        room = await _rebuilt(hub, before, cached.library) if before.deserted_at is None else clocks.closed(before)
        room.events = []
        if event and not room.is_empty:
            room.tell(event, room.seats[0])
        if await hub.commit(cached, before, room):
            cached.show(room, hub.now())
            return


async def _rebuilt(hub: Hub, before: Room, library: Library) -> Room:
    room, identity = before.draft(), before.seats[0].identity
    if isinstance(room.run, DailyRun):
        await _resume_daily(hub, room, date.fromisoformat(room.run.date))
        return room
    challenge = await load_challenge(hub, room.shown_code)
    run = challenge.run_of(identity) if challenge else None
    if not run or run.is_kicked:
        return replace(clocks.closed(before), kicked=(identity,) if run else ())
    lists.resume(room, run, hub.context(library))
    return room
