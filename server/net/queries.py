"""Answers to the commands that change nothing."""

from functools import cache
from itertools import chain, islice
from typing import get_args

from msgspec.structs import replace

from server.game.records.review import review as make_review
from server.game.rules import people, sight
from server.game.rules.permissions import require
from server.game.runs import challenges, daily
from server.game.runs.stats import stats as make_stats
from server.rooms.audience import Member
from server.rooms.hub import Hub
from server.rooms.requests import look
from server.rooms.runs import load_challenge
from server.store.cards import Card
from server.words import packs
from shared import languages
from shared.limits import ROWS
from shared.protocol import (
    Command,
    GetLeaders,
    GetStats,
    Info,
    LanguageRow,
    Leaders,
    PackRow,
    Pronunciation,
    Refusal,
    Review,
    RoomRow,
    Rooms,
    SettingRow,
    Settings,
    Stats,
    identity_of,
    refusal,
)
from shared.sentences import locales
from shared.settings import OPTIONS, Option, for_a_lesson


def rooms(cards: dict[str, Card]) -> Rooms:
    """Newest first, but rooms that can be joined and have someone in them before the others."""
    lively = (card.row for card in reversed(cards.values()) if card.listed and card.row.online and not card.row.locked)
    others = (card.row for card in reversed(cards.values()) if card.listed and (card.row.locked or not card.row.online))
    return Rooms(list(map(_public, islice(chain(lively, others), ROWS))))


async def room(hub: Hub, code: str, token: str | None, may_know: bool) -> Rooms:
    identity, row = identity_of(token) if token else "", None
    if card := hub.store.cards.get(code):
        with hub.health:
            stored = await hub.store.load(code) if token else None
        seat = stored.seat_of(identity) if stored else None
        row = replace(_public(card.row), seat=seat.name if seat else None)
    elif challenge := await load_challenge(hub, code):
        row = challenges.room_row(challenge, identity, hub.calendar())
    if not row or not (may_know or row.seat):
        raise refusal("no_such_room", "refused.no_such_room", room=code)
    return Rooms([row])


def _public(row: RoomRow) -> RoomRow:
    """The names in a room with a password are private."""
    return replace(row, host="") if row.has_password else row


async def leaders(hub: Hub, member: Member, command: GetLeaders) -> Leaders:
    with hub.health:
        return await hub.store.leaders(identity_of(command.token) if command.token else member.identity)


async def stats(hub: Hub, member: Member, command: GetStats) -> Stats:
    if not (identity := identity_of(command.token) if command.token else member.identity):
        raise refusal("not_joined", "refused.whose_stats")
    try:
        today = daily.checked_day(command.date or "", hub.calendar())
    except Refusal:  # a device with a wrong clock still gets its record
        today = daily.today(hub.calendar())
    with hub.health:
        totals = (await hub.store.leaders(identity)).you
        return make_stats(totals, await hub.store.results(identity), await hub.store.daily_runs(identity), today)


async def pronounce(hub: Hub, member: Member) -> Pronunciation:
    room, seat, _ = await look(hub, member)
    return sight.pronounce(room, seat)


async def review(hub: Hub, member: Member) -> Review:
    room, seat, _ = await look(hub, member)
    require(room, seat, "review")
    library = hub.cache.packs_for(room)  # and not the room's list, which came later and must stay secret
    with hub.health:
        # A daily word that ended on an earlier visit is recorded again when its room is rebuilt.
        records = await hub.store.history(room.code, most=1)
    if rules := records[0].rules if records else None:
        await library.prepare(rules)
    if not rules or not (dictionary := library.words(rules)):
        raise refusal("wrong_phase", "refused.no_review")
    return make_review(people.brought_up_to_date(room, records[0]), seat.identity, dictionary)


@cache
def info() -> Info:
    described = {name: packs.describe(name) for name in packs.names()}
    return Info(
        settings=list(map(_setting_row, OPTIONS.values())),
        packs=[PackRow(name, pack.title, pack.language, pack.kind) for name, pack in described.items()],
        languages=[LanguageRow(code, language.name) for code, language in languages.known().items()],
        lesson=for_a_lesson(),
        commands=[command.__struct_config__.tag for command in get_args(Command)],
    )


def _setting_row(option: Option) -> SettingRow:
    name, values = option.name, option.values
    least, most = (values[0], values[-1]) if option.kind is int else (None, None)
    choices = {"pack": packs.names(), "language": ("auto", *languages.codes()), "hint_language": tuple(locales())}.get(
        name, values if option.kind is str else ()
    )
    return SettingRow(
        name,
        option.title,
        option.help,
        getattr(Settings(), name),
        list(map(str, choices)),
        least,
        most,
        f"setting.{name}.title",
        dict(option.when),
        option.needs_company,
    )
