"""Guests on one ssh gateway: when the last sees a guess, and what each costs: python -m bench.ssh [GUESTS]"""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import AsyncExitStack
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import asyncssh

from bench.player import Player
from bench.processes import HOST, SERVER_CORE, Server, cpu_s, hangman_server, prepare, rss_mib, running

GUESSES = 30
PACE_S = 0.4  # between moves, so that each arrives while the last is still being animated
PATIENCE_S = 30


async def wait_for(guest: asyncssh.SSHClientProcess, text: str) -> None:
    await asyncio.wait_for(guest.stdout.readuntil(text), PATIENCE_S)


async def seen_at(guest: asyncssh.SSHClientProcess, pattern: str) -> float:
    output = ""
    while not re.search(pattern, output):
        output = output[-100:] + await asyncio.wait_for(guest.stdout.read(65536), PATIENCE_S)
    return perf_counter()


async def measure(server: Server, port: int, pid: int, count: int) -> None:
    ann = await Player.connect(server, "Ann")
    # With one seat, the guests watch, and one player makes every guess.
    code = (await ann.do("create", settings={"turn_seconds": 0, "max_players": 1}))["room"]
    before_mib, guests = rss_mib(pid), []
    async with AsyncExitStack() as stack:
        for number in range(count):
            nobody = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None, "password": ""}
            ssh = await stack.enter_async_context(asyncssh.connect(HOST, port, username=code, **nobody))
            guests.append(guest := await ssh.create_process(term_type="xterm-256color", term_size=(80, 24)))
            await wait_for(guest, "name")
            guest.stdin.write(f"Guest {number}\r")
            await wait_for(guest, "Ann")
        await ann.do("start")
        await asyncio.gather(*(wait_for(guest, "word 1") for guest in guests))
        times, before_s = [], cpu_s(pid)
        for _ in range(GUESSES):
            turn, round_ = ann.state["turn"], ann.state["round"]
            letter = ann.state["alphabet"][round_["guesses"]]
            news = f"guessed {letter}|The word was" if turn else f"word {round_['number'] + 1}"
            await asyncio.sleep(PACE_S)
            started = perf_counter()
            await (ann.do("guess", letter=letter) if turn else ann.do("vote", again=True))
            times.append((max(await asyncio.gather(*(seen_at(guest, news) for guest in guests))) - started) * 1000)
        print(f"the last of {count} guests sees a move after: median {median(times):.0f} ms, worst {max(times):.0f} ms")
        print(f"gateway CPU for a move and its animation: {(cpu_s(pid) - before_s) / GUESSES * 1000:.0f} ms")
        print(f"memory: {before_mib:.0f} MiB empty, and {(rss_mib(pid) - before_mib) / count:.2f} MiB for each guest")


if __name__ == "__main__":
    prepare()
    with hangman_server() as started, TemporaryDirectory() as home:
        command = [sys.executable, "-m", "client", "gateway", f"{HOST}:{started.port}", "--host", HOST, "--port", 0]
        with running(command, SERVER_CORE, env=os.environ | {"XDG_DATA_HOME": home}, stdout=subprocess.PIPE) as gateway:
            ssh_port = int(re.search(r"on port (\d+)", gateway.stdout.readline())[1])
            asyncio.run(measure(started, ssh_port, gateway.pid, int(sys.argv[1]) if sys.argv[1:] else 20))
