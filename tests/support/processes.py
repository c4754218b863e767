"""The real commands, as processes."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

PATIENCE_S = 20
BIN = Path(sys.executable).parent
HANGMAN = str(BIN / "hangman")
HANGMAN_SERVER = str(BIN / "hangman-server")


def until(condition, describe=lambda: ""):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, f"It never happened.\n{describe()}"
        time.sleep(0.01)
    return value


def environment(home, **extra):
    """An account of its own, with none of the developer's settings."""
    own = ("HANGMAN_", "XDG_", "NO_COLOR", "PORT", "COLUMNS", "LINES")
    own += ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"HOME": str(home), "LC_ALL": "C.UTF-8", "TERM": "xterm-256color"} | extra


class ServerProcess:
    """`hangman-server` on loopback. After `kill`, `start` brings it back on the same port."""

    def __init__(self, folder, *flags, env=None, program=None):
        self.program = program
        self.flags = [str(flag) for flag in flags]
        self.env = environment(folder, **(env or {}))
        self.port = 0
        self._log = folder / f"server-{id(self)}.log"
        self.start()

    def start(self, **options):
        command = [self.program or HANGMAN_SERVER, "--host", "127.0.0.1", "--port", str(self.port), *self.flags]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self.env, **options)
        until(lambda: "running on port" in self.log or self.process.poll() is not None, lambda: self.log)
        assert self.process.poll() is None, self.log
        self.port = int(re.search(r"running on port (\d+)", self.log)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def url(self):
        return f"ws://{self.address}/ws"
