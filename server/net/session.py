"""One connection's commands: decode, limit, carry out, answer. The one place that catches their errors."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from server.faults import as_refusal
from server.game.rules.seating import Enter
from server.game.runs import daily
from server.net import queries
from server.net.invites import Invites
from server.net.limits import (
    COMMAND_BURST,
    COMMANDS_PER_SECOND,
    REPORT_KIB,
    UNJOINED_MS,
    WORD_LIST_KIB,
    WORKBOOK_COST,
    Bucket,
    Guard,
)
from server.net.reports import Reports
from server.net.word_files import Readers, Upload
from server.rooms import challenges, requests, runs
from server.rooms.audience import Member
from server.rooms.hub import Hub
from shared import protocol
from shared.codes import read_code
from shared.limits import FRAME_BYTES, UNLISTED_CODE_LENGTH
from shared.protocol import PROTOCOL, Answer, Command, Create, Join, Ok, Refusal, Refused, refusal

T = TypeVar("T")
CLOSE_BAD_MANNERS = 1008
FAILED_JOINS_PER_SECOND = 1
FAILED_JOIN_BURST = 10
# A command that sends everyone a state counts once more for each so many people in the room.
CROWD = 4
_FOR_THE_CROWD = (protocol.Watch, protocol.Team, protocol.Leave, protocol.Rename, protocol.Shuffle)
# A list of challenges counts once more for each so many players in them.
RUNS_EACH = 200
MOST_WAITING = 2_000
MOST_WAITING_BYTES = 8 * FRAME_BYTES


@dataclass
class Services:
    """What all sessions share."""

    hub: Hub
    guard: Guard
    invites: Invites
    serials: "count[int]" = field(default_factory=count)
    readers: Readers = field(default_factory=Readers)
    reports: Reports = field(default_factory=Reports)


class Session:
    __slots__ = (
        "_bucket",
        "_failures",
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
        self._failures: Bucket | None = None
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
            self._services.hub.tasks.begin(self._work())

    def closed(self) -> None:
        self._is_closed = True
        if self._upload:
            self._upload.close()
        self._services.guard.sessions.remove(self._member.address)
        if not self._is_busy:
            self._services.hub.disconnect(self._member)

    def check(self, now: int) -> None:
        """Called about once a second."""
        if self._member.room:
            self._seen_in_room = now
        elif now - self._seen_in_room > UNJOINED_MS and not self._is_busy:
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
                raise refusal("rate_limited", "refused.too_fast", most=COMMANDS_PER_SECOND)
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
        if isinstance(command, protocol.Move):
            await requests.play(hub, member, command)
            return Ok()
        match command:
            case Create():
                await self._create(command)
            case Join():
                await self._join(command)
            case protocol.Chat():
                await requests.say(hub, member, command.text)
                return Ok()
            case protocol.Ping():
                return Ok()
            case protocol.GetRooms(room=str(typed)):
                return await self._guessing(code := _code(typed), "", partial(queries.room, hub, code, command.token))
            case protocol.GetRooms():
                return queries.rooms(hub.store.cards)
            case protocol.GetLeaders():
                return await queries.leaders(hub, member, command)
            case protocol.GetStats():
                return await queries.stats(hub, member, command)
            case protocol.GetReport():
                await self._report(command)
            case protocol.CreateChallenge():
                return await self._create_challenge(command)
            case protocol.GetChallenges():
                own = await challenges.list_own(hub, command.token)
                self._bucket.spend(hub.now(), sum(row.players for row in own.challenges) // RUNS_EACH)
                return own
            case protocol.Withdraw(challenge=typed):
                await self._as_owner(typed, partial(challenges.withdraw, hub, command.token))
                return Ok()
            case protocol.Rename() | protocol.Merge() | protocol.Kick() | protocol.Readmit() if command.challenge:
                await self._as_owner(command.challenge, partial(challenges.change, hub, command))
                return Ok()
            case protocol.Pronounce():
                return await queries.pronounce(hub, member)
            case protocol.GetReview():
                return await queries.review(hub, member)
            case protocol.GetInfo():
                return replace(queries.info(), own_list=bool(hub.library.own))
            case protocol.GetInvite():
                pay = partial(guard.spend, member.address, "qr_codes")
                fragment = command.fragment
                if fragment is None:
                    fragment = hub.cache.rooms[member.code].require_room().shown_code
                return await self._services.invites.invite(fragment, command.via, pay)
            case protocol.ReadWords():
                self._upload = self._upload or Upload(guard, member.address, self._services.readers)
                return await self._upload.take(command)
            case protocol.Configure():
                self._pay_for_the_crowd()
                if command.password:
                    guard.spend(member.address, "passwords")  # hashing is slow on purpose
                self._pay_for_words(command.words)
                await requests.configure(hub, member, command)
                return Ok()
            case protocol.Merge():
                self._pay_for_the_crowd()
                await requests.merge(hub, member, command)
                return Ok()
            case protocol.ReplayMissed():
                self._pay_for_the_crowd()
                await requests.replay_missed(hub, member)
                return Ok()
            case _:
                if isinstance(command, _FOR_THE_CROWD):
                    self._pay_for_the_crowd()
                await requests.play(hub, member, command)
                return Ok()
        return None  # the answer has gone: `joined` comes before the state, and a report is encoded elsewhere

    def _pay_for_the_crowd(self) -> None:
        hub = self._services.hub
        if cached := hub.cache.rooms.get(self._member.room or ""):
            self._bucket.spend(hub.now(), len(cached.members) // CROWD)

    def _pay_for_words(self, words: list[str] | None) -> None:
        if words:
            size = len("".join(words).encode())
            self._services.guard.spend_by_size(self._member.address, "word_lists", size, WORD_LIST_KIB)

    async def _create(self, command: Create) -> None:
        hub, guard, who = self._services.hub, self._services.guard, self._who(command)
        guard.spend(self._member.address, "new_rooms")
        self._pay_for_words(command.words)
        oldest = guard.room_to_evict(self._member.address, hub.store.cards)
        wishes = protocol.Configure(command.settings or {}, command.password, command.words, id=command.id)
        if command.daily is not None:
            await runs.enter_daily(hub, self._member, who, wishes, daily.checked_day(command.daily, hub.calendar()))
        elif command.practice:
            record = await queries.stats(hub, self._member, protocol.GetStats(command.token))
            await runs.enter_practice(hub, self._member, who, wishes, record.lost)
        else:
            await requests.create(hub, self._member, who, wishes, command.solo)
        # Only now, since a refused command changes nothing.
        if oldest:
            await hub.tend(oldest, evict=True)

    async def _create_challenge(self, command: protocol.CreateChallenge) -> protocol.ChallengeCreated:
        hub, guard, member = self._services.hub, self._services.guard, self._member
        # Someone who has played a friend's words may send one back without leaving.
        if member.room and not hub.cache.rooms[member.room].require_room().kind.is_run:
            raise refusal("already_joined", "refused.already_joined")
        guard.spend(member.address, "new_rooms")
        self._pay_for_words(command.words)
        return await challenges.create(hub, command, member.address, guard.challenge_bounds)

    async def _report(self, command: protocol.GetReport) -> None:
        hub, guard, reports, member = self._services.hub, self._services.guard, self._services.reports, self._member
        guard.spend(member.address, "reports", WORKBOOK_COST if command.format == "xlsx" else 1)
        if command.challenge:
            answer = await self._as_owner(command.challenge, partial(reports.of_challenge, hub, command))
        else:
            answer = await reports.of_room(hub, member, command)
        guard.count(member.address, "reports", len(answer) // (REPORT_KIB * 1024))
        member.send(answer)

    async def _as_owner(self, typed: str, attempt: Callable[[str, bool], Awaitable[T]]) -> T:
        """The attempt is given the challenge's code. Working on a challenge keeps a connection open, as a room does."""
        code = _code(typed)
        answer = await self._guessing(code, "", partial(attempt, code))
        self._seen_in_room = self._services.hub.now()
        return answer

    async def _join(self, command: Join) -> None:
        who, code = self._who(command), _code(command.room)
        enter = partial(requests.join, self._services.hub, self._member, code, who, command.id)
        await self._guessing(code, command.password or "", enter)
        self._pay_for_the_crowd()

    async def _guessing(self, code: str, password: str, attempt: Callable[[bool], Awaitable[T]]) -> T:
        """Limits the guessing of codes and passwords. The attempt is told whether it may let a newcomer in."""
        hub, guard, address = self._services.hub, self._services.guard, self._member.address
        card = hub.store.cards.get(code)
        is_public = bool(card and card.listed and not card.row.has_password)
        # The connection that fails is slowed first, so that one child's slips do not shut out the class.
        is_slowed = bool(self._failures and self._failures.wait_ms(hub.now()))
        may_guess = is_public or (not is_slowed and guard.allows(address, "failed_joins"))
        try:
            return await attempt(may_guess)
        except Refusal as failure:
            if not may_guess:
                raise (
                    refusal("rate_limited", "refused.slow_down") if is_slowed else guard.too_often("failed_joins")
                ) from None
            if failure.code == "no_such_room" or (failure.code == "wrong_password" and password):
                guard.count_once(address, "failed_joins", (code, password))
                if guard.per_address:
                    self._failures = self._failures or Bucket(FAILED_JOINS_PER_SECOND, FAILED_JOIN_BURST)
                    self._failures.spend(hub.now())
            raise

    def _who(self, command: Create | Join) -> Enter:
        if command.protocol != PROTOCOL:
            raise refusal("unsupported_protocol", "refused.protocol", ours=PROTOCOL, theirs=command.protocol)
        if self._member.room:
            raise refusal("already_joined", "refused.already_joined")
        return Enter(protocol.identity_of(command.token), command.name, command.password, command.watch)


def _code(typed: str) -> str:
    return read_code(typed[:300])[: 2 * UNLISTED_CODE_LENGTH]


def _refused(why: Refusal) -> Refused:
    """A function, since an error kept in a variable where it was caught would keep the whole frame alive in a cycle."""
    return Refused(why.code, why.message, why.key, why.params)
