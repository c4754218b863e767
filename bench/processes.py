"""Starts servers on loopback, each on one core, and reads what they use. Linux only."""

import os
import resource
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

HOST = "127.0.0.1"
RUNS = 3
START_LIMIT_S = 30
_CORES = sorted(os.sched_getaffinity(0))
LOAD_CORE, SERVER_CORE = _CORES[0], _CORES[-1]


def prepare() -> None:
    """Keep this process off the server's core, and allow an open file for each player."""
    if LOAD_CORE == SERVER_CORE:
        sys.exit("Two cores are needed: one for the server and one for the load.")
    os.sched_setaffinity(0, {LOAD_CORE})
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the children are ended too
    # Programs start from cached bytecode, as they do for a user, whatever this shell says.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(user_cache_path("hangman-bench-bytecode"))
    with hangman_server():
        pass


@contextmanager
def running(command: Sequence[object], core: int, **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(["taskset", "--cpu-list", str(core), *map(str, command)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def cpu_s(pid: int) -> float:
    """User and system time of all threads."""
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def rss_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


@dataclass
class Server:
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"ws://{HOST}:{self.port}/ws"


@contextmanager
def serving(*command: object, core: int = SERVER_CORE) -> Iterator[Server]:
    """Runs the command with a free port as its last argument, and waits until it answers there."""
    with socket.create_server((HOST, 0)) as listener:
        port = listener.getsockname()[1]
    quiet, env = subprocess.DEVNULL, os.environ | {"NODE_ENV": "production"}
    with running([*command, port], core, stdout=quiet, stderr=quiet, env=env) as process:
        deadline = time.monotonic() + START_LIMIT_S
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"This did not start: {' '.join(map(str, command))} {port}")
            time.sleep(0.005)
        yield Server(process.pid, port)


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection((HOST, port), START_LIMIT_S) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        connection.recv(1)
        return True
    return False


@contextmanager
def hangman_server(store: object = None, limits: bool = False) -> Iterator[Server]:
    """By default on a new SQLite file, with no limits on an address."""
    with TemporaryDirectory() as folder:
        flags = ("--host", HOST, "--store", store or Path(folder, "store.db"))
        lifted = () if limits else ("--max-per-address", 0)
        with serving(sys.executable, "-m", "server", *flags, *lifted, "--port") as server:
            yield server
