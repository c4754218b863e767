"""Typing straight through a change of state, and other slips, on real screens in one process."""

import asyncio
import re

import pytest

from client.ui.styled import wrap
from client.ui.tui.screen import Screen
from shared.protocol import Info, Start
from shared.sentences import Catalogue, catalogue
from tests.support.text_screen import tiles

UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"
SPANISH = Catalogue(
    "es",
    catalogue().sentences
    | {"prompt.guess": "Te toca.", "typed.yes": "sí", "command.solve": "resolver", "command.quit": "salir"},
)


async def test_two_screens_in_one_process_each_speak_their_own_language(room):
    ann, bea = await room.enter("Ann"), await room.enter("Bea", t=SPANISH, size=(40, 10))
    ann.enter("")
    await ann.sees("Your turn")
    ann.enter("a")
    await bea.sees("Te toca.", tiles("?a??a??"))
    bea.enter("/resolver cabbage")
    await bea.sees("Play again?")
    bea.enter("SI")
    await ann.sees(re.compile("Bea +yes"))
    bea.enter("/salir")
    await bea.ends()
    assert bea.game.has_quit and not ann.playing.done()


async def test_the_local_word_for_quit_is_offered_as_the_answer_where_it_fits(room):
    ana = await room.enter("Ana", t=catalogue("es"), plain=True, words=["salir"])
    ana.enter("", "l", "salir")
    await ana.sees("¿Resolver con salir?")
    ana.enter("sí")
    await ana.sees("La palabra era salir.")
    ana.enter("salir")
    await ana.ends()


def test_a_french_question_mark_stays_with_its_word():
    asked = catalogue("fr")("question.solve", word="chat")
    first, second, *_ = ("".join(text for _, text in line) for line in wrap([("", asked)], len("Répondre chat")))
    assert (first, second.split(" T")[0]) == ("Répondre", "chat ?")


async def test_an_error_ends_one_screen_and_a_stray_one_ends_none(room, monkeypatch):
    ann, bob = await room.enter("Ann"), await room.enter("Bob")
    loop = asyncio.get_running_loop()
    assert loop.get_exception_handler() is None
    loop.call_exception_handler({"message": "a guest's socket", "exception": ConnectionResetError()})
    body = Screen._body
    monkeypatch.setattr(Screen, "_body", lambda it, *size: 1 / 0 if it.model is bob.game.model else body(it, *size))
    ann.enter("")
    with pytest.raises(ZeroDivisionError):
        await bob.ends()
    await ann.sees("Your turn")


async def test_a_line_that_was_begun_before_is_never_the_secret_word(room):
    ann = await room.enter("Ann", mode="setter")
    bob = await room.enter("Bob")
    ann.enter("", "quit", "")
    await bob.sees(tiles("????"), "Your turn")
    bob.enter("/solve quit")
    await bob.sees("Won! The word was quit.", "Play again?")
    await ann.sees("They found it. The word was quit.")
    bob.enter("yes")
    await ann.sees(re.compile("Bob +yes"))
    bob.type("well d")
    await bob.sees("> well d")
    ann.enter("yes")
    await bob.sees("Your word to set", "> well d")
    bob.enter("one")
    await bob.sees("that line was not played", "Your word to set")


async def test_someone_who_chats_goes_on_chatting_as_setter(room):
    ann = await room.enter("Ann", mode="setter")
    bob = await room.enter("Bob")
    ann.type("\tjust a ")
    await ann.sees("chat> just a")
    await ann.game.send(Start())
    await ann.sees("Your word to set", "chat> just a")
    ann.enter("sec")
    await bob.sees("Ann: just a sec", "Ann is choosing")


async def test_a_setter_may_peek_and_half_a_secret_stays_one(room):
    ann, bob = await room.enter("Ann", mode="setter"), await room.enter("Bob")
    ann.enter("", "/skip")
    await bob.sees("Tab peek")
    bob.type("kiwu")
    await bob.sees("word> ****")
    bob.type("\t")
    await bob.sees("word> kiwu")
    bob.type("\x7f")
    ann.enter("/skip")
    await bob.sees(re.compile(r" > \*\*\*$", re.MULTILINE))
    bob.enter("i")
    await bob.sees("that line was not played")


async def test_peeking_in_plain_mode(room):
    ann = await room.enter("Ann", mode="setter", plain=True)
    ann.enter("/bot", "")
    await ann.sees("Your word to set")
    assert ann.is_hiding
    ann.enter("kiwu", "/peek", "/retype", "plums", "")
    await ann.sees("Your word is kiwu.", "_ _ _ _ _ ")


async def test_an_answer_begun_for_one_word_is_not_given_for_the_next(room):
    ann, bob = await room.enter("Ann", rounds=2, words=["plum", "pear"], order="listed"), await room.enter("Bob")
    ann.enter("")
    await bob.sees("Ann's turn")
    bob.type("/solve plu")
    await bob.sees("> /solve plu")
    ann.enter("/solve plum", "/skip")
    await bob.sees("word 2 of 2")
    bob.enter("m")
    await bob.sees("that line was not played")
    assert not bob.game.model.me.out


async def test_in_plain_mode_the_whole_word_is_offered_as_an_answer_and_a_sentence_is_not(room):
    ann = await room.enter("Ann", plain=True)
    ann.enter("", "just a sec", "luggage", "z", "cabbage", "y")
    await ann.sees("That is several letters", "Solve with luggage?", "guessed z: a miss", "Won!")


async def test_a_watching_host_is_not_seated_by_enter_and_others_are_told_why_they_watch(room):
    ann = await room.enter("Ann", watch=True, max_players=1)
    bob, cy = await room.enter("Bob"), await room.enter("Cy", size=(40, 10))
    ann.enter("", "", "/say done")
    await bob.sees("Ann: done", "Your turn")
    assert ann.game.model.me.role == "watcher"
    bob.enter("e")
    await cy.sees(tiles("??????e"), "Every seat was taken")


async def test_the_feed_tells_of_settings_and_the_footer_of_the_queue(room):
    ann = await room.enter("Ann")
    bob, bobby, cy = [await room.enter(name, plain=name != "Cy") for name in ("Bob", "Bobby", "Cy")]
    ann.enter("", "/set lives 9", "/kick bo")
    await cy.sees("There are 3 turns before yours.", "Lives: 9.", "next word")
    await bob.sees("You are next.")
    await ann.sees("Type more of the name: Bob, Bobby.")
    ann.enter("/kick bobb")
    await ann.sees("Bobby was removed.", "Lock the room?")
    ann.enter("yes")
    await cy.sees("Locked: on.")
    with pytest.raises(ConnectionError):
        await bobby.ends()


async def test_the_lobby_shows_what_applies_and_chooses_a_pack_by_its_own_name(room):
    ann = await room.enter("Ann", size=(80, 30), notes=["Line 3 was skipped."])
    await ann.sees("Line 3 was skipped.")
    ann.type(DOWN)
    text = await ann.sees(re.compile("How to play +◀ take turns"), "Turn seconds")
    assert "Word seconds" not in text and "Teams" not in text and "Solving" not in text
    ann.type(RIGHT * 2)
    assert "Turn seconds" not in await ann.sees("◀ race ▶", "Word seconds")
    ann.type(DOWN + RIGHT)
    await ann.sees("> /pack", "Animals")
    ann.type("pols")
    await ann.sees("Polski")
    ann.enter("")
    await ann.sees("in place of your own list?")
    ann.enter("yes")
    await ann.sees("◀ Polski ▶")
    ann.type(UP * 2)
    await ann.sees("More settings ▶", "Remove someone")
    ann.type(RIGHT)
    await ann.sees("Vote seconds", "Fewer settings ▶")


async def test_the_settings_are_fetched_again_after_a_reconnection(room):
    ann = await room.enter("Ann", plain=True)
    ann.game.model.info = Info([])  # as if the server had been an older one
    ann.game.connection._socket.transport.abort()
    await ann.sees(re.compile("Connected again.*Press Enter to start", re.DOTALL))
    ann.enter("/set play race")
    await ann.sees("How to play: race.")


async def test_a_sentence_typed_in_the_lobby_is_pointed_to_the_chat_alone(room):
    ann = await room.enter("Ann", plain=True)
    ann.enter("hello all")
    assert "/solve" not in await ann.sees("/say TEXT chats.")
