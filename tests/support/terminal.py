"""A program on a real pseudo-terminal, and the screen that a person would see."""

import contextlib
import os
import select
import signal
import subprocess

import pyte
import pytest

from tests.support.processes import until
from tests.support.text_screen import Screen, shows

termios = pytest.importorskip("termios", reason="needs pseudo-terminals")
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "tab": "\t", "ctrl-c": "\x03"}


class Terminal:
    def __init__(self, command, env, columns=80, rows=24):
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, (rows, columns))
        self.modes_before = self.modes
        self.screen = Screen(columns, rows)
        self.screen.write_process_input = self.type  # answers "where is the cursor?"
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), self._slave)
        self.process = subprocess.Popen(command, env=env, cwd=env["HOME"], start_new_session=True, **pipes)

    @property
    def modes(self):
        return termios.tcgetattr(self._slave)

    @property
    def text(self):
        while select.select([self._master], [], [], 0)[0]:
            data = os.read(self._master, 65536)
            self.raw += data
            self._stream.feed(data)
        return self.screen.text

    def wait_for(self, *texts):
        until(lambda: shows(self.text, texts), lambda: f"Wanted {texts} in:\n{self.text}")
        return self.text

    def type(self, text):
        os.write(self._master, text.encode())

    def press(self, *keys):
        self.type("".join(KEYS[key] for key in keys))

    def enter(self, line=""):
        self.type(line + "\r")

    def resize(self, columns, rows):
        termios.tcsetwinsize(self._master, (rows, columns))
        self.screen.resize(rows, columns)
        self.process.send_signal(signal.SIGWINCH)

    def exit_status(self):
        until(lambda: self.text and self.process.poll() is not None, lambda: self.text)
        assert "Traceback" not in self.text
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in (self._master, self._slave):
            with contextlib.suppress(OSError):
                os.close(descriptor)
