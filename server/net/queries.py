"""Answers to the commands that change nothing."""

from itertools import chain, islice

from msgspec.structs import replace

from server.store import Card
from server.words import packs
from shared.limits import ROWS
from shared.protocol import Info, Rooms, SettingRow, Settings
from shared.settings import OPTIONS, Option, for_a_lesson


def rooms(cards: dict[str, Card]) -> Rooms:
    """Newest first, but rooms that can be joined and have someone in them before the others."""
    lively = (card.row for card in reversed(cards.values()) if card.listed and card.row.online and not card.row.locked)
    others = (card.row for card in reversed(cards.values()) if card.listed and (card.row.locked or not card.row.online))
    # The names in a room with a password are private.
    return Rooms([replace(row, host="") if row.has_password else row for row in islice(chain(lively, others), ROWS)])


def info() -> Info:
    return Info([_setting_row(option) for option in OPTIONS.values()], lesson=for_a_lesson())


def _setting_row(option: Option) -> SettingRow:
    name, values = option.name, option.values
    least, most = (values[0], values[-1]) if option.kind is int else (None, None)
    choices = {"pack": packs.names(), "language": ("auto",)}.get(name, values if option.kind is str else ())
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
