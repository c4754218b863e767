"""Reads a file in a process of its own, with caps on memory and time.

The spreadsheet parser ends its whole process when a file makes it ask for too much memory.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from shared.protocol import Words
from shared.sentences import Params
from shared.wordlist.reader import read
from shared.wordlist.report import WordFileError
from shared.wordlist.result import WordList
from shared.wordlist.table import Request

MEMORY_BYTES = 384 << 20
SECONDS = 20

Result = TypeVar("Result", WordList, Words)


class Child:
    """Starts at once, and reads one file."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", f"import {__name__} as child; child.main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Python imports from the working folder first, and the user's may hold anything.
            cwd=Path(__file__).parents[2],
        )

    def read(self, request: Request, result: type[Result]) -> Result:
        with self._process:
            try:
                answer, _ = self._process.communicate(pickle.dumps((request, result is Words)), SECONDS)
                key, params, found = msgpack.decode(answer, type=tuple[str, Params, bytes])
            except (subprocess.TimeoutExpired, DecodeError):
                raise WordFileError("file.too_heavy") from None
            finally:
                self.stop()
        if key:
            raise WordFileError(key, **params)
        return msgpack.decode(found, type=result)

    def stop(self) -> None:
        """Any thread may call it."""
        self._process.kill()


def reply(question: bytes) -> bytes:
    """The key and parameters of an error, or else what was found."""
    request, as_answer = pickle.loads(question)
    try:
        found = read(request)
    except WordFileError as error:
        return msgpack.encode((error.key, error.params, b""))
    # Never a pickle, since a crafted file could have taken this process over.
    return msgpack.encode(("", {}, msgpack.encode(found.answer() if as_answer else found)))


def main() -> None:  # pragma: no cover (only the child may cap itself)
    if sys.platform == "win32":
        import ctypes
        import struct

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION (class 9), with JOB_OBJECT_LIMIT_PROCESS_MEMORY (0x100) and its limit.
        limits = struct.pack("2qI2NIN2I6Q4N", 0, 0, 0x100, *[0] * 12, MEMORY_BYTES, 0, 0, 0)
        kernel.SetInformationJobObject(job, 9, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process.
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # macOS refuses, and so does a system whose own limit is lower.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    sys.stdout.buffer.write(reply(sys.stdin.buffer.read()))
