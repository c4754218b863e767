"""`hangman join`: from whatever was given, if anything, to a server and a room."""

from client.address import Address, split_target
from client.app import discovery
from client.app.discovery import Found
from client.app.identity import room_left_by_a_crash, usual_name
from client.app.options import Failure, Wishes
from client.app.take_seat import play_in_room
from client.connection import Connection
from client.ui.frontend import Front, confirm
from shared.protocol import Refusal, RoomRow
from shared.text import plural

_NOTHING_FOUND = "No Hangman server answers: it may be on another network, behind a firewall or in a container."


async def join(front: Front, wishes: Wishes, address: Address | None, code: str | None, new: bool) -> None:
    servers = [await discovery.look_at(address)] if address else await discovery.on_this_computer()
    if code and servers and await _try_room(front, wishes, servers, code, is_last_hope=address is not None):
        return
    if code or not servers:
        front.console.say("Looking for a game on the network...")
        nearby = await discovery.on_the_network()
        if code and (servers or nearby):
            if not await _try_room(front, wishes, nearby, code, is_last_hope=False):
                raise Failure(f"There is no room {code} on this computer or this network. Check the code.")
            return
        servers = nearby
    if not servers:
        address, typed_code = await _ask_address(front)
        await join(front, wishes, address, typed_code or code, new)
    elif choice := await (_choose_server(front, servers) if new else _choose_room(front, servers, wishes)):
        async with Connection(choice[0]) as connection:
            await play_in_room(front, connection, wishes, choice[1], send_words=True)


async def _try_room(front: Front, wishes: Wishes, servers: list[Found], code: str, is_last_hope: bool) -> bool:
    # An unlisted room is on no list, so every server is tried, but first those that list the code.
    for server in sorted(servers, key=lambda server: all(row.room != code for row in server.rooms)):
        try:
            async with Connection(server.address) as connection:
                await play_in_room(front, connection, wishes, code)
            return True
        except Refusal as refusal:
            if refusal.code != "no_such_room" or is_last_hope:
                raise
    return False


async def _ask_address(front: Front) -> tuple[Address, str | None]:
    if not front.console.is_interactive:
        raise Failure(f"{_NOTHING_FOUND} Give its address: hangman join ADDRESS")
    problem = _NOTHING_FOUND
    while True:
        typed = await front.ask(f"{problem} Type its address or link:")
        try:
            address, code = split_target(typed.removeprefix("hangman join").split())
            if address:
                await discovery.look_at(address)
                return address, code
        except (ValueError, ConnectionError) as error:
            problem = str(error)


async def _choose_server(front: Front, servers: list[Found]) -> tuple[Address, None]:
    labels = {str(number): _label(server) for number, server in enumerate(servers, 1)}
    key = await front.choose("Open the room on which server?", labels) if len(servers) > 1 else "1"
    return servers[int(key) - 1].address, None


async def _choose_room(front: Front, servers: list[Found], wishes: Wishes) -> tuple[Address, str | None] | None:
    rooms = [(server, row) for server in servers for row in server.rooms]
    for server in servers:
        if code := room_left_by_a_crash(
            server.address, wishes.name or usual_name(), [row.room for row in server.rooms]
        ):
            return server.address, code
    rooms = [(server, row) for server, row in rooms if not row.locked]
    # A room that everyone walked away from must not stand between a newcomer and the one game that is on.
    likely = [(server, row) for server, row in rooms if row.online] or rooms
    if len(likely) == 1:
        return likely[0][0].address, likely[0][1].room
    if not rooms:
        is_wanted = await confirm(front, f"There is no open room on {servers[0].name} yet. Open one?")
        return await _choose_server(front, servers) if is_wanted else None
    labels = {
        str(number): _describe(row) + (f", on {_label(server)}" if len(servers) > 1 else "")
        for number, (server, row) in enumerate(rooms, 1)
    }
    key = await front.choose("Which room?", labels | {"n": "Open a new room"})
    if key == "n":
        return await _choose_server(front, servers)
    server, row = rooms[int(key) - 1]
    return server.address, row.room


def _label(server: Found) -> str:
    return server.name if server.name == str(server.address) else f"{server.name} ({server.address})"


def _describe(row: RoomRow) -> str:
    doing = "paused" if not row.online else "waiting" if row.phase == "lobby" else "playing"
    whose = f"{row.host}'s room, " if row.host else ""
    return f"{row.room}  {whose}{plural(row.players, 'player')}, {doing}{', password' * row.has_password}"
