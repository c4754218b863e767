"""A player that tries the commonest letters first. Usage: bot.py ADDRESS CODE"""

import asyncio
import secrets
import sys
from contextlib import suppress

from client.connection import Connection
from shared.protocol import Guess, Join, Refusal, State, Vote


async def play(address: str, code: str) -> None:
    async with Connection(address) as server:
        await server.request(Join(code, "Etaoin", secrets.token_urlsafe()))
        async for state in server:
            if not isinstance(state, State) or not state.round:
                continue
            me = next(player for player in state.players if player.id == server.player)
            tried = state.round.hits + state.round.misses
            with suppress(Refusal):  # the game may have moved on
                if "guess" in me.can and state.turn:
                    letter = next(
                        each for each in "etaoinsrhl" + state.alphabet if each in state.alphabet and each not in tried
                    )
                    await server.request(Guess(letter, state.turn.number))
                elif "vote" in me.can and me.vote is None:
                    await server.request(Vote(again=True))


try:
    asyncio.run(play(*sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
except (Refusal, ConnectionError, ValueError, KeyboardInterrupt) as error:
    sys.exit(str(error))
