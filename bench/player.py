"""The least that a benchmark needs of a client."""

import secrets
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from bench.processes import Server
from shared.protocol import Command, Create, Join, Refused, decode_message, encode


class Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._token = secrets.token_hex(16)

    @classmethod
    async def connect(cls, server: Server) -> "Player":
        return cls(await connect(server.url, proxy=None, compression=None, ping_interval=None, max_queue=None))

    async def send(self, command: Command) -> None:
        await self.socket.send(encode(command), text=True)

    async def receive(self) -> Any:
        message = decode_message(await self.socket.recv(decode=False))
        if isinstance(message, Refused):
            raise RuntimeError(f"The server refused: {message.message}")
        return message

    async def ask(self, command: Command) -> Any:
        """The answer to a command that has an id. States on the way are passed over."""
        await self.send(command)
        while getattr(message := await self.receive(), "id", None) != command.id:
            pass
        return message

    async def create(self, name: str, **settings: object) -> str:
        return str((await self.ask(Create(name, self._token, settings, id=1))).room)

    async def join(self, room: str, name: str) -> str:
        return str((await self.ask(Join(room, name, self._token, id=1))).player)
