"""What a connection asks of a room. Words are made ready before the room's lock is taken, so that play goes on."""

import asyncio

from server.game import step
from server.game.records.report import report
from server.game.rules import chat, hosting, people, setup
from server.game.rules.permissions import require
from server.game.rules.room import Context, Room, Seat
from server.game.rules.seating import Enter
from server.game.runs import daily
from server.rooms.audience import Member
from server.rooms.cached_room import CachedRoom
from server.rooms.hub import Hub
from server.words.room_words import AUTO, SHIPPED, Library, aside, detected_language, sent_words
from shared.limits import CODE_LENGTH, CODE_LETTERS, UNLISTED_CODE_LENGTH
from shared.protocol import Chatted, Configure, Guess, Joined, Leave, Merge, RoomCommand, Settings, encode, refusal

_FEW_PEOPLE = 8


async def create(hub: Hub, member: Member, who: Enter, wishes: Configure, is_solo: bool = False) -> None:
    library = hub.library if wishes.words is None else Library(await sent_words(wishes.words))
    await library.prepare(setup.wanted(Settings(), wishes))
    length = UNLISTED_CODE_LENGTH if is_solo or wishes.settings.get("listed") is False else CODE_LENGTH
    while not member.room:
        code = "".join(hub.rng.choices(CODE_LETTERS, k=length))
        if code in hub.store.cards:
            continue
        room = _open(hub, code, "solo" if is_solo else "party", member, who, wishes, library)
        async with hub.cache.hold(code) as cached:
            if await hub.commit(cached, None, room, library):
                _welcome(hub, cached, room, member, who, wishes.id)


async def create_daily(hub: Hub, member: Member, who: Enter, asked: Configure, date: str) -> None:
    day, wishes = daily.checked_day(date, hub.calendar()), daily.wishes(asked)
    await SHIPPED.prepare(settings := setup.wanted(Settings(), wishes))
    while not member.room:
        async with hub.cache.hold(code := daily.code_for(who.identity, settings.pack, day)) as cached:
            # The attempt is the truth. A room that another device left may be behind it.
            if cached.room:
                await hub.delete(cached, cached.room)
                continue
            with hub.health:
                attempts = await hub.store.attempts(who.identity)
            room = _open(hub, code, "daily", member, Enter(who.identity, who.name), wishes, SHIPPED)
            daily.begin(room, day, attempts, Context(hub.now(), hub.rng, SHIPPED.words))
            if await hub.commit(cached, None, room, SHIPPED):
                _welcome(hub, cached, room, member, who, wishes.id)


async def join(hub: Hub, member: Member, code: str, who: Enter, answer_id: int | None, may_be_new: bool) -> None:
    async with hub.cache.hold(code) as cached:
        await hub.drop_lost_connections(cached)
        if not cached.room or not (may_be_new or cached.room.seat_of(who.identity)):
            raise refusal("no_such_room", "refused.no_such_room", room=code)
        _welcome(hub, cached, await hub.step(cached, member.id, who), member, who, answer_id)
        await _let_other_rooms_play(cached)


async def play(hub: Hub, member: Member, command: RoomCommand) -> None:
    async with hub.cache.hold(member.code) as cached:
        room = await hub.step(cached, member.id, command)
        if type(command) is Leave:
            cached.remove(member)
        cached.show(room, hub.now())
        if type(command) is not Guess:
            await _let_other_rooms_play(cached)


async def configure(hub: Hub, member: Member, command: Configure) -> None:
    room, seat, library = await look(hub, member)
    setup.check_rights(room, seat, command)
    new_list = None
    if command.words:
        words = await sent_words(command.words)
        # A part of the list, such as the missed words, may be too little to tell the language by.
        language = detected_language(room.settings, room.language) if words.keys() <= library.own.keys() else AUTO
        new_list = Library(words, language=language)
    elif command.words is not None:
        new_list = hub.library
    await (new_list or library).prepare_for(room, setup.wanted(room.settings, command))
    async with hub.cache.hold(member.code) as cached:
        # They are ready, unless another host changed the list or the settings meanwhile.
        room = cached.require_room()
        await (new_list or cached.library).prepare_for(room, setup.wanted(room.settings, command))
        cached.show(await hub.step(cached, member.id, command, new_list), hub.now())


async def merge(hub: Hub, member: Member, command: Merge) -> None:
    async with hub.cache.hold(member.code) as cached:
        room = cached.require_room()
        require(room, step.seat_at(room, member.id), "merge")
        with hub.health:
            history = await hub.store.history(room.code)
        cached.show(await hub.step(cached, member.id, step.MergeSeats(command, history)), hub.now())


async def replay_missed(hub: Hub, member: Member) -> None:
    room, seat, _ = await look(hub, member)
    require(room, seat, "replay_missed")
    with hub.health:
        history = await hub.store.history(room.code)
    wishes = hosting.wishes_for((await aside(lambda: report(*people.reported(room, history)))).missed)
    # A few words may be too little to tell the language by.
    missed = Library(await sent_words(wishes.words or []), language=room.language)
    await missed.prepare_for(room, setup.wanted(room.settings, wishes))
    async with hub.cache.hold(member.code) as cached:
        cached.show(await hub.step(cached, member.id, step.Replay(wishes), missed), hub.now())


async def look(hub: Hub, member: Member) -> tuple[Room, Seat, Library]:
    async with hub.cache.hold(member.code) as cached:
        room = cached.require_room()
        return room, step.seat_at(room, member.id), cached.library


async def say(hub: Hub, member: Member, text: str) -> None:
    async with hub.cache.hold(member.code) as cached:
        room = cached.require_room()
        seat = step.seat_at(room, member.id)
        frame = encode(Chatted(seat.id, seat.name, chat.checked(room, seat, text)))
        addressed = " ".join(each.connection or "" for each in chat.audience(room, seat)).encode() + b"\n" + frame
        with hub.health:
            await hub.store.publish_chat(room.code, addressed)
        cached.relay(addressed)


async def _let_other_rooms_play(cached: CachedRoom) -> None:
    """Called with the lock held, so that when a whole crowd acts at once, other rooms wait for only one of them."""
    if len(cached.members) > _FEW_PEOPLE:
        await asyncio.sleep(0)


def _open(hub: Hub, code: str, kind: str, member: Member, who: Enter, wishes: Configure, library: Library) -> Room:
    blank = Room(code, hub.rng.randbytes(8).hex(), Settings(), kind, opened_from=member.address)
    return step.open_room(blank, member.id, who, wishes, Context(hub.now(), hub.rng, library.words))


def _welcome(hub: Hub, cached: CachedRoom, room: Room, member: Member, who: Enter, answer_id: int | None) -> None:
    seat = step.seat_at(room, member.id)
    cached.add(member, who.identity, room.code)
    member.send(encode(Joined(room.code, seat.id, id=answer_id)))
    cached.show(room, hub.now(), to_all=True)
