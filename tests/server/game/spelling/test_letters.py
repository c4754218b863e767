import sys
from random import Random
from unicodedata import category, decomposition

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from server.game import Dictionary
from server.game.spelling.letters import LATIN
from shared.playable import check_word
from shared.text import clean, is_letter
from tests.support.puzzles import assert_fair
from tests.support.table import Table, refused

SPANISH = "abcdefghijklmnñopqrstuvwxyz"
GERMAN = LATIN + "äöü"


@pytest.mark.parametrize(
    ("word", "alphabet", "typed", "board"),
    [
        ("Alaska", LATIN, "a", "A?a??a"),
        ("Alaska", LATIN, "A", "A?a??a"),
        ("rock-'n' roll 2", LATIN, "z", "????-'?' ???? 2"),
        ("Hawaiʻi", LATIN, "i", "????iʻi"),
        ("élève", LATIN, "e", "é?è?e"),
        ("élève", LATIN, "É", "é?è?e"),
        ("élève", LATIN, "e\u0301", "é?è?e"),
        ("élève", LATIN, "e\u0323\u0301", "é?è?e"),
        ("e\u0301le\u0300ve", LATIN, "e", "é?è?e"),
        ("niño", LATIN, "n", "n?ñ?"),
        ("niño", SPANISH, "n", "n???"),
        ("niño", SPANISH, "Ñ", "??ñ?"),
        ("niño", SPANISH, "n\u0303", "??ñ?"),
        ("pingüino", SPANISH, "u", "????ü???"),
        ("Ärmelkanal", GERMAN, "a", "??????a?a?"),
        ("Ärmelkanal", GERMAN, "ä", "Ä?????????"),
        ("Öko", GERMAN, "o", "??o"),
        ("Übung", GERMAN, "u", "??u??"),
        ("Straße", GERMAN, "s", "S???ß?"),
        ("Straße", GERMAN, "ß", "S???ß?"),
        ("cœur", LATIN, "o", "?œ??"),
        ("Łódź", LATIN, "l", "Ł???"),
        ("κόσμος", LATIN, "σ", "??σ??ς"),
        ("κόσμος", LATIN, "Ο", "?ό??ο?"),
        ("İzmir ılık", LATIN, "i", "İ??i? ı?ı?"),
        ("İzmir ılık", LATIN, "I", "İ??i? ı?ı?"),
        ("İzmir ılık", LATIN, "İ".lower(), "İ??i? ı?ı?"),
        ("чайник", LATIN, "и", "????и?"),
        ("ёлке", LATIN, "Е", "ё??е"),
        ("שלום", LATIN, "מ", "???ם"),
        ("한국", LATIN, "ㅎ", "ㅎ?????"),
        ("熊猫", LATIN, "猫", "?猫"),
    ],
)
def test_what_a_key_reveals(word, alphabet, typed, board):
    table = Table(word, alphabet=alphabet)
    table.guess("Ann", typed)
    assert table.shows(board)


@pytest.mark.parametrize(
    ("word", "attempt"),
    [
        ("Straße", "STRASSE"),
        ("élève", "ELEVE"),
        ("élève", "e\u0301le\u0300ve"),
        ("κόσμος", "ΚΟΣΜΟΣ"),
        ("ılık", "ILIK"),
        ("cœur", "coeur"),
        ("jack-o’-lantern", " Jack o'  lantern "),
    ],
)
def test_what_solves_a_word(word, attempt):
    table = Table(word)
    table.solve("Bob", attempt)
    assert table.shows(word, outcome="won")


def test_a_letter_of_its_own_counts_in_a_solve():
    table = Table("niño", alphabet=SPANISH)
    table.solve("Bob", "nino")
    assert table["Bob"].out


def test_an_accented_repeat_is_a_repeat():
    table = Table("élève")
    table.guess("Ann", "e")
    with refused("already_guessed"):
        table.guess("Bob", "È")


@pytest.mark.parametrize(
    ("word", "offered"),
    [("cat", LATIN), ("γάτα", "αβγδεζηθικλμνξοπρστυφχψω"), ("кот", "абвгдежзийклмнопрстуфхцчшщъыьэюя")],
)
def test_a_short_list_offers_its_whole_alphabet(word, offered):
    assert Table(word).shows(alphabet=offered)


@pytest.mark.parametrize("word", ["猫", "ね", "კ", "ɛ", "і", "پ"])
def test_the_keys_on_offer_never_spell_out_a_short_list(word):
    assert set(Dictionary([word]).alphabet) > {word}


def test_every_letter_in_unicode_has_a_key_on_offer_that_reveals_it():
    letters = [char for char in filter(str.isalpha, map(chr, range(sys.maxunicode + 1))) if is_letter(char)]
    # A letter with no case and no decomposition is its own key, so a sample stands for those 120,000.
    letters = [char for char in letters if category(char) != "Lo" or decomposition(char) or ord(char) % 61 == 0]
    letters = [char for char in letters if clean(char)]
    rng = Random(0)
    for start in range(0, len(letters), 40):
        typed = letters[start : start + 40]
        words = Dictionary(typed)
        for word in words.pool():
            assert_fair(words.puzzle(word, rng))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(st.characters(categories=["L", "M", "Nd", "Pd", "Zs", "Cf"]), min_size=1, max_size=8))
def test_any_word_that_passes_the_check_can_be_won_both_ways(text):
    try:
        word = check_word(text)
    except ValueError:
        reject()
    for language in (None, "auto", "tr"):
        assert_fair(Dictionary([word], language=language).puzzle(word, Random(0)))
