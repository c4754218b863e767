import argparse
import os

import pytest

from shared.flags import READING_FLAGS, add_listening_flags, reading_choices


@pytest.fixture
def parse(monkeypatch):
    def run(*arguments, **variables):
        parser = argparse.ArgumentParser()
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            add_listening_flags(parser)
        return parser.parse_args(arguments)

    return run


def test_the_defaults(parse):
    assert vars(parse()) == {"host": "", "port": 8765, "store": None, "public_url": None, "no_announce": False}


def test_a_flag_beats_its_variable_which_beats_port(parse):
    assert parse("--port", "1", HANGMAN_PORT="junk", PORT="3").port == 1
    assert parse(HANGMAN_PORT="2", PORT="3").port == 2
    assert parse(HANGMAN_PORT="", PORT="3").port == 3
    assert parse(PORT="").port == 8765


def test_variables_are_read_like_flags(parse):
    flags = parse(HANGMAN_HOST="[::1]", HANGMAN_STORE=":memory:", HANGMAN_NO_ANNOUNCE="1")
    assert (flags.host, flags.store, flags.no_announce) == ("::1", ":memory:", True)
    assert parse(HANGMAN_NO_ANNOUNCE="False").no_announce is False


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.168.1.5:9000", "http://192.168.1.5:9000/"),
        ("wss://example.org/hangman", "https://example.org/hangman/"),
        ("https://[2001:db8::1]:8443/a/#KQXP", "https://[2001:db8::1]:8443/a/"),
    ],
)
def test_a_public_url_becomes_a_link(parse, typed, url):
    assert parse("--public-url", typed).public_url == url


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        *(("--port", value, "not a whole number") for value in ("-1", "²", "80a")),
        ("--port", "65536", "the highest is 65535"),
        *(
            ("--public-url", value, "not an address")
            for value in ("ftp://a", "http://", "http://[", "a:port", "a:0", "my school", "a/\x1b", "a" * 201)
        ),
    ],
)
def test_a_bad_value_is_bad_usage(parse, capsys, flag, value, cause):
    with pytest.raises(SystemExit, match="2"):
        parse(flag, value, PORT="1")
    error = capsys.readouterr().err
    assert cause in error and "set by" not in error


@pytest.mark.parametrize("variable", ["PORT", "HANGMAN_PORT"])
def test_a_bad_variable_is_named(parse, capsys, variable):
    with pytest.raises(SystemExit, match="2"):
        parse(**{variable: "tcp://10.0.0.1:8765"})
    assert f"(set by {variable})" in capsys.readouterr().err


@pytest.mark.parametrize("separator", ["#", "--", " - "])
def test_any_separator_reaches_the_reader(separator):
    parser = argparse.ArgumentParser()
    for name in (*READING_FLAGS, "language"):
        parser.add_argument(f"--{name}")
    assert reading_choices(parser.parse_args([f"--separator={separator}"]))["separator"] == separator
