"""Lets ssh connections in. asyncssh refuses whatever is not allowed here or in `session`, forwarding included."""

from __future__ import annotations

import asyncio
import os
import socket
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import asyncssh

from client.address import Address, SshAddress
from client.embedded import CannotServe
from client.ssh.guests import Guests
from client.ssh.session import Session
from client.ssh.visit import Visit
from client.ui.terminal import Terminal
from shared.ports import accept_forever, bind
from shared.sentences import ENGLISH

# Long enough for a newcomer to read ssh's question about the key, and answer it.
LOGIN_S = 45
MOST_LOGINS = 128
MOST_SESSIONS = 8  # on one connection, of which all but the last were refused
KEEPALIVE_S, MOST_UNANSWERED = 5, 3
# The system would hold megabytes for a slow guest, where `Session.unsent_bytes` cannot see them.
_UNSENT_IN_SYSTEM_BYTES = 16 * 1024


def host_key(file: Path) -> asyncssh.SSHKey:
    """Made once, since ssh warns its user of an attack if a host's key changes."""
    try:
        if not file.exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=file.parent)  # which only its owner can read
            with os.fdopen(descriptor, "wb") as new:
                new.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            Path(draft).replace(file)
        return asyncssh.read_private_key(file)
    except OSError as error:
        raise CannotServe(f"Cannot keep the ssh host key in {file}: {error.strerror}.") from None
    except ValueError:
        raise CannotServe(f"The ssh host key {file} is damaged. Delete it, and a new one is made.") from None


async def _log_in(connection: socket.socket, options: asyncssh.SSHServerConnectionOptions) -> None:
    try:
        with suppress(AttributeError, OSError):  # Windows has no such option.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_IN_SYSTEM_BYTES)
        await asyncssh.run_server(connection, config=None, options=options)
    except (OSError, asyncssh.Error):
        connection.close()


class Gateway:
    def __init__(
        self,
        server: Address,
        key: asyncssh.SSHKey,
        most_guests: int,
        public_host: str | None = None,
        locale: str = ENGLISH,
    ) -> None:
        self.server = server
        self.locale = locale  # for a guest whose ssh names none
        self.logging_in: dict[Login, None] = {}  # oldest first
        self.playing: set[Login] = set()
        self._key = key
        self._guests = Guests(key.private_data)
        self._most_guests = most_guests
        self._public_host = public_host

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[int]:
        options = asyncssh.SSHServerConnectionOptions(
            server_factory=partial(Login, self),
            server_host_keys=[self._key],
            config=None,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            errors="replace",
            compression_algs=None,
            keepalive_interval=KEEPALIVE_S,
            keepalive_count_max=MOST_UNANSWERED,
        )
        tasks: set[asyncio.Task[None]] = set()

        def spawn(work: Coroutine[None, None, None]) -> None:
            tasks.add(task := asyncio.create_task(work))
            task.add_done_callback(tasks.discard)

        listener = bind(host, port)
        spawn(accept_forever(listener, lambda connection: spawn(_log_in(connection, options))))
        try:
            yield listener.getsockname()[1]
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            listener.close()
            for login in list(self.logging_in):
                login.connection.abort()
            # Each ssh is left to hang up by itself, or it would drop the output that restores its terminal.
            for login in self.playing:
                login.sessions[-1].end("ssh.stopped")
            await asyncio.gather(*(login.connection.wait_closed() for login in self.playing))

    def arrive(self, login: Login) -> None:
        """At the limit, the address with the most stalled logins loses its oldest, so it cannot shut others out."""
        self.logging_in[login] = None
        if len(self.logging_in) > MOST_LOGINS:
            [(busiest, _)] = Counter(each.peer for each in self.logging_in).most_common(1)
            oldest = next(each for each in self.logging_in if each.peer == busiest)
            del self.logging_in[oldest]
            oldest.connection.abort()

    async def visit(self, login: Login, terminal: Terminal) -> int:
        """The exit status."""
        if len(self.playing) >= self._most_guests:
            terminal.output(terminal.t("ssh.full") + "\n")
            return 1
        self.logging_in.pop(login, None)
        self.playing.add(login)
        own_host, port = login.connection.get_extra_info("sockname")[:2]
        here = SshAddress(self._public_host or _unmapped(own_host), port)
        user = login.connection.get_extra_info("username")
        code, guest = self._guests.identify(user, login.proven_key, terminal.t("home.no_name"))
        return await Visit(terminal, guest, login.peer, self.server, here).run(code)


class Login(asyncssh.SSHServer):
    """One connection. Anyone gets in: ssh offers its keys first, and then a method that asks for nothing."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._offered_key: bytes | None = None
        self._is_keyless = False
        self.sessions: list[Session] = []

    @property
    def proven_key(self) -> bytes | None:
        """A key is offered before it is proved, so it counts only if no other method let the guest in."""
        return None if self._is_keyless else self._offered_key

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.peer = _unmapped((conn.get_extra_info("peername") or [""])[0])
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_S, self._end_if_stalled)
        self._gateway.arrive(self)

    def _end_if_stalled(self) -> None:
        if self not in self._gateway.playing:
            self.connection.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._gateway.logging_in.pop(self, None)
        self._gateway.playing.discard(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered_key = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._is_keyless = True
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """For clients that know no other method. Any password will do."""
        self._is_keyless = True
        return True

    def session_requested(self) -> Session | bool:
        """One game for each connection. A session that was refused does not use it up."""
        if len(self.sessions) >= MOST_SESSIONS or not all(each.was_refused for each in self.sessions):
            return False
        self.sessions.append(Session(partial(self._gateway.visit, self), self._gateway.locale))
        return self.sessions[-1]


def _unmapped(address: str) -> str:
    return address.removeprefix("::ffff:").partition("%")[0]
