import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser

from client.ssh.keyboard import BURST_CHARS, Allowance, Keys, Lines


def test_a_paste_is_dropped_to_its_end_and_typing_works_again():
    clock = [0]
    allowance = Allowance(lambda: clock[0])
    assert [allowance.spend(chars) for chars in (300, 32_768, 20)] == [True, False, False]
    clock[0] += 0.1
    assert allowance.spend(1)


def test_a_paste_that_never_ends_does_not_swallow_the_keys_after_it():
    keys = Keys()
    for text in ("\x1b[200~", "x" * BURST_CHARS, "e"):
        keys.feed(text)
    assert [key.data for key in keys.read_keys()] == ["e"]


def pressed(*reads):
    keys = Keys()
    for text in reads:
        keys.feed(text)
    return keys.flush_keys()


def test_every_key_is_read_as_prompt_toolkit_reads_it_however_the_network_cuts_it():
    for text in {*ANSI_SEQUENCES, "ñ", "\x1bx", "\x1b[200~two\rlines\x1b[201~"} - {"\x1b[200~"}:
        expected = []
        Vt100Parser(expected.append).feed_and_flush(text)
        for presses in (pressed(text), pressed(*text)):
            assert [press.key for press in presses] == [press.key for press in expected], text
            assert presses[0].data == expected[0].data or len(expected) > 1


@pytest.mark.parametrize("code", ["\x1b[?62;22c", "\x1bOy", f"\x1b[{'1' * 4_000}x"], ids=["answer", "keypad", "long"])
def test_an_unknown_escape_code_is_not_typed_as_letters(code):
    assert [press.key for press in pressed("a", code, "b")] == ["a", "b"]


async def test_lines_end_in_any_way_and_a_secret_is_not_echoed():
    shown = []
    lines = Lines(shown.append)
    lines.feed("a\r")
    lines.hide_typing(True)
    lines.feed("\nsecret\nlast")
    lines.close()
    assert [await lines.read_line() for _ in range(4)] == ["a", "secret", "last", None]
    assert "".join(shown) == "a\n\n"
