import pytest

from client.address import parse_address, split_target


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        ("box", "ws://box:8765/ws"),
        (" 192.168.1.5:9000 ", "ws://192.168.1.5:9000/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("::1", "ws://[::1]:8765/ws"),
        ("ws://box:8765/ws", "ws://box:8765/ws"),
        ("http://box/", "ws://box/ws"),
        ("wss://example.org", "wss://example.org/ws"),
        ("https://example.org/games/hangman#kqxp", "wss://example.org/games/hangman/ws"),
    ],
)
def test_what_people_paste(pasted, url):
    address = parse_address(pasted)
    assert address.socket_url == url
    assert parse_address(str(address)).socket_url == url


@pytest.mark.parametrize("pasted", ["", "box:port", "box:99999", "two words", "ftp://box", "[::1", "a..b"])
def test_what_is_no_address(pasted):
    with pytest.raises(ValueError, match="not an address"):
        parse_address(pasted)


@pytest.mark.parametrize(
    ("words", "host", "code"),
    [
        ([], None, None),
        (["kqxp"], None, "KQXP"),
        (["KQXPKQXPKQ"], None, "KQXPKQXPKQ"),
        (["ABCD"], None, "ABCD"),
        (["FCGG."], None, "FCGG"),
        (["fc-gg"], None, "FCGG"),
        (["FC", "GG"], None, "FCGG"),
        (["box", "#FC-GG."], "box", "FCGG"),
        (["http://box/#FCGG."], "box", "FCGG"),
        (["pc.hq"], "pc.hq", None),
        (["my-pc"], "my-pc", None),
        (["my-srvr"], "my-srvr", None),
        (["ВСНК"], None, "BCHK"),
        (["box", "ｋｑｘｐ"], "box", "KQXP"),
        (["http://box/#key=abcd"], "box", None),
        (["home"], "home", None),
        (["box", "kqxp"], "box", "KQXP"),
        (["http://box/#kqxp"], "box", "KQXP"),
    ],
)
def test_a_code_is_told_from_an_address(words, host, code):
    address, found = split_target(words)
    assert (address and address.host, found) == (host, code)
