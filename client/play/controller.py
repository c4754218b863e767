"""A seat in a room: keeps the model up to date and carries out typed lines. Every front end drives one of these."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from client.play import commands, wording
from client.play.model import Model
from client.ui.styled import Line, Page
from shared import protocol
from shared.protocol import Chatted, Command, Refusal, State

if TYPE_CHECKING:
    from client.connection import Connection


class View(Protocol):
    def changed(self, before: State | None) -> None:
        """`before` is given only when the state is a new one."""

    def line(self, line: Line) -> None: ...

    def notice(self, text: str) -> None: ...

    def page(self, page: Page) -> None: ...


class Game:
    view: View

    def __init__(self, connection: Connection, model: Model) -> None:
        self.connection = connection
        self.model = model
        self.has_quit = False
        self._news = asyncio.Event()

    @classmethod
    async def begin(cls, connection: Connection, is_solo: bool = False) -> Game:
        """For a connection that has just joined."""
        # The first state follows `joined`, so it is in before this answer.
        info = await _optional(connection, protocol.GetInfo())
        if not connection.state or not connection.player:
            raise ConnectionError("The connection was lost on the way in. Run this again to get your seat.")
        game = cls(connection, Model(connection.state, connection.player, connection.address, is_solo))
        game.model.options = info.settings if isinstance(info, protocol.Info) else []
        await game._fetch_standing()
        invite = None if is_solo else await _optional(connection, protocol.GetInvite(connection.address.link))
        if isinstance(invite, protocol.Invite) and all(len(row) == len(invite.qr) for row in invite.qr):
            game.model.invite = invite
        return game

    async def follow(self) -> None:
        """Shows what happens in the room, until that raises ConnectionError."""
        model = self.model
        async for news in self.connection:
            if isinstance(news, Chatted):
                self.view.line([("name", f"{news.name}: "), ("", news.text)])
            elif not isinstance(news, State):
                model.outage = news.reason or "The connection is lost."
                self.view.changed(None)
            # What came before the game began is already in the model.
            elif news.version > model.state.version or not model.is_online:
                await self._take(news)
            self._news.set()

    async def _take(self, state: State) -> None:
        model, received_at = self.model, time.monotonic()
        if any(event.type == "round_ended" for event in state.events):
            earlier = model.standing
            await self._fetch_standing()
            model.round_counted = model.standing != earlier
        if not model.is_online:
            self.view.line([("good", "Connected again.")])
        before, model.state, model.received_at, model.outage = model.state, state, received_at, None
        model.player_id = self.connection.player or model.player_id
        if not model.can("set_word"):
            model.word_to_set = None
        self.view.changed(before)

    async def _fetch_standing(self) -> None:
        if isinstance(leaders := await _optional(self.connection, protocol.GetLeaders()), protocol.Leaders):
            self.model.standing = leaders.you

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def submit(self, line: str) -> None:
        try:
            action = commands.interpret(line, self.model)
        except commands.Slip as slip:
            self.view.notice(str(slip))
            return
        if action == "quit":
            self.has_quit = True
        elif isinstance(action, Page):
            self.view.page(action)
        elif action is None:
            self.view.changed(None)
        else:
            await self.attempt(action)

    async def attempt(self, command: Command) -> bool:
        try:
            await self.send(command)
        except Refusal as refusal:
            if refusal.code == "disconnected":  # a notice would be gone by the time the game is back
                self.view.line([("bad", refusal.message)])
                return False
            is_text = isinstance(command, protocol.Guess) and len(command.letter) > 1
            advice = " /solve WORD answers" + ("." if self.model.is_solo else ", /say TEXT chats.") if is_text else ""
            self.view.notice(refusal.message + advice)
            return False
        return True

    async def send(self, command: Command) -> None:
        """Returns when the outcome has been shown. Raises Refusal."""
        answer = await self.connection.request(command)
        await self.until(lambda: self.model.state is self.connection.state)
        if isinstance(answer, protocol.Leaders):
            self.view.page(wording.leaderboard(answer.rows))


async def _optional(connection: Connection, command: Command) -> protocol.Answer | None:
    """For what the game can do without."""
    with suppress(Refusal):
        return await connection.request(command)
    return None
