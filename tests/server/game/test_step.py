"""What holds for every step, checked along seeded random games."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from server.game.rules import clocks, stored
from server.game.rules.seating import Enter
from server.game.step import Drop, Tick, TickFirst, step
from server.store.cards import card_of
from shared import protocol
from shared.plays import PLAYS
from shared.protocol import Refusal, encode
from shared.sentences import english
from tests.support.table import Table

NAMES = ["Ann", "Bob", "Cy", "Di"]
WORDS = ["wolf", "golf", "gulf", "flow"]
KINDS = [(play, mode) for play in PLAYS for mode in ("classic", "setter")] + [("together", "evil")]
GAMES = [(*kind, seed) for kind in KINDS for seed in range(2)]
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
        "configure": protocol.Configure(
            {"rounds": rng.randint(1, 2), "keep_turn": rng.random() < 0.5, "solving": rng.choice(["anytime", "turn"])}
        ),
        "pause": protocol.Pause(rng.random() < 0.4),
        "stop": protocol.Stop(),
        "team": protocol.Team(rng.randint(1, 2)),
        "add_bot": protocol.AddBot("normal"),
        "kick": protocol.Kick(f"p{rng.randint(4, 12)}"),
        "rename": protocol.Rename(f"p{rng.randint(50, 60)}", "Zed"),
        "shuffle": protocol.Shuffle(),
    }


def random_game(play, mode, seed):
    """Yields the table, and the connection and command that come next. An odd seed changes the rules as it goes."""
    rng = Random(f"{play} {mode} {seed}")
    table = Table(WORDS, NAMES[:3], play=play, mode=mode, seed=seed, lives=3, max_players=3)
    for _ in range(250):
        name = rng.choice(NAMES)
        enter = Enter(f"key of {name}", name)
        comings = [enter, enter, enter, protocol.Watch(False), protocol.Watch(rng.random() < 0.5)]
        rare = [protocol.Leave(), Drop({name}), protocol.Readmit()]
        changes = [("play", rng.choice(list(PLAYS))), ("teams", rng.randint(2, 4)), ("lesson", rng.random() < 0.5)]
        rare += [protocol.Configure(dict([change])) for change in changes if seed % 2]
        usual = commands(rng)
        command = rng.choice([*usual.values(), *[usual["guess"], usual["start"]] * 2, *comings, rng.choice(rare)])
        yield table, name, command
        with suppress(Refusal):
            table.send(name, command)
        table.wait(rng.choice([0, 0, 0, 1, 12, 45]))
        if table.room.is_empty:
            return


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_step_never_changes_the_room_it_is_given_and_says_when_the_card_changes(game):
    for table, name, command in random_game(*game):
        before = encode(table.room)
        for later_ms in (0, 700_000):
            with suppress(Refusal, TickFirst):
                after = step(table.room, name, command, replace(table.context, now=table.now + later_ms))
                assert after is table.room or after.version == table.room.version + 1
                assert not after.is_small_step_from(table.room) or card_of(after) == card_of(table.room)
            assert encode(table.room) == before


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_can_lists_exactly_what_is_accepted(game):
    for table, name, _ in random_game(*game):
        if not any(seat.connection == name for seat in table.room.seats):
            continue
        player, accepted = table[name], set()
        tried = commands(table.rng) | {"watch": protocol.Watch(player.role == "player")}
        for kind, command in tried.items():
            try:
                step(table.room, name, command, table.context)
            except Refusal as refusal:
                assert english(refusal.key, **refusal.params) == refusal.message != refusal.key
                if refusal.code not in ALLOWED_BUT_BAD and refusal.key != "refused.kick_owner":
                    continue
            accepted.add(kind)
        assert accepted == set(player.can) & tried.keys()


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_room_survives_storage_keeps_its_word_and_never_hangs(game):
    for table, _, _ in random_game(*game):
        room = table.room
        assert stored.decode(encode(room)) == room
        if room.phase in ("guessing", "choosing", "reveal") and not (room.paused or room.waits_for_owner):
            clocks_running = [room.deadline, *(board.deadline for board in (room.round.boards if room.round else ()))]
            assert table.now < clocks.wake_at(room) <= min(filter(None, clocks_running))
        for seat in room.seats if room.phase == "guessing" else ():
            if seat.connection:
                seen = table.seen_by(seat.name)
                assert (seen.round.word, seen.round.answer, seen.round.outcome) == (None, None, None)
                assert table.secret not in [event.word for event in seen.events if event.type != "solve_failed"]


@pytest.mark.parametrize("game", [game for game in GAMES if game[0] != "together"], ids=str)
def test_nobody_is_shown_a_letter_that_was_not_tried_on_their_own_board(game):
    for table, _, _ in random_game(*game):
        round_ = table.room.round
        for seat in table.room.seats if round_ and not round_.play.is_shared else ():
            if seat.connection:
                stake, seen = round_.stakes.get(seat.identity), table.seen_by(seat.name)
                own = round_.boards[stake.board - 1].moves if stake and seat.role == "player" else ()
                shown = [*seen.round.hits, *seen.round.misses, *seen.round.cells, *(e.letter for e in seen.events)]
                shown += [event.word for event in seen.events if event.type != "round_ended"]
                assert set("".join(filter(None, shown))) <= set("".join(move.text for move in own))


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
