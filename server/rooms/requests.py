"""What a connection asks of a room. Words are made ready before the room's lock is taken, so that play goes on."""

import asyncio

from server.game import step
from server.game.records.report import report
from server.game.rules import chat, hosting, people, setup
from server.game.rules.permissions import require
from server.game.rules.room import Room, Seat
from server.game.rules.seating import Enter
from server.rooms import opening, runs
from server.rooms.audience import Member
from server.rooms.cached_room import CachedRoom
from server.rooms.hub import Hub
from server.words.room_words import AUTO, Library, aside, detected_language, sent_words
from shared.limits import CODE_LENGTH, UNLISTED_CODE_LENGTH
from shared.protocol import Chatted, Configure, Guess, Leave, Merge, RoomCommand, Settings, encode, refusal

_FEW_PEOPLE = 8


async def create(hub: Hub, member: Member, who: Enter, wishes: Configure, is_solo: bool = False) -> None:
    library = hub.library if wishes.words is None else Library(await sent_words(wishes.words))
    await library.prepare(setup.wanted(Settings(), wishes))
    length = UNLISTED_CODE_LENGTH if is_solo or wishes.settings.get("listed") is False else CODE_LENGTH
    while not member.room:
        async with hub.cache.hold(opening.free_code(hub, length)) as cached:
            if not cached.room:
                blank = opening.blank_room(hub, cached, member, "solo" if is_solo else "party")
                room = opening.open_room(hub, blank, member, who, wishes, library)
                await opening.store_and_welcome(hub, cached, room, library, member, who, wishes.id)


async def join(hub: Hub, member: Member, code: str, who: Enter, answer_id: int | None, may_be_new: bool) -> None:
    if len(code) == UNLISTED_CODE_LENGTH and code not in hub.store.cards:
        await runs.enter_challenge(hub, member, code, who, answer_id, may_be_new)
        if not member.room:
            await runs.enter_daily_again(hub, member, code, who, answer_id)
        if member.room:
            return
    async with hub.cache.hold(code) as cached:
        await hub.drop_lost_connections(cached)
        if not cached.room or not (may_be_new or cached.room.seat_of(who.identity)):
            raise refusal("no_such_room", "refused.no_such_room", room=code)
        opening.welcome(hub, cached, await hub.step(cached, member.id, who), member, who, answer_id)
        await _let_other_rooms_play(cached)


async def play(hub: Hub, member: Member, command: RoomCommand) -> None:
    async with hub.cache.hold(member.code) as cached:
        if cached.room and cached.room.run:
            room = await runs.step(hub, cached, member, command)
        else:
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
