"""Reads the word files that pages send."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from server.net.limits import Guard
from shared.protocol import Ok, ReadWords, Words, refusal, refusal_for
from shared.protocol.word_files import SENT_FILE_BYTES

# Each command counts once against an address's allowance, and so does each of these. The largest file counts about 50.
SENT_BYTES_EACH = 128 * 1024
READING_SECONDS_EACH = 0.25
HELD_BYTES = 16 * SENT_FILE_BYTES
# Any text of this size is read sooner than a process starts.
SHORT_TEXT_BYTES = 8 * 1024
SMALL_FILE_BYTES = 256 * 1024


class Readers:
    """A server's queues: for short texts, for small files and for large ones.

    Each reads one file at a time, which bounds the memory. A file waits only for others of its size.
    """

    def __init__(self) -> None:
        # Each connection's file, kept so that other columns can be chosen without sending it again. Oldest first.
        self.held: dict[Upload, bytes] = {}
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, queue: str, address: str) -> AsyncIterator[None]:
        """An address has one place in a queue, so addresses take turns."""
        place, reader = (self._locks.setdefault(key, asyncio.Lock()) for key in ((queue, address), queue))
        async with place, reader:
            yield


class Upload:
    """One connection's file."""

    def __init__(self, guard: Guard, address: str, readers: Readers) -> None:
        self._guard, self._address, self._readers = guard, address, readers
        self._held = readers.held
        self._next_part = 0  # 0 when no file is under way.
        self._is_closed = False

    async def take(self, command: ReadWords) -> Words | Ok:
        self._guard.spend(self._address, "word_files", 1 + len(command.data) // SENT_BYTES_EACH)
        if not command.again:
            self._add(command)
            if command.more:
                return Ok()
        queue = _queue_for(self._whole_file())
        async with self._readers.turn(queue, self._address):
            # Others from this address may have used up the allowance, or pushed the file out, while this one waited.
            self._guard.spend(self._address, "word_files", 0)
            return await self._read(self._whole_file(), command, in_child=queue != "short")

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

    def _whole_file(self) -> bytes:
        if self not in self._held or self._next_part:
            raise refusal("bad_word", "file.not_held")
        self._held[self] = data = self._held.pop(self)
        return data

    async def _read(self, data: bytes, command: ReadWords, in_child: bool) -> Words:
        # Slow to import, and a solo game never needs it.
        from shared.wordlist import WordFileError, child, reader, table

        request = table.Request(
            data, command.columns, command.sheet, command.language, command.encoding, command.separator
        )
        began = time.monotonic()
        try:
            if not in_child:
                return await asyncio.to_thread(lambda: reader.read(request).answer())
            process = child.Child()
            try:
                return await asyncio.to_thread(process.read, request, Words)
            finally:
                process.stop()  # A server that is stopping would otherwise wait for the thread.
        except WordFileError as error:
            raise refusal_for("bad_word", error) from None
        finally:
            self._guard.count(self._address, "word_files", int((time.monotonic() - began) / READING_SECONDS_EACH))


def _queue_for(data: bytes) -> str:
    from shared.wordlist.reader import is_document

    if len(data) <= SHORT_TEXT_BYTES and not is_document(data):
        return "short"
    return "small" if len(data) <= SMALL_FILE_BYTES else "large"
