"""Reads the word files that pages send."""

import asyncio
import time

from server.net.limits import Guard
from shared.protocol import Ok, ReadWords, Words, refusal, refusal_for
from shared.protocol.word_files import SENT_FILE_BYTES

# Each command counts once against an address's allowance, and so does each of these. The largest file counts about 50.
SENT_BYTES_EACH = 128 * 1024
READING_SECONDS_EACH = 0.25
HELD_BYTES = 16 * SENT_FILE_BYTES


class Upload:
    """One connection's file. `reading` is the server's: it reads one at a time, so one cap on memory covers all."""

    def __init__(self, guard: Guard, address: str, reading: asyncio.Lock) -> None:
        self._guard, self._address, self._reading = guard, address, reading
        self._held = guard.held_files  # the oldest is first
        self._next_part = 0  # 0 when no file is under way.
        self._is_closed = False

    async def take(self, command: ReadWords) -> Words | Ok:
        self._guard.spend(self._address, "word_files", 1 + len(command.data) // SENT_BYTES_EACH)
        if not command.again:
            self._add(command)
            if command.more:
                return Ok()
        async with self._reading:
            # Others from this address may have used up the allowance while this one waited.
            self._guard.spend(self._address, "word_files", 0)
            if self not in self._held or self._next_part:
                raise refusal("bad_word", "file.not_held")
            self._held[self] = data = self._held.pop(self)
            return await self._read(data, command)

    def close(self) -> None:
        """The connection has ended, though commands that it sent may still be carried out."""
        self._is_closed = True
        self._held.pop(self, None)

    def _add(self, command: ReadWords) -> None:
        before = self._held.pop(self, None)
        if self._is_closed or (command.part and (before is None or command.part != self._next_part)):
            raise refusal("bad_word", "file.not_held")
        data = before + command.data if before and command.part else command.data
        if len(data) > SENT_FILE_BYTES:
            raise refusal("bad_word", "file.too_large", megabytes=SENT_FILE_BYTES >> 20)
        self._held[self] = data
        self._next_part = command.part + 1 if command.more else 0
        excess = sum(map(len, self._held.values())) - HELD_BYTES
        while excess > 0:
            excess -= len(self._held.pop(next(iter(self._held))))

    async def _read(self, data: bytes, command: ReadWords) -> Words:
        # Slow to import, and a solo game never needs it.
        from shared.wordlist import WordFileError
        from shared.wordlist.reader import Request, read_for_server

        request = Request(data, command.columns, command.sheet, command.language)
        began = time.monotonic()
        try:
            return await asyncio.to_thread(read_for_server, request)
        except WordFileError as error:
            raise refusal_for("bad_word", error) from None
        finally:
            self._guard.count(self._address, "word_files", int((time.monotonic() - began) / READING_SECONDS_EACH))
