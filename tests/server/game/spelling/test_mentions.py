import pytest

from server.game import Dictionary
from server.game.spelling.letters import mentions
from shared.limits import HINT_CHARS


@pytest.mark.parametrize(
    ("word", "text", "blanked"),
    [
        ("cat", "A Cat purrs", "A ___ purrs"),
        ("cat", "it is c a t!", "it is ___!"),
        ("cat", "say C-A-T, or c.a.t.", "say ___, or ___."),
        ("cat", "the cat's toy", "the ___'s toy"),
        ("cat", "all cats purr", "all ___s purr"),
        ("fox", "red foxes", "red ___es"),
        ("cat", "a c cat at", "a ___"),
        ("ice cream", "cold icecream", "cold ___"),
        ("icecream", "cold ice-cream", "cold ___"),
        ("élève", "un ELEVE", "un ___"),
        ("Straße", "die STRASSE", "die ___"),
        ("שָׁלוֹם", "אומרים שלום", "אומרים ___"),
        ("猫", "小猫很可爱", "小___很可爱"),
        ("ねこ", "くろいネコです", "くろい___です"),
        ("한글", "한글은 글자", "___은 글자"),
        ("cat", "🐈 cat", "🐈 ___"),
        ("cat", "Cat.", ""),
    ],
    ids=ascii,
)
def test_a_hint_that_holds_its_word_keeps_the_rest(word, text, blanked):
    assert mentions(text, word)
    assert Dictionary({word: text}).hint(word) == blanked


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("ear", "you hear with it"),
        ("cat", "a domesticated animal"),
        ("ant", "I want a vowel"),
        ("ant", "an tic"),
        ("ant", "a man told me"),
        ("car", "who cares"),
        ("a", "as big as"),
        ("किताब", "कातिब"),
        ("하", "한글"),
        ("cat", ""),
    ],
    ids=ascii,
)
def test_a_chance_run_of_letters_is_no_mention(word, text):
    assert not mentions(text, word)
    assert Dictionary({word: text}).hint(word) == text


def test_blanks_do_not_make_a_hint_too_long():
    assert len(Dictionary({"a": "a b " * 50}).hint("a")) == HINT_CHARS
