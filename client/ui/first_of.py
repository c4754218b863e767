"""Several jobs, of which the first to end ends all."""

import asyncio
from collections.abc import Awaitable


async def first_of(*jobs: Awaitable[object]) -> None:
    """Runs the jobs until one ends, and raises what that one raised."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    next(task for task in tasks if task in done).result()
