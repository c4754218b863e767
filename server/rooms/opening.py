"""The steps by which a room of any kind is opened, and by which someone is let into one."""

from server.game import step
from server.game.rules.room import Room
from server.game.rules.seating import Enter
from server.rooms.audience import Member
from server.rooms.cached_room import CachedRoom
from server.rooms.hub import Hub
from server.words.room_words import Library
from shared.limits import CODE_LETTERS
from shared.protocol import Configure, Joined, Settings, encode


def free_code(hub: Hub, length: int) -> str:
    """Another server may still be quicker to take it."""
    while (code := "".join(hub.rng.choices(CODE_LETTERS, k=length))) in hub.store.cards:
        pass
    return code


def secret(hub: Hub) -> str:
    return hub.rng.randbytes(8).hex()


def blank_room(hub: Hub, cached: CachedRoom, member: Member, kind: str) -> Room:
    """If the code has a room already, as a run's has on a second device, this will be its next version."""
    uid, version = (cached.room.uid, cached.room.version) if cached.room else (secret(hub), 0)
    return Room(cached.code, uid, Settings(), kind, version, opened_from=member.address)


def open_room(hub: Hub, blank: Room, member: Member, who: Enter, wishes: Configure, library: Library) -> Room:
    return step.open_room(blank, member.id, who, wishes, hub.context(library))


async def store_and_welcome(
    hub: Hub, cached: CachedRoom, room: Room, library: Library, member: Member, who: Enter, answer_id: int | None
) -> None:
    """If another server was quicker, the member is still in no room afterwards."""
    if await hub.commit(cached, cached.room, room, library):
        welcome(hub, cached, room, member, who, answer_id)


def welcome(hub: Hub, cached: CachedRoom, room: Room, member: Member, who: Enter, answer_id: int | None) -> None:
    seat = step.seat_at(room, member.id)
    cached.add(member, who.identity, room.code)
    member.send(encode(Joined(room.shown_code, seat.id, id=answer_id)))
    cached.show(room, hub.now(), to_all=True)
