"""Looks after what no timer here watches: the rooms of dead servers, and rooms and challenges kept long enough."""

import asyncio
from contextlib import suppress

from server.rooms.hub import Hub
from server.store import StoreError

ROUND_S = 1
# After a crash thousands of rooms need a visit. This many share their trips to the store, and leave room for play.
VISITS_AT_ONCE = 50


async def keep_house(hub: Hub) -> None:
    clock = asyncio.get_running_loop().time
    hub.awake_at = hub.now()  # or a stall would go unnoticed until a heartbeat has got through
    while True:
        ends = clock() + ROUND_S
        with suppress(StoreError):
            await hub.heartbeat()
            codes = _neglected(hub)
            # What is left waits for the next round, since a server with a late heartbeat is taken for dead.
            while codes and clock() < ends:
                await asyncio.gather(*map(hub.tend, codes[:VISITS_AT_ONCE]))
                del codes[:VISITS_AT_ONCE]
            with hub.health:
                while clock() < ends and (code := await hub.store.challenge_to_delete(hub.calendar())):
                    await hub.store.delete_challenge(code)
                    await asyncio.sleep(0)
        await asyncio.sleep(max(0, ends - clock()))


def _neglected(hub: Hub) -> list[str]:
    now, living, here = hub.now(), hub.living, hub.store.server_id
    return [
        code
        for code, card in hub.store.cards.items()
        if not card.servers <= living
        or (card.kept_until is not None and card.kept_until <= now)
        # The last socket closed while the store was away.
        or (here in card.servers and code not in hub.cache.rooms)
    ]
