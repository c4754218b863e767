import threading

import pytest

from server.words import hints, packs
from server.words.room_words import SHIPPED, Library
from shared.settings import Settings
from tools.packs import everyday


def hint(pack, word, language):
    return SHIPPED.words(Settings(pack=pack, hint_language=language)).hint(word)


@pytest.mark.parametrize(
    ("pack", "word", "language", "expected"),
    [
        ("german", "Freund", "en", "🤝 friend"),
        ("german", "Tisch", "es", "mesa"),
        ("german", "Tisch", "pt-BR", "mesa"),
        ("everyday", "dog", "uk", "🐕 собака"),
        ("english", "table", "pl", "stół"),
        ("animals", "deer", "es", "🦌 ciervo"),
        ("countries", "Germany", "es", "Alemania"),
        ("dutch", "koe", "fr", "🐄 vache"),
        ("dutch", "tandenborstel", "de", "🪥 Zahnbürste"),
        ("finnish", "kolme", "it", "tre"),
        ("japanese", "きって", "es", "sello"),
        ("spanish", "vaca", "nl", "🐄 koe"),
    ],
)
def test_a_word_of_another_language_is_translated(pack, word, language, expected):
    assert hint(pack, word, language) == expected


@pytest.mark.parametrize(
    ("pack", "word", "language", "expected"),
    [
        ("spanish", "perro", "es", "🐕 la mascota que ladra"),
        ("spanish", "taxi", "fr", "🚕 voiture avec chauffeur et compteur"),
        ("spanish", "taxi", "uk", "🚕 авто з водієм на виклик"),
        ("spanish", "gato", "it", "🐈 miagola e fa le fusa"),
        ("ukrainian", "банан", "en", "🍌 a long yellow fruit"),
        ("countries", "France", "es", "Europa occidental"),
    ],
)
def test_a_word_is_described_in_its_own_language_or_where_a_translation_would_tell_it(pack, word, language, expected):
    assert hint(pack, word, language) == expected


@pytest.mark.parametrize("language", ["th", "tlh", "", "../en", "x" * 500])
def test_without_a_glossary_the_hint_is_in_the_words_language_or_is_the_emoji(language):
    assert hint("spanish", "perro", language) == "🐕 la mascota que ladra"
    assert hint("dutch", "koe", language) == "🐄"
    assert hint("english", "table", language) == hint("english", "table", "en")


def test_an_english_word_with_no_translation_keeps_its_hint_and_a_name_gets_none():
    assert hint("english", "tangent", "es") == "a line that just touches a circle"
    assert hint("girls", "April", "es") == ""


@pytest.mark.parametrize("name", everyday.PACKS)
def test_everyday_words_have_a_hint_in_each_language_that_does_not_hold_them(name):
    for language in everyday.PACKS.values():
        pack = packs.load(name, language)
        shown = {word: pack.hint(word) for word in pack.pool()[::25]}
        assert [word for word, text in shown.items() if not text or "___" in text or word.lower() in text.lower()] == []


def test_made_up_codes_share_one_dictionary():
    assert len({id(packs.load("german", f"x{number}-{number}")) for number in range(100)}) == 1


def test_an_own_lists_hints_stay_as_they_are():
    assert Library({"dog": "my pet"}).words(Settings(hint_language="es")).hint("dog") == "my pet"


async def test_glossaries_are_read_beside_the_rooms_when_first_wanted(monkeypatch):
    packs.load("greek")
    monkeypatch.setattr(hints, "_loaded", {})
    readers, glossary = [], hints.Glossary
    monkeypatch.setattr(hints, "Glossary", lambda code: readers.append(threading.current_thread()) or glossary(code))
    await SHIPPED.prepare(settings := Settings(pack="greek", hint_language="pl"))
    assert SHIPPED.words(settings).hint("σκύλος") == "🐕 pies"
    assert len(readers) == 2
    assert threading.current_thread() not in readers
