"""`hangman join`: from whatever was given, if anything, to a server and a room."""

from contextlib import closing
from dataclasses import replace

from client.address import Address, split_target
from client.app import discovery
from client.app.discovery import Found
from client.app.identity import Account
from client.app.options import Options
from client.app.own_files import OwnFiles, lines_to_send
from client.app.take_seat import keeps_lesson, leave, play, seat
from client.connection import Connection
from client.play.controller import Game
from client.ui.frontend import Front, confirm
from shared.protocol import Refusal, RoomRow
from shared.sentences import Catalogue, Problem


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
        address, typed_code = await _ask_address(front)
        await join(front, account, options, address, typed_code or code, new)
    elif choice := await (_choose_server(front, servers) if new else _choose_room(front, account, options, servers)):
        await play_in_room(front, account, options, *choice)


async def play_in_room(front: Front, account: Account, options: Options, address: Address, code: str | None) -> None:
    """With no code it opens a room. Raises Refusal if there is no way in."""
    t = front.t
    words, sampled = lines_to_send(t, options.words) if options.words else (None, [])
    # A copy, since a password that is typed for this room is noted in it.
    options = replace(options)
    async with (
        Connection(address, t=t) as connection,
        seat(front, account, connection, options, code, words) as identity,
    ):
        game = await Game.begin(connection, t, files=OwnFiles(t, options.report))
        await play(front, game, identity, options.notes + sampled)
        if not await keeps_lesson(front, game):
            await leave(connection, identity)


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


async def _ask_address(front: Front) -> tuple[Address, str | None]:
    t = front.t
    if not front.console.terminal.is_interactive:
        raise Problem("join.give_address")
    problem = t("join.nothing_found")
    while True:
        typed = await front.ask(t("join.type_address", why=problem))
        try:
            address, code = split_target(typed.removeprefix("hangman join").split())
            if address:
                await discovery.look_at(address, t)
                return address, code
        except Problem as error:
            problem = t.word(error)
        except ConnectionError as error:
            problem = str(error)


async def _choose_server(front: Front, servers: list[Found]) -> tuple[Address, None]:
    labels = {str(number): _label(server) for number, server in enumerate(servers, 1)}
    key = await front.choose(front.t("join.which_server"), labels) if len(servers) > 1 else "1"
    return servers[int(key) - 1].address, None


async def _choose_room(
    front: Front, account: Account, options: Options, servers: list[Found]
) -> tuple[Address, str | None] | None:
    t = front.t
    for server in servers:
        if code := _room_left_by_a_crash(account, options.name or account.usual_name(), server):
            return server.address, code
    rooms = [(server, row) for server in servers for row in server.rooms if not row.locked]
    # A room that everyone walked away from must not stand between a newcomer and the one game that is on.
    likely = [(server, row) for server, row in rooms if row.online] or rooms
    if len(likely) == 1:
        return likely[0][0].address, likely[0][1].room
    if not rooms:
        is_wanted = await confirm(front, t("join.open_first", server=servers[0].name))
        return await _choose_server(front, servers) if is_wanted else None
    labels = {
        str(number): describe(row, t) + (f" - {_label(server)}" if len(servers) > 1 else "")
        for number, (server, row) in enumerate(rooms, 1)
    }
    key = await front.choose(t("join.which_room"), labels | {"n": t("join.new_room")})
    if key == "n":
        return await _choose_server(front, servers)
    server, row = rooms[int(key) - 1]
    return server.address, row.room


def _room_left_by_a_crash(account: Account, name: str, server: Found) -> str | None:
    codes = {row.room for row in server.rooms}
    with closing(account.candidates(server.address, name, lambda saved: saved.room in codes)) as candidates:
        room = next((identity.saved.room for identity in candidates), None)
    return room if room in codes else None


def _label(server: Found) -> str:
    return server.name if server.name == str(server.address) else f"{server.name} ({server.address})"
