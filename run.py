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


def set_up(step: str, *command: str, **variables: str) -> None:
    """The command prints its own reason for failing."""
    if subprocess.run(command, cwd=ROOT, env={**os.environ, **variables}).returncode:
        sys.exit(f"The set-up could not {step}. The reason is above.")


def find_uv() -> str:
    home = ROOT / ".uv"
    if uv := shutil.which("uv") or shutil.which("uv", path=str(home)):
        return uv
    step = "install uv (https://docs.astral.sh/uv/), which you can also install yourself"
    # It is moved into place when whole, since several terminals may start at once.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".uv-") as scratch:
        pip = [sys.executable, "-m", "pip"]
        if subprocess.run([*pip, "--version"], capture_output=True).returncode:
            set_up(step, sys.executable, "-m", "venv", f"{scratch}/venv")
            pip[0] = f"{scratch}/venv/{BIN}/python"
        # Nothing is installed outside the clone, so the user's rules on where pip may install do not apply.
        flags = ["--quiet", "--disable-pip-version-check", "--no-user", "--target", f"{scratch}/uv"]
        set_up(step, *pip, "install", *flags, "uv", PIP_REQUIRE_VIRTUALENV="0")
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
    # A school's proxy signs with an authority that only the system knows. Older versions of uv use the second name.
    os.environ.setdefault("UV_NATIVE_TLS", os.environ.setdefault("UV_SYSTEM_CERTS", "1"))
    set_up("install the libraries", find_uv(), "sync", "--quiet", "--frozen", "--inexact", *wanted)
    if verb == "test" and not any(os.path.lexists(word.partition("::")[0]) for word in rest):
        os.chdir(ROOT)  # No tests are named from here, so pytest is to find them all.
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
