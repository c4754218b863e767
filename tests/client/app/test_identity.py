"""Tokens are users' data: where they are kept, and under what name, may never change."""

import pytest

from client.address import parse_address
from client.app.identity import Identity, choose_name, usual_name


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("client.app.identity.data_folder", lambda: tmp_path)
    (tmp_path / "players").mkdir()
    return tmp_path / "players"


def token(address, name):
    identity = Identity(parse_address(address), name)
    identity.remember()
    return identity.saved.token


def test_a_token_kept_by_the_first_release_is_found(folder):
    (folder / "fe5ba34a0a498ebfaae6b23c.json").write_text(
        '{"token":"kept-by-release-1.0","room":null,"opened_with":null}'
    )
    assert token("127.0.0.1", "ANN") == token("[::1]:8765", "Ann") == "kept-by-release-1.0"


def test_no_other_server_or_name_gets_it():
    tokens = [token("box", "Ann"), token("box", "Bob"), token("box:1", "Ann"), token("other", "Ann")]
    assert len(set(tokens)) == 4 and token("box", "Ann") == tokens[0]


def test_the_first_name_chosen_takes_over_the_streak_so_far():
    unnamed = token("localhost", usual_name())
    choose_name("Ms Khan")
    choose_name("Bob")
    assert token("localhost", "Ms Khan") == unnamed != token("localhost", "Bob")
