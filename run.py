#!/usr/bin/env python3
"""Runs Hangman from a clone, and sets up what that needs inside the clone.

python3 run.py [ARGUMENTS]          hangman
python3 run.py server [FLAGS]       hangman-server
python3 run.py test [FLAGS]         the tests
python3 run.py dev COMMAND          any command, with the development tools installed
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = "Scripts" if os.name == "nt" else "bin"


def find_uv() -> str:
    home = ROOT / ".uv"
    if uv := shutil.which("uv") or shutil.which("uv", path=str(home)):
        return uv
    # Moved into place when whole, since several terminals may start at once.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".uv-") as scratch:
        pip = [sys.executable, "-m", "pip"]
        if subprocess.run([*pip, "--version"], capture_output=True).returncode:
            subprocess.run([sys.executable, "-m", "venv", f"{scratch}/venv"], check=True)
            pip[0] = f"{scratch}/venv/{BIN}/python"
        subprocess.run(
            [*pip, "install", "--quiet", "--disable-pip-version-check", "--target", f"{scratch}/uv", "uv"], check=True
        )
        home.mkdir(exist_ok=True)
        name = "uv.exe" if os.name == "nt" else "uv"
        return str(Path(scratch, "uv", "bin", name).replace(home / name))


def main() -> None:
    verb, rest = sys.argv[1] if sys.argv[1:] else "", sys.argv[2:]
    commands = {"server": ["hangman-server", *rest], "test": ["pytest", "-n", "auto", *rest], "dev": rest}
    command = commands.get(verb, ["hangman", *sys.argv[1:]])
    if not command:
        sys.exit(__doc__)
    wanted = ["--all-extras"] if verb in ("test", "dev") else ["--no-dev"]
    if command[0] == "hangman" and verb != "dev" and {"gateway", "--ssh"} & {word.split("=")[0] for word in command}:
        wanted += ["--extra", "ssh"]
    tools = ROOT / os.environ.get("UV_PROJECT_ENVIRONMENT", ".venv") / BIN
    if not tools.exists():
        print("Setting up, once. This takes a few seconds...", file=sys.stderr)
    try:
        subprocess.run([find_uv(), "sync", "--quiet", "--frozen", "--inexact", *wanted], cwd=ROOT, check=True)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed. It needs the internet once, and pip or uv (https://docs.astral.sh/uv/).")
    if verb in ("test", "dev"):
        os.chdir(ROOT)
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    if not (program := shutil.which(command[0])):
        sys.exit(f"There is no command {command[0]}.")
    if os.name == "nt":  # which has no exec
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([program, *command[1:]]))
    os.execv(program, command)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
