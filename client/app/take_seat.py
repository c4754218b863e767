"""Getting a seat: a name, a token, a password, and the way back after a crash."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager, closing, suppress

from client.address import SOLO
from client.app.identity import Account, Identities, Identity, Saved, numbered
from client.app.options import Options
from client.app.usual_pack import usual_settings
from client.connection import Connection
from client.embedded import CannotServe, own_record
from client.play.controller import Game
from client.ui.frontend import Front, ask_name, confirm
from client.ui.terminal import Quit
from shared.protocol import Create, GetRooms, Join, Joined, Leave, Refusal
from shared.sentences import Problem
from shared.settings import Settings
from shared.text import same_name


@asynccontextmanager
async def seat(
    front: Front,
    identities: Identities,
    connection: Connection,
    options: Options,
    code: str | None,
    words: list[str] | None = None,
    seats: Mapping[str, str] = {},
) -> AsyncIterator[Identity]:
    """Enters the room, or with no code opens one, and holds the identity. Raises Refusal if there is no way in.

    `seats` has the name that the room shows for each of this player's identities that is in it already.
    """
    t, is_interactive = front.t, front.console.is_interactive
    if is_first := options.name is None and not identities.chosen_name() and is_interactive:
        if code:
            await connection.request(GetRooms(code))  # so that nobody gives a name for a room that has gone
        name = await ask_first_name(front, identities)
    else:
        name = options.player_name(identities)
    if name not in seats:  # it may be the one that the host has given them
        name = next((own for own, shown in seats.items() if same_name(shown, name)), name)
    # Whoever came in as Sam 2 must not begin again as Sam 3.
    earlier_name, fingerprint = next((each for each in numbered(name) if each in seats), None), options.fingerprint()

    def belongs(saved: Saved) -> bool:
        if not code:
            return saved.opened_with == fingerprint
        return saved.room == code or (saved.name == earlier_name and options.name is None)

    while True:
        with closing(identities.candidates(connection.address, name, belongs)) as candidates:
            for identity in candidates:
                try:
                    if code:
                        await _join(front, connection, identity, options, code)
                    else:
                        await _open(front, connection, identity, options, words)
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
                    name = await ask_name(front, t("join.other_name", why=t.word(refusal)), earlier_name or str(offer))
                    if is_first and refusal.code == "bad_name" and isinstance(identities, Account):
                        identities.choose_name(name, takes_over=True)
                    break
                yield identity
                return
            else:
                raise Problem("join.too_many_named", name=name)


async def ask_first_name(front: Front, identities: Identities) -> str:
    """Solo never asks for a name, so the record so far is under the account's, and may be someone else's."""
    name = await ask_name(front, default=identities.usual_name())
    if not isinstance(identities, Account):
        identities.choose_name(name)
        return name
    nameless, is_theirs = identities.identity(SOLO, identities.on(SOLO).usual_name()), True
    with suppress(CannotServe):
        if not same_name(name, nameless.name) and nameless.file and nameless.file.exists():
            record = await own_record(nameless.saved.token)
            if record.daily_streak or record.today:
                is_theirs = await confirm(front, f"{front.t('whose.question', name=name)} {front.t('whose.effect')}")
    identities.choose_name(name, takes_over=is_theirs)
    return name


async def play(front: Front, game: Game, identity: Identity, notes: list[str]) -> None:
    """Until the player quits. The seat is still theirs afterwards, as it is after a crash or a signal."""
    try:
        await play_to_the_end(front, game, front.play(game, notes))
    except ConnectionError:
        model, is_gone = game.model, game.connection.room_is_gone
        if model.is_online or is_gone:  # thrown out, so there is no seat to come back to
            identity.remember(room=None, opened_with=None)
        if is_gone and model.state.challenge:
            raise ConnectionError(front.t("challenge.gone")) from None
        if is_gone and model.state.settings.lesson and model.state.owner != model.player_id:
            raise Quit(front.t("lesson.over")) from None
        raise


async def play_to_the_end(front: Front, game: Game, playing: Awaitable[None]) -> None:
    """However the game ends, a lesson's report is saved, and what must outlast the screen is printed."""
    try:
        with suppress(Quit):
            await playing
    finally:
        await game.keep_report()
        for line in game.parting():
            front.console.say(line)
        if game.where_the_report_is:
            front.console.say_in_parting(game.where_the_report_is)


async def wants_lesson_kept(front: Front, game: Game) -> bool:
    """Leaving closes a lesson for good, which a teacher who only wants another list may not expect."""
    state, me = game.model.state, game.model.player_id
    has_pupils = any(player.id != me and not player.bot for player in state.players)
    is_at_stake = state.settings.lesson and state.owner == me and has_pupils
    if not is_at_stake or not front.console.is_interactive:
        return False
    with suppress(Quit):
        if await confirm(front, front.t("lesson.end"), by_default=False):  # so that a double Enter is harmless
            return False
    front.console.say_in_parting(front.t("lesson.waits"))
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
            if refusal.code != "wrong_password" or (password and not front.console.is_interactive):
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
    front: Front, connection: Connection, identity: Identity, options: Options, words: list[str] | None
) -> None:
    name, saved, watch, fingerprint = identity.name, identity.saved, bool(options.watch), options.fingerprint()
    if saved.room and saved.opened_with == fingerprint:
        try:
            await connection.request(Join(saved.room, name, saved.token, options.password, watch))
            return
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
    info = await connection.info()
    # An older server would pass over a setting that it lacks, and play another game than the one asked for.
    for unknown in sorted(options.settings.keys() - {row.name for row in info.settings}):
        if options.settings[unknown] != getattr(Settings(), unknown):
            raise Problem("join.older_server", name=unknown)
    settings = usual_settings(front.console.terminal, info, options) | options.preferred | options.settings
    joined = await connection.answer(Create(name, saved.token, settings, words, options.password, watch), Joined)
    identity.remember(room=joined.room, opened_with=fingerprint)
