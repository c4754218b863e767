"""One connection's commands: decode, limit, carry out, answer. The one place that catches their errors."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from msgspec.structs import replace

from server.faults import as_refusal
from server.game.seating import Enter
from server.net import queries
from server.net.invites import Invites
from server.net.limits import (
    COMMAND_BURST,
    COMMANDS_PER_SECOND,
    UNJOINED_MS,
    WORD_LIST_KIB,
    Bucket,
    Guard,
    too_often,
)
from server.net.word_files import Upload
from server.rooms.cached_room import Member
from server.rooms.hub import Hub
from server.words.room_words import sent_words
from shared import protocol
from shared.limits import FRAME_BYTES, UNLISTED_CODE_LENGTH
from shared.protocol import PROTOCOL, Answer, Command, Create, Join, Ok, Refusal, Refused
from shared.text import clean

CLOSE_BAD_MANNERS = 1008
MOST_WAITING = 2_000
MOST_WAITING_BYTES = 8 * FRAME_BYTES


@dataclass
class Services:
    """What all sessions share."""

    hub: Hub
    guard: Guard
    invites: Invites
    serials: "count[int]" = field(default_factory=count)
    # One word file at a time: every busy thread takes its share of the interpreter from the rooms.
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Session:
    __slots__ = (
        "_bucket",
        "_inbox",
        "_inbox_bytes",
        "_is_busy",
        "_is_closed",
        "_member",
        "_seen_in_room",
        "_services",
        "_upload",
    )

    def __init__(
        self, services: Services, address: str, send: Callable[[bytes], None], close: Callable[[int, str], None]
    ) -> None:
        self._services = services
        self._member = Member(f"{services.hub.store.server_id}:{next(services.serials)}", address, send, close)
        self._bucket = Bucket(COMMANDS_PER_SECOND, COMMAND_BURST)
        self._inbox: list[bytes] = []
        self._inbox_bytes = 0
        self._upload: Upload | None = None
        self._is_busy = self._is_closed = False
        self._seen_in_room = services.hub.now()
        services.guard.sessions.add(address)

    def receive(self, *frames: bytes) -> None:
        for frame in frames:
            self._inbox_bytes += len(frame)
            if len(self._inbox) >= MOST_WAITING or self._inbox_bytes > MOST_WAITING_BYTES:
                self._member.close(CLOSE_BAD_MANNERS, "Too many commands are waiting.")
                break
            self._inbox.append(frame)
        # A task only while there is something to wait for, so that an idle player costs no more than a socket.
        if not self._is_busy:
            self._is_busy = True
            self._services.hub.begin(self._work())

    def closed(self) -> None:
        self._is_closed = True
        if self._upload:
            self._upload.close()
        self._services.guard.sessions.remove(self._member.address)
        if not self._is_busy:
            self._services.hub.disconnect(self._member)

    def check(self, now: int) -> None:
        """Called about once a second."""
        if self._member.live:
            self._seen_in_room = now
        elif now - self._seen_in_room > UNJOINED_MS:
            self._member.close(CLOSE_BAD_MANNERS, f"Join a room within {UNJOINED_MS // 1000} seconds.")

    async def _work(self) -> None:
        while self._inbox:
            frame = self._inbox.pop(0)
            self._inbox_bytes -= len(frame)
            await self._answer(frame)
            if self._inbox:
                await asyncio.sleep(0)  # so that a burst from one player does not hold up the others
        self._is_busy = False
        if self._is_closed:
            self._services.hub.disconnect(self._member)

    async def _answer(self, frame: bytes) -> None:
        hub = self._services.hub
        command = protocol.decode_command(frame)
        try:
            if self._bucket.wait_ms(now := hub.now()):
                raise Refusal("rate_limited", f"Too fast: the limit is {COMMANDS_PER_SECOND} commands a second.")
            self._bucket.spend(now)
            answer = command if isinstance(command, Refused) else await self._carry_out(command)
        except Exception as error:
            answer = _refused(as_refusal(error))
        if isinstance(answer, Refused):
            hub.metrics.refusals[answer.code] += 1
        if answer and (command.id is not None or not isinstance(answer, Ok)):
            self._member.send(protocol.encode(replace(answer, id=command.id)))

    async def _carry_out(self, command: Command) -> Answer | None:
        hub, guard, member = self._services.hub, self._services.guard, self._member
        if isinstance(command, protocol.RoomCommand):
            if isinstance(command, protocol.Configure) and command.password:
                guard.spend(member.address, "password changes")  # hashing is slow on purpose
            await hub.play(member, command)
            return Ok()
        match command:
            case Create():
                await self._create(command)
            case Join():
                await self._join(command)
            case protocol.Chat():
                await hub.chat(member, command.text)
                return Ok()
            case protocol.GetRooms():
                return queries.rooms(hub.store.cards)
            case protocol.GetLeaders():
                with hub.health:
                    return await hub.store.leaders(member.key)
            case protocol.GetInfo():
                return queries.info()
            case protocol.GetInvite():
                pay = partial(guard.spend, member.address, "new QR codes")
                return self._services.invites.invite(member.code, command.via, pay)
            case protocol.ReadWords():
                self._upload = self._upload or Upload(guard, member.address, self._services.reading)
                return await self._upload.take(command)
        return None  # the hub has sent `joined`, since it comes before the state

    async def _create(self, command: Create) -> None:
        hub, guard, who = self._services.hub, self._services.guard, self._who(command)
        guard.spend(self._member.address, "rooms opened")
        if command.words:
            guard.spend_by_size(self._member.address, "word lists", len("".join(command.words).encode()), WORD_LIST_KIB)
        words = None if command.words is None else sent_words(command.words)
        oldest = guard.room_to_evict(self._member.address, hub.store.cards)
        wishes = protocol.Configure(command.settings or {}, command.password, id=command.id)
        await hub.create(self._member, who, wishes, words)
        # Only now, since a refused command changes nothing.
        if oldest:
            await hub.tend(oldest, evict=True)

    async def _join(self, command: Join) -> None:
        guard, address, who = self._services.guard, self._member.address, self._who(command)
        code = clean(command.room[: 2 * UNLISTED_CODE_LENGTH]).upper()
        may_be_new = guard.allows(address, "failed joins")
        try:
            await self._services.hub.join(self._member, code, who, command.id, may_be_new)
        except Refusal:
            if not may_be_new:
                raise too_often("failed joins") from None
            guard.count(address, "failed joins")
            raise

    def _who(self, command: Create | Join) -> Enter:
        if command.protocol != PROTOCOL:
            raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL}, not {command.protocol}.")
        if self._member.live:
            raise Refusal("already_joined", "Leave this room first.")
        return Enter(protocol.key_of(command.token), command.name, command.password, command.watch)


def _refused(refusal: Refusal) -> Refused:
    """A function, since an error kept in a variable where it was caught would keep the whole frame alive in a cycle."""
    return Refused(refusal.code, refusal.message, refusal.key, refusal.params)
