"""Looks after the rooms that no timer here watches: those of dead servers, and those kept long enough."""

import asyncio
from contextlib import suppress

from server.hub import Hub
from server.store import StoreError

ROUND_S = 1
# After a restart every room needs a visit. This many at a time leave room for play, and for the next heartbeat.
MOST_VISITS = 500


async def keep_house(hub: Hub) -> None:
    while True:
        with suppress(StoreError):
            await hub.heartbeat()
            for code in _neglected(hub)[:MOST_VISITS]:
                await hub.tend(code)
                await asyncio.sleep(0)
        await asyncio.sleep(ROUND_S)


def _neglected(hub: Hub) -> list[str]:
    now, living, here = hub.now(), hub.living, hub.store.server_id
    return [
        code
        for code, card in hub.store.cards.items()
        if not card.servers <= living
        or (card.kept_until is not None and card.kept_until <= now)
        # The last socket closed while the store was away.
        or (here in card.servers and not hub.holds(code))
    ]
