import os
import subprocess
import sys
from inspect import getmembers, isfunction
from pathlib import Path

import pytest

from shared import protocol
from tests.simulation import breaks, run_breaks
from tests.simulation.runs import RunWorld, world_for
from tests.simulation.world import Broken, World

SEEDS = 150
MOST_SEEDS = 300  # to find a rule that was broken on purpose
BREAKS = [
    pytest.param(world, sabotage, id=name)
    for world, module in ((World, breaks), (RunWorld, run_breaks))
    for name, sabotage in getmembers(module, isfunction)
    if sabotage.__module__ == module.__name__
]


def played(seed):
    try:
        (world := world_for(seed)).play()
    except Broken as error:
        pytest.fail(f"{error}\nSee it with: python -m tests.simulation --replay {seed}")
    return world


def test_nothing_is_lost_leaked_or_stuck_in_stories_that_hold_every_command_mode_and_fault():
    wanted = {*protocol.RoomCommand.__args__, protocol.Chat, protocol.GetReport, protocol.GetReview}
    wanted |= {"classic", "setter", "evil", "together", "race", "teams", "lesson", "servers stall"}
    wanted |= {"board_found", "board_lost", "solve_missed", "time_up", "word_skipped", "skipped", "host_paused"}
    wanted |= {"reply lost", "store failed", "news missed", "conflict", "time jumps", "drops", "stalls"}
    wanted |= {"timed_out", "benched", "paused", "abandoned", "kicked", "wrong_password", "stale_turn"}
    wanted |= {protocol.Merge, protocol.ReplayMissed, protocol.Pronounce, protocol.CreateChallenge, protocol.Withdraw}
    wanted |= {"daily", "challenge", "challenge deleted", "merged", "renamed", "refused.challenge_expired"}
    wanted |= {"refused.run_elsewhere"}
    for world in map(played, range(SEEDS)):
        commands = {}
        for _, what, details in world.story:
            wanted.discard(what)
            if what == "stored":
                wanted -= {*details[2:-1], *(event.type for event in details[-1])}
            elif what == "sends":
                commands[details[0], details[1].id] = type(details[1])
            elif what == "gets":
                name, answer = details
                wanted -= {answer.code, answer.key} if type(answer) is protocol.Refused else {commands[name, answer.id]}
    assert not wanted


@pytest.mark.parametrize("seed", ["6", "7"])
def test_a_replay_tells_the_same_story_every_time(seed):
    def replay(hash_seed):
        command = [sys.executable, "-m", "tests.simulation", "--replay", seed]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output(command, cwd=Path(__file__).parents[2], env=env, text=True)

    story = replay("1")
    assert "round_ended" in story
    assert replay("2") == story


@pytest.mark.parametrize(("world", "sabotage"), BREAKS)
def test_a_rule_broken_on_purpose_is_caught(world, sabotage, monkeypatch):
    promise = sabotage(monkeypatch.setattr)
    with pytest.raises(Broken) as caught:
        for seed in range(MOST_SEEDS):
            world(seed).play()
    assert caught.value.promise == promise, caught.value
