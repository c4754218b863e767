"""The ssh gateway of `hangman host --ssh`. It is a process of its own, so that its drawing never delays a room."""

import asyncio
import re
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import NamedTuple

from client.address import Address, SshAddress
from client.embedded import CannotServe

_READY = re.compile(r"on port (\d+)\b.*(SHA256:[\w+/]+)")


class RunningGateway(NamedTuple):
    address: SshAddress
    fingerprint: str


def require_extra() -> None:
    if not find_spec("asyncssh"):
        raise CannotServe('Guests by ssh need the extra "ssh". In a clone, install ".[ssh]" with uv tool, pipx or pip.')


@asynccontextmanager
async def gateway_process(
    server: Address, bound_to: str, port: int, public_host: str, locale: str
) -> AsyncIterator[RunningGateway]:
    require_extra()
    flags = [f"--host={bound_to}", f"--port={port}", f"--public-host={public_host}", f"--locale={locale}"]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "client", "gateway", str(server), *flags, "--until-input-ends"),
        # However this process dies, the system closes the pipe, and that ends the gateway.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # a Ctrl-C that only answers a question here is not for it
    )
    assert process.stdin and process.stdout
    last_said = "The ssh gateway did not start."
    try:
        while line := (await process.stdout.readline()).decode(errors="replace"):
            if ready := _READY.search(line):
                yield RunningGateway(SshAddress(public_host, int(ready[1])), ready[2])
                return
            last_said = line.strip()
        raise CannotServe(last_said.replace("--port", "--ssh PORT"))
    finally:
        process.stdin.close()
        try:
            await asyncio.wait_for(process.communicate(), 3)
        except TimeoutError:
            process.kill()
            await process.wait()
