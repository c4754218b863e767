"""What a challenge's owner asks: to send one, to list theirs, to change who is in one, and to delete it."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from server.game.records.runs import FirstTry, ListRun, StoredChallenge
from server.game.rules import setup
from server.game.rules.room import Room
from server.game.runs import challenges, lists
from server.rooms import opening, runs
from server.rooms.hub import Hub
from server.store import ChallengeBounds, RunOutdated
from server.words.room_words import Library, sent_words
from shared.limits import UNLISTED_CODE_LENGTH
from shared.protocol import (
    ChallengeCreated,
    Challenges,
    Configure,
    CreateChallenge,
    Kick,
    Merge,
    Readmit,
    Rename,
    Settings,
    identity_of,
    refusal,
)

Change = Rename | Merge | Kick | Readmit
_EVENTS = {Rename: "renamed", Merge: "merged"}


async def create(hub: Hub, asked: CreateChallenge, address: str, bounds: ChallengeBounds) -> ChallengeCreated:
    challenges.check(asked)
    library, wishes = Library(await sent_words(asked.words)), lists.wishes(Configure(asked.settings or {}))
    await library.prepare(setup.wanted(Settings(), wishes))
    setup.apply(trial := Room("", "", Settings(), "challenge"), wishes, hub.context(library))
    dictionary = library.words(trial.settings)
    assert dictionary
    unnamed = challenges.new(asked, trial.settings, dictionary, hub.calendar())
    while True:
        code = opening.free_code(hub, UNLISTED_CODE_LENGTH)
        challenge = replace(unnamed, code=code, list_id=opening.secret(hub), opened_from=address)
        with hub.health:
            outcome = await hub.store.add_challenge(challenge, bounds)
        if outcome == "added":
            return ChallengeCreated(code, challenges.iso(challenge.expires))
        if outcome != "code_taken":
            why = "server_full" if outcome == "of_server" else "rate_limited"
            raise refusal(why, f"refused.challenges_{outcome}", most=getattr(bounds, outcome))


async def list_own(hub: Hub, token: str) -> Challenges:
    with hub.health:
        codes = await hub.store.challenges_of(identity_of(token))
    rows = []
    for code in codes:
        if challenge := await runs.load_challenge(hub, code):
            rows.append(challenges.owners_row(challenge, hub.calendar()))
        await asyncio.sleep(0)  # other rooms play in between
    return Challenges(rows)


async def load_own(hub: Hub, code: str, token: str | None, may_know: bool) -> StoredChallenge:
    challenge = await runs.load_challenge(hub, code)
    if challenge and token and challenge.owner == identity_of(token):
        return challenge
    if challenge and may_know:
        raise refusal("not_host", "refused.not_sender")
    raise refusal("no_such_room", "refused.no_such_challenge", room=code)


async def first_tries(hub: Hub, challenge: StoredChallenge, of: Iterable[ListRun]) -> dict[str, list[FirstTry]]:
    tries = {}
    for identity in (identity for run in of for identity in challenge.identities_of(run)):
        with hub.health:
            tries[identity] = await hub.store.first_tries(challenge.code, identity)
        await asyncio.sleep(0)  # other rooms play in between
    return tries


async def change(hub: Hub, command: Change, code: str, may_know: bool) -> None:
    """It is tried again if a player moves meanwhile."""
    async with hub.cache.challenge_lock(code):
        while True:
            challenge = await load_own(hub, code, command.token, may_know)
            changed = [replace(run, version=run.version + 1) for run in await _changed_runs(hub, challenge, command)]
            try:
                with hub.health:
                    await hub.store.change_runs(challenge, changed)
            except RunOutdated:
                continue
            identities = dict.fromkeys(identity for run in changed for identity in challenge.identities_of(run))
            await _update_rooms(hub, code, identities, _EVENTS.get(type(command)))
            return


async def _changed_runs(hub: Hub, challenge: StoredChallenge, command: Change) -> list[ListRun]:
    match command:
        case Rename():
            return challenges.rename(challenge, command.player, command.name)
        case Kick():
            return challenges.kick(challenge, command.player)
        case Readmit():
            return challenges.readmit(challenge)
        case Merge():
            gone, kept = challenges.find(challenge, command.player), challenges.find(challenge, command.into)
            return challenges.merge(challenge, gone, kept, await first_tries(hub, challenge, (gone, kept)))


async def withdraw(hub: Hub, token: str, code: str, may_know: bool) -> None:
    async with hub.cache.challenge_lock(code):
        challenge = await load_own(hub, code, token, may_know)
        with hub.health:
            await hub.store.delete_challenge(code)
        await _update_rooms(hub, code, challenge.runs)


async def _update_rooms(hub: Hub, code: str, identities: Iterable[str], event: str | None = None) -> None:
    """A room that this misses, as after a crash, catches up at its next move."""
    for room_code in (runs.room_code(code, identity) for identity in identities):
        if room_code in hub.store.cards:
            async with hub.cache.hold(room_code) as cached:
                await runs.catch_up(hub, cached, event)
            await asyncio.sleep(0)  # other rooms play in between
