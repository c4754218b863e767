"""Reads the word files that pages send."""

import asyncio

from server.net.limits import WORD_FILE_KIB, Guard
from shared.limits import ROWS
from shared.protocol import ReadWords, Refusal, Words
from shared.text import plural
from shared.wordlist import WordFileError, read_bytes


class Upload:
    """One connection's file. `reading` is the server's, so that it reads one at a time."""

    def __init__(self, guard: Guard, address: str, reading: asyncio.Lock) -> None:
        self._guard, self._address, self._reading = guard, address, reading

    async def take(self, command: ReadWords) -> Words:
        self._guard.spend_by_size(self._address, "word files", len(command.data), WORD_FILE_KIB)
        async with self._reading:
            return await _words(command.data)

    def close(self) -> None:
        """The connection has ended."""


async def _words(data: bytes) -> Words:
    try:
        # A full frame takes long enough to hold up other rooms.
        found = await asyncio.to_thread(read_bytes, data)
    except WordFileError as error:
        raise Refusal("bad_word", str(error)) from None
    unlisted = len(found.skipped) - ROWS
    more = [f"{plural(unlisted, 'more entry was', 'more entries were')} skipped."] if unlisted > 0 else []
    return Words(found.lines(), found.skipped[:ROWS], found.notes + more)
