"""One key for each move on the full screen, and the habits and slips that must cost nothing."""

import asyncio
import random
import re

import pytest

from client.ui.tui import game_keys
from client.ui.tui.entry import MOST_CHARS
from client.ui.tui.game_keys import LATE_ENTER_S, ONE_GO_S
from shared.protocol import Guess
from tests.support.text_screen import tiles

ESC, RIGHT = "\x1b", "\x1b[C"


@pytest.fixture
async def ann(room):
    """Alone in a room, on her turn."""
    ann = await room.enter("Ann", turn_seconds=0)
    ann.type("\r")
    await ann.sees("Your turn")
    return ann


@pytest.fixture
async def both(room):
    """On Ann's turn."""
    ann, bob = await room.enter("Ann"), await room.enter("Bob")
    ann.type("\r")
    await bob.sees("Ann's turn")
    return ann, bob


def guessed(person):
    round_ = person.game.model.state.round
    return "".join(sorted(round_.hits + round_.misses))


async def test_a_letter_or_a_click_is_played_at_once_and_an_enter_from_habit_does_nothing(ann):
    ann.type("a\r")
    assert ">" not in await ann.sees(tiles("?a??a??"))
    ann.click(" B ")
    await ann.sees(tiles("?abba??"))
    assert guessed(ann) == "ab"


async def test_enter_opens_the_answer_line_where_one_letter_is_a_guess_and_esc_closes_it(ann):
    ann.type("\rlug")
    await ann.sees("solve> lug")
    ann.type(ESC)
    await ann.sees("Enter solve")
    ann.type("\rb\r")
    await ann.sees(tiles("??bb???"))
    await asyncio.sleep(game_keys.OLD_HABIT_S)
    ann.type("\rcabbage\r")
    await ann.sees("Won!")


@pytest.mark.parametrize("answer", ["y", "yes\r", "y\r"])
async def test_a_word_typed_in_one_go_costs_one_guess_and_is_offered_as_the_answer(ann, answer):
    ann.type("cabbage")
    await ann.sees("> cabbage", tiles("c??????"))
    ann.type("\r")
    await ann.sees("Solve with cabbage?")
    ann.type(answer)
    assert ">" not in await ann.sees("Won!", "Play again?")
    assert ann.game.model.state.phase == "voting"


async def test_no_to_the_offer_guesses_nothing_and_another_letter_plays_on(ann):
    ann.paste("luggage")
    ann.type("\rno\r")
    ann.paste("garbage")
    ann.type("\r")
    await ann.sees("Solve with garbage?")
    assert not guessed(ann)
    ann.type("b")
    assert "Solve with" not in await ann.sees(tiles("??bb???"))


async def test_quit_typed_in_one_go_quits(ann):
    ann.type("quit\r")
    await ann.ends()
    assert guessed(ann) == "q"


async def test_typing_that_began_out_of_turn_never_turns_into_guesses(both):
    ann, bob = both
    bob.type("lu")
    await bob.sees("> lu")
    ann.type("a")
    await bob.sees("Your turn")
    await asyncio.sleep(ONE_GO_S)
    bob.type("g")
    await bob.sees("> lug")
    bob.type("\t\r")  # it can still be said to the room
    await ann.sees("Bob: lug")
    assert guessed(bob) == "a"


async def test_one_stray_letter_is_cleared_when_the_turn_comes(both):
    ann, bob = both
    bob.type("z")
    await bob.sees("> z")
    await asyncio.sleep(ONE_GO_S)
    ann.type("a")
    await bob.sees("Your turn", "Enter solve")
    bob.type("b")
    await ann.sees(tiles("?abba??"))
    assert guessed(ann) == "ab"


async def test_chat_is_never_a_guess_and_commands_complete(both):
    ann, bob = both
    ann.type("\te\r")
    await bob.sees("Ann: e")
    ann.type("\tk\t/sol")
    await ann.sees("answer the whole word")
    ann.type("\t")
    await ann.sees("> /solve")
    assert not guessed(ann)
    ann.paste("cab\x00bage\n")
    ann.type("\r")
    await ann.sees("Won!")


async def test_in_the_vote_a_late_enter_or_letter_is_no_vote_and_the_arrows_reach_no(both, monkeypatch):
    ann, bob = both
    monkeypatch.setattr(game_keys, "LATE_ENTER_S", 60)
    ann.enter("/solve cabbage")
    await bob.sees("Play again?")
    bob.type("\ry\r")
    await bob.sees("Type yes or no.")
    assert bob.game.model.me.vote is None
    bob.enter("yes")
    await ann.sees(re.compile("Bob +yes"))
    ann.type(RIGHT)
    await ann.sees("▶ no")


async def test_after_half_a_second_enter_votes_and_a_vote_can_be_changed(both):
    ann, bob = both
    ann.enter("/solve cabbage")
    await bob.sees("Play again?")
    await asyncio.sleep(LATE_ENTER_S)
    place = bob.text.split("\n")[-3].index(" no")
    bob.type("\r")
    assert (await bob.sees("✓ yes", "■")).split("\n")[-3].index(" no") == place
    bob.click(" no")
    await ann.sees(re.compile("Bob +no"))


async def test_no_key_is_lost_to_an_animation_and_then_the_screen_is_still(room):
    ann = await room.enter("Ann", has_colour=True, turn_seconds=0)
    ann.enter("", *"abzc")
    await ann.sees(tiles("cabba??"))
    assert guessed(ann) == "abcz"
    await asyncio.sleep(1)
    printed = ann.printed
    await ann.game.submit("/retype")  # which changes nothing
    await asyncio.sleep(0.1)
    assert ann.printed == printed


async def test_animations_give_way_on_a_slow_link(room):
    ann = await room.enter("Ann", has_colour=True, turn_seconds=0)
    object.__setattr__(ann.terminal, "unsent", lambda: 1)
    ann.enter("")
    await ann.sees("Your turn")
    await ann.game.send(Guess("a"))
    assert (await ann.sees(tiles("?a??a??"))).count("▗▄▄▄▖") == 2  # they are flat from the first drawing on


async def test_no_key_makes_more_text_than_it_brings(room):
    ann = await room.enter("Ann")
    ann.type(f"\t{ESC}999999a" + "abcdefghij" + ("\x15" + "\x19" * 10) * 6 + "end")
    await ann.sees("> end\n")
    ann.paste("word " * 2000)
    ann.type("x" * 100)
    await ann.sees("word word")
    assert len(ann.game.view.prompt.text) <= MOST_CHARS


async def test_random_keys_break_nothing(room):
    ann = await room.enter("Ann", size=(50, 14))
    keys = [*"ab1 /?\t\r\x7f\x15\x17\x01\x1aż한", ESC, *(f"{ESC}[{code}" for code in ("A", "B", "C", "D", "<0;20;7M"))]
    ann.type("".join(random.Random(0).choices(keys, k=600)) + f"{ESC}{ESC}{ESC}/quit\r")
    await ann.ends()
