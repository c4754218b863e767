"""`hangman join`: from whatever was given, if anything, to a server and a room."""

from contextlib import closing, suppress
from dataclasses import replace

from client.address import Address, split_target
from client.app import discovery
from client.app.discovery import Found
from client.app.identity import Account, Identity
from client.app.options import Options
from client.app.own_files import OwnFiles, lines_to_send
from client.app.take_seat import leave, play, seat, wants_lesson_kept
from client.app.usual_pack import remembering_pack
from client.connection import Connection
from client.play.controller import Game
from client.ui.frontend import Front, by_number, confirm
from shared.protocol import GetRooms, Refusal, RoomRow, Rooms
from shared.sentences import Catalogue, Problem

# Each of an account's names on a server costs one question before it joins a room there.
MOST_NAMES_ASKED = 8


async def join(
    front: Front, account: Account, options: Options, address: Address | None, code: str | None, new: bool = False
) -> None:
    t = front.t
    servers = [await discovery.look_at(address, t)] if address else await discovery.on_this_computer(t)
    if code and servers and await _try_room(front, account, options, servers, code, is_last_hope=address is not None):
        return
    if code or not servers:
        front.console.say(t("join.looking"))
        nearby = await discovery.on_the_network(t)
        if code and (servers or nearby):
            if not await _try_room(front, account, options, nearby, code, is_last_hope=False):
                raise Problem("join.no_room_nearby", room=code)
            return
        servers = nearby
    if not servers:
        if not front.console.is_interactive:
            raise Problem("join.give_address")
        address, typed_code = await ask_address(front, t("join.nothing_found"))
        await join(front, account, options, address, typed_code or code, new)
    elif new:
        await play_in_room(front, account, options, await choose_server(front, servers), None)
    elif choice := await _choose_room(front, account, options, servers):
        await play_in_room(front, account, options, *choice)


async def play_in_room(front: Front, account: Account, options: Options, address: Address, code: str | None) -> None:
    """With no code it opens a room. Raises Refusal if there is no way in."""
    t, account = front.t, account.on(address)
    words, sampled = lines_to_send(t, options.words) if options.words else (None, [])
    # A copy, since a password that is typed for this room is noted in it.
    options = replace(options)
    async with Connection(address, t=t) as connection:
        seats = await _own_seats(connection, account, code) if code else {}
        async with seat(front, account, connection, options, code, words, seats) as identity:
            game = await Game.begin(connection, t, files=OwnFiles(t, options.report))
            game.sent_list = words or []
            with remembering_pack(front.console.terminal, account, options, game):
                await play(front, game, identity, options.notes + sampled)
            if not await wants_lesson_kept(front, game):
                await leave(connection, identity)


async def _own_seats(connection: Connection, account: Account, code: str) -> dict[str, str]:
    """The name that the room shows for each of the account's identities that has a seat or a run there."""
    seats = {}
    with suppress(Refusal):
        for identity in account.known(connection.address)[:MOST_NAMES_ASKED]:
            if (row := await _row_for(connection, identity, code)) and row.seat:
                seats[identity.name] = row.seat
    return seats


async def _row_for(connection: Connection, identity: Identity, code: str) -> RoomRow | None:
    answer = await connection.request(GetRooms(code, identity.saved.token))
    return next((row for row in answer.rooms if row.room == code), None) if isinstance(answer, Rooms) else None


def describe(row: RoomRow, t: Catalogue) -> str:
    """A room in a list."""
    facts = [
        t("join.room_of", name=row.host) if row.host else "",
        t("room.players", count=row.players),
        t("join.paused") if not row.online else t("join.waiting") if row.phase == "lobby" else t("join.playing"),
        t("join.has_password") if row.has_password else "",
    ]
    return f"{row.room}  {', '.join(filter(None, facts))}"


async def _try_room(
    front: Front, account: Account, options: Options, servers: list[Found], code: str, is_last_hope: bool
) -> bool:
    # An unlisted room is on no list, so every server is tried, but first those that list the code.
    for server in sorted(servers, key=lambda server: all(row.room != code for row in server.rooms)):
        try:
            await play_in_room(front, account, options, server.address, code)
            return True
        except Refusal as refusal:
            if refusal.code != "no_such_room" or is_last_hope:
                raise
    return False


async def ask_address(front: Front, problem: str, usual: str = "") -> tuple[Address, str | None]:
    t = front.t
    while True:
        typed = await front.ask(t("join.type_address", why=problem), usual)
        try:
            address, code = split_target(typed.removeprefix("hangman join").split())
            if address:
                await discovery.look_at(address, t)
                return address, code
        except Problem as error:
            problem = t.word(error)
        except ConnectionError as error:
            problem = str(error)


async def choose_server(front: Front, servers: list[Found], question: str = "") -> Address:
    labels = by_number(_label(server) for server in servers)
    key = await front.choose(question or front.t("join.which_server"), labels) if len(servers) > 1 else "1"
    return servers[int(key) - 1].address


async def _choose_room(
    front: Front, account: Account, options: Options, servers: list[Found]
) -> tuple[Address, str | None] | None:
    t = front.t
    for server in servers:
        if code := await _room_left_by_a_crash(t, account.on(server.address), options.name, server):
            return server.address, code
    rooms = [(server, row) for server in servers for row in server.rooms if not row.locked]
    # A room that everyone walked away from must not stand between a newcomer and the one game that is on.
    likely = [(server, row) for server, row in rooms if row.online] or rooms
    if len(likely) == 1:
        return likely[0][0].address, likely[0][1].room
    if not rooms:
        is_wanted = await confirm(front, t("join.open_first", server=servers[0].name))
        return (await choose_server(front, servers), None) if is_wanted else None
    labels = by_number(describe(row, t) + (f" - {_label(server)}" if len(servers) > 1 else "") for server, row in rooms)
    key = await front.choose(t("join.which_room"), labels | {"n": t("join.new_room")})
    if key == "n":
        return await choose_server(front, servers), None
    server, row = rooms[int(key) - 1]
    return server.address, row.room


async def _room_left_by_a_crash(t: Catalogue, account: Account, name: str | None, server: Found) -> str | None:
    codes, name = {row.room for row in server.rooms}, name or account.usual_name()
    with closing(account.candidates(server.address, name, lambda saved: saved.room in codes)) as candidates:
        identity = next(candidates, None)
    if identity and (code := identity.saved.room) and code in codes:
        with suppress(Refusal):
            async with Connection(server.address, t=t) as connection:
                row = await _row_for(connection, identity, code)
            # The seat may have expired or been removed. An older server, whose rows have no kind, does not say.
            return code if row and (row.seat or not row.kind) else None
    return None


def _label(server: Found) -> str:
    return server.name if server.name == str(server.address) else f"{server.name} ({server.address})"
