"""Plays a word under Wine: `hangman host` and `hangman join` on a Windows Python, with a guest in Chromium.

Usage: python -m tools.try_windows. It needs wine, micromamba, uv and chromium.

The Windows Python comes from conda-forge, gets the locked Windows wheels, and is kept in the user's cache folder.
Both commands run in plain mode, on pipes. The browser is this computer's own, and all traffic stays on loopback.
"""

import os
import re
import shutil
import socket
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from platformdirs import user_cache_path
from playwright.sync_api import expect, sync_playwright

from run import find_uv
from tests.support.processes import until

ROOT = Path(__file__).parents[1]
CACHE = user_cache_path("hangman-windows")
PYTHON = CACHE / "python"
VERSION = "3.11"  # later ones ask WMI what system they are on, which crashes Wine 8
RESETS = 50
FIRST_START_S = 300
WINE = os.environ | {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download them
    "WINEPATH": f"Z:{PYTHON}/Library/bin",
    "PYTHONPYCACHEPREFIX": f"Z:{CACHE}/bytecode",
    "PYTHONDONTWRITEBYTECODE": "",
}


def install() -> None:
    if not (PYTHON / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"]
        subprocess.run([*create, "--prefix", PYTHON, f"python={VERSION}"], check=True)
    export = [find_uv(), "export", "--frozen", "--no-dev", "--no-emit-project"]
    locked = subprocess.run(export, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    target = ["--target", PYTHON / "Lib/site-packages", "--python-platform=windows", f"--python-version={VERSION}"]
    subprocess.run([find_uv(), "pip", "install", "--quiet", *target, "--requirements=-"], input=locked, check=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=WINE, capture_output=True, check=True)
    # The first start compiles everything, which takes longer than the game should have to wait.
    with hangman("solo") as first:
        first.enter("e")
        first.process.stdin.close()
        first.process.wait(FIRST_START_S)
        first.says("guessed e")
    print("hangman solo took a guess.")


class Program:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process, self.text = process, ""
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self.text += line.decode(errors="replace")

    def says(self, pattern: str) -> re.Match[str]:
        return until(lambda: re.search(pattern, self.text), lambda: f"Wanted {pattern} in:\n{self.text}")

    def enter(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\r\n".encode())
        self.process.stdin.flush()

    def quit(self) -> None:
        self.enter("/quit")
        until(lambda: self.process.poll() is not None, lambda: self.text)
        assert self.process.returncode == 0 and not re.search("Traceback|\x1b", self.text), self.text


@contextmanager
def hangman(*arguments: str) -> Iterator[Program]:
    command = ["wine", PYTHON / "python.exe", "-m", "client", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, cwd=ROOT, env=WINE, **pipes)
    try:
        yield Program(process)
    finally:
        process.kill()
        process.wait()


def reset_at_once(port: int) -> None:
    """As a port scanner or a phone that changes networks does. One used to close the port for good."""
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def play(folder: Path) -> None:
    # Not a workbook: Wine 8 lacks bcryptprimitives.dll, which their reader needs and Windows has.
    (folder / "words.csv").write_bytes(b"Word,Hint\r\ncabbage,a leafy vegetable\r\n")
    files = ("--words", f"Z:{folder}/words.csv", "--store", f"Z:{folder}/hangman.db", "--turn-seconds", "0")
    with hangman("host", "--host", "127.0.0.1", "--port", "0", "--no-announce", "--name", "Ann", *files) as ann:
        address, port, code = ann.says(r"hangman join (127\.0\.0\.1:(\d+)) (\w+)").groups()
        for _ in range(RESETS):
            reset_at_once(int(port))
        print(f"hangman host read a CSV file and opened a room, and {RESETS} connections reset at once.")
        with hangman("join", address, code, "--name", "Bob") as bob, sync_playwright() as playwright:
            ann.says("Bob joined")
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"http://{address}/#{code}")
            page.fill("#name", "Cy")
            page.press("#name", "Enter")
            ann.says("Cy joined")
            print("hangman join and the browser got in.")

            ann.enter("/start")
            ann.says("(?i)your turn")
            ann.enter("a")
            bob.says("(?i)your turn")
            bob.enter("b")
            expect(page.locator("#word b")).to_have_text(["", "a", "b", "b", "a", "", ""])
            page.get_by_role("button", name="C", exact=True).click()
            bob.says("Cy guessed c")
            bob.enter("/solve cabbage")
            ann.says("cabbage")
            expect(page.locator("#word b")).to_have_text([*"cabbage"])
            print("Each of the three guessed, and the word was won.")
            bob.quit()
        ann.enter(f"/report Z:{folder}/report.csv")
        until(lambda: (folder / "report.csv").exists(), lambda: ann.text)
        ann.quit()
        assert (folder / "report.csv").read_text(encoding="utf-8").count("cabbage") == 3
        print("The host saved the report, and both commands quit with status 0.")


def main() -> None:
    if missing := [name for name in ("wine", "micromamba", "chromium") if not shutil.which(name)]:
        sys.exit(f"This needs {' and '.join(missing)}.")
    install()
    with TemporaryDirectory() as folder:
        play(Path(folder))


if __name__ == "__main__":
    main()
