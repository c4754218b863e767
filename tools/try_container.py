"""Builds the Dockerfile with buildah and plays on the result, where there is no Docker and no image can be pulled.

Usage: python -m tools.try_container. It needs root, buildah and debootstrap.

The base is a stand-in: Debian 12 with its own Python, under the name that the Dockerfile asks for. It is made once and
kept in the user's cache folder, apart from any real images. Containers share the host's network, and use loopback.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tests.support.processes import until
from tests.support.serving import get
from tests.support.wire import Player, play

ROOT = Path(__file__).parents[1]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
BASE = "docker.io/library/" + re.findall(r"^FROM (\S+)", DOCKERFILE, re.MULTILINE)[0]
CACHE = user_cache_path("hangman-container")
BUILDAH = ["buildah", "--root", str(CACHE / "images"), "--runroot", str(CACHE / "run"), "--storage-driver", "vfs"]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def buildah(*arguments: object, input: str = "") -> str:
    command = [*BUILDAH, *map(str, arguments)]
    return subprocess.run(command, input=input, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def make_base() -> None:
    container = buildah("from", "scratch")
    folder = Path(buildah("mount", container))
    packages = "--include=python3,python3-pip,python-is-python3,ca-certificates"
    subprocess.run(["debootstrap", "--variant=minbase", packages, "bookworm", folder], check=True)
    for file in (*folder.glob("usr/lib/python3*/EXTERNALLY-MANAGED"), *folder.glob("var/cache/apt/archives/*.deb")):
        file.unlink()
    # The build must trust whatever this computer trusts, to reach the package index from here.
    shutil.copyfile(CERTIFICATES, f"{folder}{CERTIFICATES}")
    path = "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    variables = (path, "LANG=C.UTF-8", f"SSL_CERT_FILE={CERTIFICATES}", f"PIP_CERT={CERTIFICATES}")
    buildah("config", *(f"--env={each}" for each in variables), container)
    buildah("commit", "--quiet", "--rm", container, BASE)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@contextmanager
def serving(run: list[str], port: int, *command: str) -> Iterator[None]:
    """At the end buildah kills it outright, and complains of that."""
    with subprocess.Popen([*BUILDAH, *run, *command], stdin=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            until(lambda: is_listening(port) or process.poll() is not None)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
    until(lambda: not is_listening(port))


def try_out(container: str, data: str) -> None:
    config = json.loads(buildah("inspect", container))["Docker"]["config"]
    port, ssh_port = free_port(), free_port()
    shutil.chown(data, int(config["User"]))
    run = ["run", f"--volume={data}:/data", "--env=HANGMAN_HOST=127.0.0.1", f"--env=PORT={port}", container, "--"]
    address = f"127.0.0.1:{port}"
    assert buildah(*run, "id", "-u") == "10001"
    assert set(config["ExposedPorts"]) == {"8765/tcp", "2222/tcp"}

    with serving(run, port, *config["Cmd"]):
        buildah(*run, *config["Healthcheck"]["Test"][1:])
        assert all(get(port, path)[0] == 200 for path in ("/", "/main.js", "/locales/en.json"))
        with Player(f"ws://{address}/ws") as ann:
            ann.create(["cabbage"]).do("start")
            play([ann], "ca")
    print("The image's own command serves the page and passes its health check.")

    with serving(run, port, *config["Cmd"]), Player(f"ws://{address}/ws") as again:
        assert again.join(ann.room).board == "ca??a??"
        assert play([again], "bge")["round"]["outcome"] == "won"
        print("After a kill and a restart on the same volume, the word was played to its end.")
        buildah(*run, "hangman", "join", address, ann.room, "--name", "Bob")
        again.wait_for(lambda state: any(event.get("name") == "Bob" for event in state["events"]))
        assert "guessed e" in buildah(*run, "hangman", "solo", input="e\n")
        print("The image's client joined that room, and played alone.")
        with (
            serving(run, ssh_port, "hangman", "gateway", address, "--host", "127.0.0.1", "--port", str(ssh_port)),
            socket.create_connection(("127.0.0.1", ssh_port)) as guest,
        ):
            assert guest.recv(8) == b"SSH-2.0-"
        print("The image's gateway answers ssh.")


def main() -> None:
    if os.geteuid() or not (shutil.which("buildah") and shutil.which("debootstrap")):
        sys.exit("This needs root, buildah and debootstrap.")
    os.environ["BUILDAH_ISOLATION"] = "chroot"
    buildah("rm", "--all")  # whatever an interrupted run has left in this script's own folder
    if BASE not in buildah("images", "--format", "{{.Name}}:{{.Tag}}").split():
        make_base()
    build = ["build", "--pull-never", "--format=docker", "--tag=hangman", str(ROOT)]
    subprocess.run([*BUILDAH, *build], check=True)
    try:
        with TemporaryDirectory() as data:
            try_out(buildah("from", "--pull-never", "hangman"), data)
    finally:
        buildah("rmi", "--force", "hangman")


if __name__ == "__main__":
    main()
