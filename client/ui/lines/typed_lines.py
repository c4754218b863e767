"""Feeds lines from a terminal or a pipe to a game, for plain mode and the presets."""

import asyncio
from collections.abc import Callable

from client.play.answers import is_quit
from client.play.controller import Game
from client.ui.first_of import first_of
from client.ui.lines.console import Console

# A person decides when to give up on a server. A script must not wait for ever.
PIPE_PATIENCE_S = 15


async def type_into(game: Game, console: Console, is_done: Callable[[], object] = lambda: False) -> None:
    """Plays lines, each after the answer to the one before, until the player quits or `is_done`."""
    while not game.has_quit:
        await first_of(console.peek(), game.until(is_done))
        if not is_done() and not console.is_interactive and not is_quit(await console.peek(), game.model.t):
            await _until_ready(game)
        # A line that was not played is the answer to the next question.
        if is_done():
            return
        is_stale = console.line_is_stale
        await game.submit(await console.read(), is_stale)


async def _until_ready(game: Game) -> None:
    """A script cannot see whose turn it is, so its lines wait for bots and pauses, though never for people."""
    model = game.model

    def must_wait() -> bool:
        mover = model.mover
        if model.has_company or model.state.paused or model.daily_is_over or model.state.challenge:
            return False
        return model.state.phase == "reveal" or model.is_done or (mover is not None and mover.bot)

    await game.until(lambda: not model.is_online or not must_wait())
    try:
        await asyncio.wait_for(game.until(lambda: model.is_online), PIPE_PATIENCE_S)
    except TimeoutError:
        raise ConnectionError(model.t("link.is_gone", address=model.address)) from None
