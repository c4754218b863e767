"""What holds for every step, checked along seeded random games."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from server.game import clocks
from server.game.room import Room
from server.game.rules import Drop, Tick, step
from server.game.seating import Enter
from server.store import card_of, changes_card
from shared import protocol
from shared.protocol import Refusal, encode
from tests.support.table import Table

NAMES = ["Ann", "Bob", "Cy", "Di"]
WORDS = ["wolf", "golf", "gulf", "flow"]
GAMES = [(mode, seed) for mode in ("classic", "setter", "evil") for seed in range(5)]
# Refusals of what a command says, or of the table it would start with, rather than of its sender or its moment.
ALLOWED_BUT_BAD = {"already_guessed", "cannot_fit", "no_such_player", "too_few_players"}


def commands(rng):
    return {
        "guess": protocol.Guess(rng.choice("wolfguxyz")),
        "solve": protocol.Solve(rng.choice(WORDS)),
        "vote": protocol.Vote(rng.random() < 0.8),
        "set_word": protocol.SetWord(rng.choice(WORDS)),
        "start": protocol.Start(),
        "skip": protocol.Skip(),
        "configure": protocol.Configure({"rounds": rng.randint(1, 2), "keep_turn": rng.random() < 0.5}),
        "add_bot": protocol.AddBot("normal"),
        "kick": protocol.Kick(f"p{rng.randint(4, 12)}"),
    }


def random_game(mode, seed):
    """Yields the table, and the connection and command that come next."""
    rng = Random(seed)
    table = Table(WORDS, NAMES[:3], mode=mode, seed=seed, lives=3, max_players=3, start=False)
    for _ in range(200):
        name = rng.choice(NAMES)
        enter = Enter(f"key of {name}", name)
        comings = [enter, enter, enter, protocol.Watch(False), protocol.Watch(rng.random() < 0.5)]
        command = rng.choice([*commands(rng).values(), *comings, rng.choice([protocol.Leave(), Drop({name})])])
        yield table, name, command
        with suppress(Refusal):
            table.send(name, command)
        table.wait(rng.choice([0, 0, 1, 12, 45]))


@pytest.mark.parametrize(("mode", "seed"), GAMES)
def test_a_step_never_changes_the_room_it_is_given(mode, seed):
    for table, name, command in random_game(mode, seed):
        stored = encode(table.room)
        for later_ms in (0, 700_000):
            with suppress(Refusal):
                after = step(table.room, name, command, replace(table.context, now=table.now + later_ms))
                assert after is table.room or after.version == table.room.version + 1
            assert encode(table.room) == stored


def test_a_step_that_is_said_to_keep_the_rooms_card_does():
    kept = 0
    for mode, seed in GAMES:
        for table, name, command in random_game(mode, seed):
            with suppress(Refusal):
                if not changes_card(after := step(table.room, name, command, table.context)):
                    assert card_of(after) == card_of(table.room)
                    kept += after is not table.room
    assert kept


@pytest.mark.parametrize(("mode", "seed"), GAMES)
def test_can_lists_exactly_what_is_accepted(mode, seed):
    for table, name, _ in random_game(mode, seed):
        if not any(seat.connection == name for seat in table.room.seats):
            continue
        player, accepted = table[name], set()
        for kind, command in (commands(table.rng) | {"watch": protocol.Watch(player.role == "player")}).items():
            try:
                step(table.room, name, command, table.context)
            except Refusal as refusal:
                if refusal.code not in ALLOWED_BUT_BAD:
                    continue
            accepted.add(kind)
        assert accepted == set(player.can)


@pytest.mark.parametrize(("mode", "seed"), GAMES)
def test_a_room_survives_storage_keeps_its_word_and_never_hangs(mode, seed):
    for table, _, _ in random_game(mode, seed):
        room, state = table.room, table.state
        assert msgspec.json.decode(encode(room), type=Room) == room
        if state.phase == "guessing":
            assert table.secret.encode() not in encode(state)
        if state.phase in ("guessing", "choosing", "reveal") and not state.paused:
            assert room.deadline > table.now
            assert clocks.wake_at(room) <= room.deadline


def test_a_tick_with_nothing_due_is_no_change():
    table = Table()
    assert step(table.room, "", Tick(), table.context) is table.room


@pytest.mark.parametrize("mode", ["classic", "setter", "evil"])
def test_two_words_with_the_same_board_give_the_same_bytes(mode):
    def frames(word):
        table = Table({word: f"hint {word[::-1]}"}, ["Ann", "Bob", "Cy"], mode=mode)
        if mode == "setter":
            table.set_word("Ann", word, f"hint {word[::-1]}")
        for move in (
            lambda: table.play("a"),
            lambda: table.play("z"),
            lambda: table.solve("Bob", "massage"),
            lambda: table.solve("Cy", "cab"),
            lambda: table.join("Di", watch=True),
            lambda: table.drop("Cy"),
            lambda: table.join("Cy"),
            lambda: table.wait(30),
        ):
            try:
                move()
            except Refusal as refusal:
                yield refusal.message
            yield encode(table.state)

    assert list(frames("cabbage")) == list(frames("Fantasy"))
