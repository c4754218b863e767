"""Who an ssh guest is. Tokens are worked out from the host key, so they outlast a restart with no file for a guest."""

from __future__ import annotations

import hmac
import re
import secrets
from collections.abc import Callable, Generator
from dataclasses import dataclass

from client.address import Address, as_code
from client.app.identity import Identity, Saved, numbered
from shared.limits import CODE_LETTERS

TICKET_LETTERS = 12  # 51 bits, and each guess costs a handshake
MOST_NAMES = 10_000
_WITH_TICKET = re.compile(rf"(.*)\+([{CODE_LETTERS}]{{{TICKET_LETTERS}}})", re.IGNORECASE)


@dataclass
class Guest:
    """`Identities` with one token, under any name."""

    token: str
    ticket: str | None  # what a guest with no key types after the room's code, to be known again
    names: dict[str, str]  # by token, the latest last
    nameless: str  # what to call them meanwhile, in their language

    def chosen_name(self) -> str | None:
        return self.names.get(self.token)

    def usual_name(self) -> str:
        return self.chosen_name() or f"{self.nameless} {int(self.token[:4], 16) % 90 + 10}"

    def choose_name(self, name: str) -> None:
        self.names.pop(self.token, None)
        self.names[self.token] = name
        if len(self.names) > MOST_NAMES:
            del self.names[next(iter(self.names))]

    def candidates(self, server: Address, name: str, belongs: Callable[[Saved], object]) -> Generator[Identity]:
        return (Identity(each, Saved(self.token)) for each in numbered(name))


class Guests:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._names: dict[str, str] = {}

    def identify(self, user: str, proven_key: bytes | None, nameless: str) -> tuple[str | None, Guest]:
        """The room's code, if the user name is one, and the guest."""
        ticket = None
        if typed := _WITH_TICKET.fullmatch(user):
            user, ticket = typed[1], typed[2].lower()
        elif not proven_key:
            ticket = "".join(secrets.choice(CODE_LETTERS) for _ in range(TICKET_LETTERS)).lower()
        known_by = f"ticket {ticket}".encode() if ticket else b"key " + (proven_key or b"")
        token = hmac.new(self._secret, known_by, "sha256").hexdigest()
        return as_code(user), Guest(token, ticket, self._names, nameless)
