"""Getting a seat: a name, a token, a password, and the way back after a crash."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing, suppress

from client.app.identity import Identities, Identity, Saved
from client.app.options import Options
from client.connection import Connection
from client.play.controller import Game
from client.ui.frontend import Front, ask_name, confirm
from client.ui.terminal import Quit
from shared.protocol import Create, GetInfo, GetRooms, Info, Join, Joined, Leave, Refusal
from shared.sentences import Problem


@asynccontextmanager
async def seat(
    front: Front,
    identities: Identities,
    connection: Connection,
    options: Options,
    code: str | None,
    words: list[str] | None = None,
) -> AsyncIterator[Identity]:
    """Enters the room, or with no code opens one, and holds the identity. Raises Refusal if there is no way in."""
    t, is_interactive = front.t, front.console.terminal.is_interactive
    name, fingerprint = identities.usual_name() if options.name is None else options.name, options.fingerprint()
    if is_first := options.name is None and not identities.chosen_name() and is_interactive:
        if code:
            await connection.request(GetRooms(code))  # so that nobody gives a name for a room that has gone
        identities.choose_name(name := await ask_name(front, default=name), is_first=True)

    def belongs(saved: Saved) -> bool:
        return saved.room == code if code else saved.opened_with == fingerprint

    while True:
        with closing(identities.candidates(connection.address, name, belongs)) as candidates:
            for identity in candidates:
                try:
                    if code:
                        await _join(front, connection, identity, options, code)
                    else:
                        await _open(connection, identity, options, words, fingerprint)
                except Refusal as refusal:
                    if refusal.code not in ("name_taken", "bad_name"):
                        raise
                    # A number is added unasked only to a name that nobody has just given, or can be asked about.
                    is_given = identity.name == name and (is_interactive or options.name is not None)
                    if refusal.code == "name_taken" and not is_given:
                        continue
                    if not is_interactive:
                        raise
                    offer = refusal.params.get("suggestion", f"{name} 2" if refusal.code == "name_taken" else "")
                    name = await ask_name(front, t("join.other_name", why=t.word(refusal)), str(offer))
                    if is_first and refusal.code == "bad_name":
                        identities.choose_name(name, is_first=True)
                    break
                yield identity
                return
            else:
                raise Problem("join.too_many_named", name=name)


async def play(front: Front, game: Game, identity: Identity, notes: list[str]) -> None:
    """Until the player quits. The seat is still theirs afterwards, as it is after a crash or a signal."""
    try:
        await until_parting(front, game, front.play(game, notes))
    except ConnectionError:
        model, is_gone = game.model, game.connection.room_is_gone
        if model.is_online or is_gone:  # thrown out, so there is no seat to come back to
            identity.remember(room=None, opened_with=None)
        if is_gone and model.state.settings.lesson and model.state.owner != model.player_id:
            raise Quit(front.t("lesson.over")) from None
        raise


async def until_parting(front: Front, game: Game, playing: Awaitable[None]) -> None:
    """However the game ends, a lesson's report is saved, and what must outlast the screen is printed."""
    try:
        with suppress(Quit):
            await playing
    finally:
        await game.keep_report()
        for line in game.parting():
            front.console.say(line)


async def keeps_lesson(front: Front, game: Game) -> bool:
    """Leaving closes a lesson for good, which a teacher who only wants another list may not expect."""
    state, me = game.model.state, game.model.player_id
    has_pupils = any(player.id != me and not player.bot for player in state.players)
    is_at_stake = state.settings.lesson and state.owner == me and has_pupils
    if not is_at_stake or not front.console.terminal.is_interactive:
        return False
    with suppress(Quit):
        if await confirm(front, front.t("lesson.end"), by_default=False):  # so that a double Enter is harmless
            return False
    front.console.say(front.t("lesson.waits"))
    return True


async def leave(connection: Connection, identity: Identity) -> None:
    identity.remember(room=None, opened_with=None)
    with suppress(Refusal, TimeoutError, ConnectionError):
        await asyncio.wait_for(connection.request(Leave()), 1)


async def _join(front: Front, connection: Connection, identity: Identity, options: Options, code: str) -> None:
    t, password = front.t, None  # sent only to a room that asks for it, since a code is tried on every server
    while True:
        try:
            await connection.request(Join(code, identity.name, identity.saved.token, password, bool(options.watch)))
        except Refusal as refusal:
            if refusal.code != "wrong_password" or (password and not front.console.terminal.is_interactive):
                raise
            if password is not None or not options.password:
                try:
                    options.password = await front.ask(t("join.password", why=t.word(refusal)), secret=True)
                except Quit:
                    raise refusal from None
            password = options.password
        else:
            identity.remember(
                room=code, opened_with=identity.saved.opened_with if identity.saved.room == code else None
            )
            return


async def _open(
    connection: Connection, identity: Identity, options: Options, words: list[str] | None, fingerprint: str
) -> None:
    name, saved, watch = identity.name, identity.saved, bool(options.watch)
    if saved.room and saved.opened_with == fingerprint:
        try:
            await connection.request(Join(saved.room, name, saved.token, options.password, watch))
            return
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
    # An older server would pass over a setting that it lacks, and play another game than the one asked for.
    if options.settings and isinstance(info := await connection.request(GetInfo()), Info):
        for unknown in sorted(options.settings.keys() - {row.name for row in info.settings}):
            raise Problem("join.older_server", name=unknown)
    joined = await connection.request(Create(name, saved.token, options.settings, words, options.password, watch))
    assert isinstance(joined, Joined)
    identity.remember(room=joined.room, opened_with=fingerprint)
