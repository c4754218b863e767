"""Pictures and layout, on states from the real rules."""

import pytest
from msgspec.structs import replace

from client.address import Address
from client.play import wording
from client.play.model import Model
from client.ui import pictures
from client.ui.styled import fit, line_width
from client.ui.tui.dialogs import Reader
from client.ui.tui.screen import Screen
from server.net import queries
from tests.support.table import Table


@pytest.mark.parametrize("lives", range(1, 13))
@pytest.mark.parametrize("picture", pictures.BY_SETTING.values(), ids=pictures.BY_SETTING)
def test_every_miss_changes_the_picture_and_the_last_completes_it(picture, lives):
    stages = [tuple(picture.draw(left, lives)) for left in range(lives, -1, -1)]
    assert len(set(stages)) == lives + 1
    assert stages[-1] == tuple(picture.draw(0, 12))


def screen_of(state):
    return Screen(Model(state, state.players[-1].id, Address("localhost"), options=queries.info().settings))


def text_of(screen, columns, rows):
    return "\n".join("".join(text for _, text in fit(line, columns)) for line in screen.draw(columns, rows))


@pytest.fixture
def crowd():
    return Table("cabbage", players=[f"李明{'很' * 18}{number}" for number in range(39)] + ["Zoë"])


@pytest.mark.parametrize(("columns", "rows"), [(40, 9), (40, 23), (64, 9), (80, 13), (80, 23), (200, 60)])
def test_forty_players_with_wide_names_leave_the_game_in_sight(crowd, columns, rows):
    screen = screen_of(crowd.state)
    text = text_of(screen, columns, rows)
    assert len(text.splitlines()) == rows
    assert "_  _  _  _  _  _  _" in text and "♥♥♥♥♥♥♥" in text and "▶" in text
    assert columns < 64 or "Zoë (you)" in text


def test_no_size_breaks_the_layout(crowd):
    for phase in ("lobby", "choosing", "guessing", "voting"):
        screen = screen_of(replace(crowd.state, phase=phase))
        for screen.reader in (None, Reader(wording.RULES)):
            for columns in (1, 5, 14, 39, 63, 64, 81):
                for rows in (0, 1, 4, 9, 12, 18):
                    assert all(line_width(fit(line, columns)) == columns for line in screen.draw(columns, rows))


def test_a_strange_server_gets_no_control_character_onto_the_screen(crowd):
    state = crowd.state
    hostile = replace(state.players[-1], name="\x1b[2J\u202eZoë")
    screen = screen_of(replace(state, room="\x07\x9b", players=[hostile], round=replace(state.round, hint="\x1b]0;x")))
    assert text_of(screen, 80, 23).replace("\n", "").isprintable()


def test_a_long_phrase_breaks_at_spaces_and_leaves_room_for_the_hint():
    state = Table("ultramicroscopically big cat", players=["Ann"]).state
    text = text_of(screen_of(replace(state, round=replace(state.round, hint="it purrs"))), 40, 9)
    words = [line[13:].rstrip() for line in text.splitlines()[1:4]]
    assert words == ["_ " * 13 + "→", "_ _ _ _ _ _ _   _ _ _", "_ _ _"]
    assert "Hint: it purrs" in text
