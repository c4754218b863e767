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


async def test_lines_end_in_any_way_and_a_secret_is_not_echoed():
    shown = []
    lines = Lines(shown.append)
    lines.feed("a\r")
    lines.hide_typing(True)
    lines.feed("\nsecret\nlast")
    lines.close()
    assert [await lines.read_line() for _ in range(4)] == ["a", "secret", "last", None]
    assert "".join(shown) == "a\n\n"
