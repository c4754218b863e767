"""Reads a file in a process of its own, with caps on memory and time.

The spreadsheet parser ends its whole process when a file makes it ask for too much memory.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import msgpack

from shared.protocol import Words
from shared.sentences import Params
from shared.wordlist.reader import Request, read_here
from shared.wordlist.report import WordFileError
from shared.wordlist.result import WordList

MEMORY_BYTES = 384 << 20
SECONDS = 20

Result = TypeVar("Result", WordList, Words)


def read_apart(request: Request, result: type[Result]) -> Result:
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            input=msgpack.encode((request, result is Words)),
            capture_output=True,
            # Python imports from the working folder first, and the user's may hold anything.
            cwd=Path(__file__).parents[2],
            timeout=SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise WordFileError("file.too_heavy") from None
    key, params, found = msgpack.decode(child.stdout, type=tuple[str, Params, bytes])
    if key:
        raise WordFileError(key, **params)
    return msgpack.decode(found, type=result)


def reply(question: bytes) -> bytes:
    """The key and parameters of an error, or else what was found."""
    request, as_answer = msgpack.decode(question, type=tuple[Request, bool])
    try:
        found = read_here(request)
    except WordFileError as error:
        return msgpack.encode((error.key, error.params, b""))
    return msgpack.encode(("", {}, msgpack.encode(found.answer() if as_answer else found)))


def _cap_this_process() -> None:  # pragma: no cover (only the child may run it)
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


if __name__ == "__main__":  # pragma: no cover
    _cap_this_process()
    sys.stdout.buffer.write(reply(sys.stdin.buffer.read()))
