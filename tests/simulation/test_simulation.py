import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from server.game import clocks, flow, moves, view
from server.net.session import Session
from server.rooms.hub import Hub
from server.store.sqlite import SqliteStore
from shared import protocol
from tests.simulation.world import Broken, World

SEEDS = 300
BATCH = 50


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_nothing_is_lost_leaked_or_stuck(first):
    for seed in range(first, first + BATCH):
        try:
            World(seed).play()
        except Broken as error:
            pytest.fail(f"{error}\nSee it with: python -m tests.simulation --replay {seed}")


def test_the_stories_hold_every_command_mode_and_fault():
    wanted = {*protocol.RoomCommand.__args__, protocol.Chat, "classic", "setter", "evil"}
    wanted |= {"reply lost", "store failed", "news missed", "conflict", "time jumps", "drops", "stalls"}
    wanted |= {"timed_out", "benched", "paused", "abandoned", "kicked", "wrong_password", "stale_turn"}
    for seed in range(SEEDS):
        world = World(seed)
        world.play()
        commands = {}
        for _, what, details in world.story:
            wanted.discard(what)
            if what == "stored":
                wanted -= {details[2], *(event.type for event in details[-1])}
            elif what == "sends":
                commands[details[0], details[1].id] = type(details[1])
            elif what == "gets":
                name, answer = details
                wanted.discard(answer.code if isinstance(answer, protocol.Refused) else commands[name, answer.id])
        if not wanted:
            break
    assert not wanted


def test_a_replay_tells_the_same_story_every_time():
    def replay(hash_seed):
        command = [sys.executable, "-m", "tests.simulation", "--replay", "7"]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output(command, cwd=Path(__file__).parents[2], env=env, text=True)

    story = replay("1")
    assert "round_ended" in story
    assert replay("2") == story


# Each of these breaks one rule, and names the promise that the simulation must then find broken.


def showing_before_storing(patch):
    commit = Hub._commit

    async def eager(hub, live, before, after, *rest):
        if before:
            live.broadcast(protocol.encode(view.view(after, hub.now())))
        return await commit(hub, live, before, after, *rest)

    patch(Hub, "_commit", eager)
    return "lost"


def overwriting_another_servers_move(patch):
    commit = SqliteStore.commit

    async def blind(store, before, after, words=None):
        return await commit(store, before and (await store.load(before.code) or before), after, words)

    patch(SqliteStore, "commit", blind)
    return "lost"


def giving_up_a_seat_early(patch):
    patch(clocks, "SEAT_HOLD_MS", 20_000)
    return "lost"


def sending_the_word_with_the_board(patch):
    board = view.board
    patch(view, "board", lambda room: replace(board(room), word=room.round.puzzle.secret))
    return "leaked"


def logging_the_word(patch):
    deal = flow.deal

    def chatty(room, word, *rest, **named):
        logging.getLogger("hangman").debug("dealt %s", word)
        deal(room, word, *rest, **named)

    patch(flow, "deal", chatty)
    return "leaked"


def naming_the_word_in_a_refusal(patch):
    patch("server.game.puzzle.Puzzle.misfit", lambda puzzle, attempt: f"it is not {puzzle.secret}")
    return "leaked"


def counting_words_in_a_metric(patch):
    play = Hub.play

    async def counting(hub, member, command):
        if isinstance(command, protocol.SetWord):
            hub.metrics.refusals[command.word] += 1
        await play(hub, member, command)

    patch(Hub, "play", counting)
    return "leaked"


def letting_the_setter_tell(patch):
    patch(moves, "check_chat", lambda room, seat, text: text)
    return "leaked"


def keeping_a_host_who_is_gone(patch):
    settle = flow._settle_host
    patch(flow, "_settle_host", lambda room: room.seat(room.host) or settle(room))
    patch(clocks, "SEAT_HOLD_MS", 10**9)
    return "stuck"


def waiting_for_every_vote(patch):
    wait_ms = flow._wait_ms
    patch(flow, "_wait_ms", lambda room, context: 0 if room.phase == "voting" else wait_ms(room, context))
    return "stuck"


def ignoring_missed_news(patch):
    patch(Hub, "news_missed", lambda hub: None)
    return "stuck"


def playing_a_resent_guess(patch):
    guess = moves.guess
    patch(moves, "guess", lambda room, seat, command, context: guess(room, seat, replace(command, turn=None), context))
    return "once"


def hurrying_the_bots(patch):
    patch(flow, "BOT_THINKING_MS", (1, 2))
    return "once"


def counting_a_result_twice(patch):
    write = SqliteStore._write_the_rest
    patch(SqliteStore, "_write_the_rest", lambda *arguments: (write(*arguments), write(*arguments)))
    return "once"


def swallowing_a_question(patch):
    carry_out = Session._carry_out

    async def forgetful(session, command):
        return None if isinstance(command, protocol.GetLeaders) else await carry_out(session, command)

    patch(Session, "_carry_out", forgetful)
    return "answered"


@pytest.mark.parametrize(
    "sabotage",
    [
        showing_before_storing,
        overwriting_another_servers_move,
        giving_up_a_seat_early,
        sending_the_word_with_the_board,
        logging_the_word,
        naming_the_word_in_a_refusal,
        counting_words_in_a_metric,
        letting_the_setter_tell,
        keeping_a_host_who_is_gone,
        waiting_for_every_vote,
        ignoring_missed_news,
        playing_a_resent_guess,
        hurrying_the_bots,
        counting_a_result_twice,
        swallowing_a_question,
    ],
)
def test_a_rule_broken_on_purpose_is_caught(sabotage, monkeypatch):
    promise = sabotage(monkeypatch.setattr)
    with pytest.raises(Broken) as caught:
        for seed in range(SEEDS):
            World(seed).play()
    assert caught.value.promise == promise, caught.value
