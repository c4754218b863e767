"""Tokens are users' data: where they are kept, and under what name, may never change."""

import pytest

from client.address import SOLO, parse_address
from client.app.identity import Account


@pytest.fixture
def account(tmp_path):
    return Account(tmp_path)


def token(account, address, name):
    identity = account.identity(parse_address(address), name)
    identity.remember()
    return identity.saved.token


def test_a_token_kept_by_the_first_release_is_found(account, tmp_path):
    (tmp_path / "players").mkdir()
    (tmp_path / "players" / "fe5ba34a0a498ebfaae6b23c.json").write_text(
        '{"token":"kept-by-release-1.0","room":null,"opened_with":null}'
    )
    assert token(account, "127.0.0.1", "ANN") == token(account, "[::1]:8765", "Ann") == "kept-by-release-1.0"


def test_no_other_server_name_or_account_gets_it(account, tmp_path):
    tokens = [token(account, *who) for who in (("box", "Ann"), ("box", "Bob"), ("box:1", "Ann"), ("other", "Ann"))]
    assert len({*tokens, token(Account(tmp_path / "other"), "box", "Ann")}) == 5
    assert token(account, "box", "Ann") == tokens[0]


def test_the_first_name_chosen_takes_over_the_streak_so_far(account):
    unnamed = token(account, "localhost", account.usual_name())
    account.choose_name("Ms Khan", takes_over=True)
    account.choose_name("Bob")
    assert token(account, "localhost", "Ms Khan") == unnamed != token(account, "localhost", "Bob")


def test_a_key_keeps_whoever_had_its_name_and_holds_on_one_server_only(account):
    box, earlier, key = parse_address("box"), token(account, "box", "Ann"), "k" * 16
    account.choose_name("Bob")
    assert [account.adopt(box, "ann", key), account.adopt(box, "ann", key)] == ["ann 2", None]
    assert [(each.name, each.saved.token) for each in account.known(box)] == [("ann", key), ("ann 2", earlier)]
    assert (account.on(box).usual_name(), account.usual_name()) == ("ann", "Bob")
    assert token(account, "other", "ann") != key


def test_a_record_is_that_of_the_usual_name_or_else_of_one_that_has_played_there(account):
    token(account, "localhost", "Ann")
    token(account, "box", "Bob")
    assert account.latest(SOLO).name == "Ann"
    usual = token(account, "localhost", account.usual_name())
    token(account, "localhost", "Ann")
    assert account.latest(SOLO).saved.token == usual
