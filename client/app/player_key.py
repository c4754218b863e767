"""`hangman key`. A key is a player's token and name as one text, which the page reads and writes too."""

import re
from base64 import b64decode, urlsafe_b64encode
from contextlib import suppress

from client.address import Address, parse_address
from client.app.identity import Account, Identity
from client.connection import Connection
from client.ui.styled import Page
from shared.protocol import GetInvite, Invite, Refusal
from shared.qr import qr_rows
from shared.sentences import Catalogue, Problem
from shared.text import clean

_CONTENT = re.compile(r"([!-~]{16,128})\n(.*)")


def write_key(token: str, name: str) -> str:
    return urlsafe_b64encode(f"{token}\n{name}".encode()).decode().rstrip("=")


def read_key(text: str) -> tuple[str, str]:
    """The token and the name, from a key or its link. Raises a Problem."""
    key = linked[1] if (linked := re.search(r"#key=([\w-]+)", text)) else text.strip().rstrip("=")
    with suppress(ValueError):
        content = b64decode(key + "=" * (-len(key) % 4), altchars="-_", validate=True).decode()
        if (found := _CONTENT.fullmatch(content)) and (name := clean(found[2])):
            return found[1], name
    raise Problem("device.bad_key")


async def key_page(t: Catalogue, identity: Identity, address: Address) -> Page:
    identity.remember()
    key, link, has_page = write_key(identity.saved.token, identity.name), address.link, True
    # A server that has moved answers no more at this address, and that is when the key is needed most.
    with suppress(ConnectionError, Refusal, Problem):
        async with Connection(address, t=t) as connection:
            has_page = await connection.knows("challenge")
            # The key is added here, so that it is not sent to the server.
            invite = await connection.request(GetInvite(address.link, "")) if has_page else None
        if isinstance(invite, Invite) and invite.link:
            address, link = parse_address(invite.link), invite.link
    link += f"#key={key}"
    lines = [t("device.warning", name=identity.name)]
    lines += [t("device.in_browser"), link] if has_page else [t("device.older_server")]
    lines += [t("device.in_terminal"), f"hangman key {address} --use {key}"]
    return Page(t("device.title"), lines, qr_rows(link) if has_page else None)


def use_key(t: Catalogue, account: Account, address: Address, typed: str) -> list[str]:
    """Returns what to tell the player."""
    token, name = read_key(typed)
    kept_as = account.adopt(address, name, token)
    kept = [t("device.earlier_kept", name=name, other=kept_as)] if kept_as else []
    return [t("device.done_at", name=name, address=address), *kept]
