"""`hangman host`: a server in this process, and a room on it."""

import asyncio
from argparse import Namespace
from contextlib import AsyncExitStack, closing, suppress

from client.address import Address
from client.app import discovery
from client.app.gateway_process import RunningGateway, gateway_process
from client.app.identity import Account, Identity
from client.app.join import play_in_room
from client.app.options import Options
from client.app.own_files import OwnFiles, lines_to_send
from client.app.take_seat import leave, play, seat, wants_lesson_kept
from client.app.usual_pack import remembering_pack
from client.connection import Connection
from client.embedded import Embedded, host_server, local_address
from client.play.controller import Game
from client.ui.frontend import Front, confirm
from shared.protocol import Configure, Refusal, Watch
from shared.sentences import Problem
from shared.settings import Settings

# Longer than a blip, so that a guest who drops out finds the server still there.
EMPTY_FOR_S = 60


async def host(front: Front, account: Account, options: Options, listening: Namespace) -> None:
    t = front.t
    lines, sampled = lines_to_send(t, options.words) if options.words else (None, [])
    # A list stands in for a pack, and so is played whole even if it is too long to be a room's own.
    # A lesson's never does, since a pupil could open a room and be dealt its words.
    stand_in = options.words.entries if options.words and not options.settings.get("lesson") else None
    async with AsyncExitStack() as stack:
        try:
            pack = options.pack if sampled else Settings().pack
            server = await stack.enter_async_context(host_server(listening, stand_in, pack))
        except Problem:  # the port
            address = local_address(listening.host, listening.port)
            if await _rejoin_running_server(front, account.on(address), options, address):
                return
            raise
        options.notes += [t.word(server.warning)] if server.warning else []
        options.notes += [] if stand_in else sampled
        ssh = None
        if listening.ssh is not None:
            starting = gateway_process(server.address, listening.host, listening.ssh, server.public_host(), t.locale)
            ssh = await stack.enter_async_context(starting)
        async with server.connect(t) as connection:
            own_list = None if sampled and stand_in else lines
            keeps_serving = await _run_room(
                front, account.on(server.address), options, server, connection, own_list, ssh
            )
        if keeps_serving:
            front.console.say(t("serve.still"))
            await _until_empty(server)


async def _run_room(
    front: Front,
    account: Account,
    options: Options,
    server: Embedded,
    connection: Connection,
    words: list[str] | None,
    ssh: RunningGateway | None,
) -> bool:
    """Whether the guests are to be served after the host has gone."""
    t = front.t
    earlier = await _offer_earlier_room(front, account, options, server)
    async with seat(front, account, connection, options, earlier, words) as identity:
        if earlier:
            await _apply(front, connection, options, words)
        game = await Game.begin(connection, t, files=OwnFiles(t, options.report))
        code, game.sent_list = game.model.state.room, words or []
        identity.remember(hosted=code)
        if ssh:
            ready = t("ssh.ready", port=str(ssh.address.port), fingerprint=ssh.fingerprint)
            front.console.say(ready)
            game.model.ssh_command, game.model.ssh_notes = ssh.address.command(code), [ready]
        hiding = asyncio.create_task(_hide_list_in_a_lesson(game, server, options))
        try:
            with remembering_pack(front.console.terminal, account, options, game):
                await play(front, game, identity, options.notes)
        except ConnectionError as error:  # if a new host has thrown this one out, the guests still need their server
            front.console.say_in_parting(str(error))
            return await _should_keep_serving(front, server.count_online())
        finally:
            hiding.cancel()
        if game.links:
            front.console.say_in_parting(t("serve.links_wait", command=f"hangman-server --port {server.address.port}"))
        if await wants_lesson_kept(front, game):
            return False
        if game.model.state.settings.lesson:
            await leave(connection, identity)
            return await _should_keep_serving(front, server.count_online(but_for=code))
        identity.remember(opened_with=None)
        guests = server.count_online() - 1
        keeps_serving = await _should_keep_serving(front, guests)
        # Leaving gives the room away. One that waits in the store is still the host's at the next start.
        if keeps_serving or not guests:
            await leave(connection, identity)
        return keeps_serving


async def _hide_list_in_a_lesson(game: Game, server: Embedded, options: Options) -> None:
    """Once the room is a lesson, the list is its own alone, as if the command had said --lesson."""
    await game.until(lambda: game.model.state.settings.lesson)
    server.stop_standing_in()
    if options.words and not game.sent_list:  # it was too long, so the room has been playing it as the pack
        game.sent_list, sampled = lines_to_send(game.model.t, options.words)
        if await game.attempt(Configure(words=game.sent_list)):
            game.view.line([("", " ".join(sampled))])


def _last_host(account: Account, options: Options, address: Address) -> Identity | None:
    name = options.player_name(account)
    with closing(account.candidates(address, name, lambda saved: saved.hosted)) as candidates:
        return next(candidates, None)


async def _offer_earlier_room(front: Front, account: Account, options: Options, server: Embedded) -> str | None:
    identity = _last_host(account, options, server.address)
    if not identity or not (code := identity.saved.hosted):
        return None
    if not (guests := await server.count_guests(code, identity.saved.token)):
        return None
    if identity.saved.opened_with == options.fingerprint():  # the same command after a crash goes back unasked
        return None
    return code if await confirm(front, front.t("serve.guests_wait", count=guests, room=code)) else None


async def _rejoin_running_server(front: Front, account: Account, options: Options, address: Address) -> bool:
    """The port may be held by this host's last `hangman host`, which was told to keep serving."""
    identity = _last_host(account, options, address)
    if not identity or not (code := identity.saved.hosted):
        return False
    try:
        rooms = (await discovery.look_at(address, front.t)).rooms
    except ConnectionError:
        return False
    guests = sum(row.online for row in rooms if row.room == code)
    if not guests or not await confirm(front, front.t("serve.guests_wait", count=guests, room=code)):
        return False
    await play_in_room(front, account, options, address, code)
    return True


async def _apply(front: Front, connection: Connection, options: Options, words: list[str] | None) -> None:
    """This command's list and settings, to the room that an earlier command opened."""
    try:
        if options.settings or options.password or words:
            await connection.request(Configure(options.preferred | options.settings, options.password, words))
    except Refusal as refusal:
        options.notes.append(front.t.word(refusal))
    if options.watch is not None:
        with suppress(Refusal):
            await connection.request(Watch(options.watch))


async def _should_keep_serving(front: Front, guests: int) -> bool:
    return guests > 0 and await confirm(front, front.t("serve.keep", count=guests))


async def _until_empty(server: Embedded) -> None:
    empty_s = 0
    while empty_s < EMPTY_FOR_S:
        await asyncio.sleep(1)
        empty_s = 0 if server.count_online() else empty_s + 1
