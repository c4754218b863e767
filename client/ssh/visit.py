"""All that a guest can do: pick or open a room on the gateway's one server, and play in it with no files."""

from contextlib import AsyncExitStack, suppress

from client.address import Address, SshAddress, as_code
from client.app.identity import Identity, Saved
from client.app.join import describe
from client.app.options import Options
from client.app.take_seat import leave, play, seat
from client.connection import Connection
from client.play.controller import Game
from client.ssh.guests import Guest
from client.ui.frontend import ask_name, by_number, open_front
from client.ui.styled import Line
from client.ui.terminal import Quit, Terminal
from shared.protocol import GetRooms, Join, Refusal, Rooms
from shared.sentences import Problem


class Visit:
    def __init__(self, terminal: Terminal, guest: Guest, peer: str, server: Address, gateway: SshAddress) -> None:
        self._front, self._t = open_front(terminal), terminal.t
        self._guest, self._peer, self._server, self._gateway = guest, peer, server, gateway

    async def run(self, code: str | None) -> int:
        """The exit status."""
        farewell = ""
        try:
            await self._find_a_seat(code)
        except Quit as end:
            farewell = str(end)
        except (Problem, Refusal) as error:
            self._front.console.say(self._t.word(error))
            return 1
        except ConnectionError as error:
            self._front.console.say(str(error))
            return 1
        self._front.console.say(farewell or self._t("app.goodbye"))
        return 0

    async def _find_a_seat(self, code: str | None) -> None:
        problem: list[Line] = []
        while True:
            try:
                await self._play(code or await self._choose_room(problem))
                return
            except Refusal as refusal:
                code, problem = None, [[("bad", self._t.word(refusal))]]

    def _connect(self) -> Connection:
        return Connection(self._server, t=self._t, on_behalf_of=self._peer)

    async def _choose_room(self, intro: list[Line]) -> str | None:
        """None for a new one."""
        front, t = self._front, self._t
        while True:
            try:
                async with self._connect() as connection:
                    answer = await connection.request(GetRooms())
            except Refusal as refusal:  # the list is where other refusals lead, so this one must end the visit
                raise ConnectionError(t.word(refusal)) from None
            rooms = [row for row in answer.rooms if not row.locked] if isinstance(answer, Rooms) else []
            labels = by_number(describe(row, t) for row in rooms)
            others = {"c": t("ssh.type_code"), "r": t("ssh.refresh"), "n": t("join.new_room")}
            others |= {"m": t("menu.rename"), "q": t("menu.quit")}
            match await front.choose(t("join.which_room"), labels | others, intro):
                case "c":
                    if typed := await front.ask(t("ssh.which_code")):
                        return as_code(typed) or typed
                case "m":
                    self._guest.choose_name(await ask_name(front, default=self._guest.usual_name()))
                case "n":
                    return None
                case "q":
                    raise Quit
                case key if key in labels:
                    return rooms[int(key) - 1].room
            intro = []

    async def _come_back(self, connection: Connection, code: str | None) -> Identity | None:
        """A gateway that has restarted knows no names, but a room does: only someone with a seat gets in without."""
        if code and not self._guest.chosen_name():
            with suppress(Refusal):
                await connection.request(Join(code, "", self._guest.token))
                return Identity("", Saved(self._guest.token))
        return None

    async def _play(self, code: str | None) -> None:
        front, t, guest = self._front, self._t, self._guest
        async with self._connect() as connection, AsyncExitStack() as held:
            identity = await self._come_back(connection, code) or await held.enter_async_context(
                seat(front, guest, connection, Options(), code)
            )
            game = await Game.begin(connection, t)
            guest.choose_name(game.model.me.name)
            room = game.model.state.room
            game.model.ssh_command = self._gateway.command(room)
            if guest.ticket:
                way_back = self._gateway.command(f"{room}+{guest.ticket}")
                front.console.say(t("ssh.way_back", command=way_back))
                game.model.way_back = [t("ssh.way_back", command="").strip(), way_back]
            await play(front, game, identity, [])
            await leave(connection, identity)
