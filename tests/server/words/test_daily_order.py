from datetime import date, timedelta

import pytest

from server.words import daily, packs

DAYS = [date(2027, 1, 1) + timedelta(days) for days in range(12)]
ORDER = ["apple", "berry", "cherry", "grape", "lemon", "melon"]


def words_on(words):
    return [daily.word_on(day, ORDER, words) for day in DAYS]


def test_added_words_change_no_day():
    assert words_on([*ORDER, "mango"]) == words_on(ORDER)


def test_only_a_removed_words_day_changes_and_not_to_the_word_of_a_day_beside_it():
    before, after = words_on(ORDER), words_on([word for word in ORDER if word != "berry"])
    assert after == ["lemon" if word == "berry" else word for word in before]


def test_a_pack_with_none_of_its_words_left_follows_the_words_that_it_has(tmp_path, monkeypatch):
    pack = packs.load("food")
    monkeypatch.setattr(packs, "_FOLDER", tmp_path)
    without_an_order = packs.daily_word("food", DAYS[0])
    (tmp_path / "daily").mkdir()
    (tmp_path / "daily" / "food.txt").write_text("gone\n")
    assert packs.daily_word("food", DAYS[0]) == without_an_order
    assert without_an_order in pack.pool()


@pytest.mark.parametrize("name", packs.names())
def test_every_pack_ships_an_order_of_its_own_words(name):
    order = (packs._FOLDER / "daily" / f"{name}.txt").read_text("utf-8").splitlines()
    assert len(set(order) & set(packs.load(name).pool())) >= 50


def test_the_first_release_has_the_same_word():
    assert packs.daily_word("english", date(2026, 12, 29)) == "flutter"
