from itertools import islice, product

import pytest

from shared import languages

ENGLISH = "cat dog horse house table apple water green school friend"
COUNTRIES = "Poland Slovakia Kenya Zambia Tanzania Botswana Pakistan Korea Cuba Latvia"
GENERATED = " ".join(map("".join, islice(product("qxzkv", repeat=4), 200)))


@pytest.mark.parametrize(
    ("code", "name"),
    [("pl", "Polski"), ("pt-BR", "Português"), ("PT_br.UTF-8", "Português"), ("nb", "Norsk"), ("fil", "Filipino")],
)
def test_a_language_is_found_by_its_code(code, name):
    assert languages.get(code).name == name


@pytest.mark.parametrize("code", ["", "und", "tlh", "polish", "../pl"])
def test_an_unknown_code_gives_none(code):
    assert languages.get(code) is None


@pytest.mark.parametrize("code", languages.codes())
def test_the_data_of_a_language_is_whole(code):
    language = languages.get(code)
    assert len(set(language.letters)) == len(language.letters) <= 64
    assert set(language.folds) <= set(language.letters)
    assert list(language.frequency.values()) == sorted(language.frequency.values(), reverse=True)
    assert language.frequency
    assert (language.direction == "rtl") == (code in ("ar", "fa", "he"))


def test_no_character_folds_into_two_keys():
    folds = {(char, key) for each in languages.known().values() for key, chars in each.folds.items() for char in chars}
    assert len(folds) == len(dict(folds))


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("niño señor", "es"),
        ("żółw jeż", "pl"),
        ("éléphant", "fr"),
        (f"{ENGLISH} piñata", "en"),
        ("party balloon cake candle present banana music dance game fiesta piñata", "en"),
        (f"{ENGLISH} żubr", "en"),
        (f"{ENGLISH} кот", "en"),
        (f"{GENERATED} żółw", "en"),
        *((f"{COUNTRIES} {stray}", "en") for stray in ("żółw", "książka", "kůň", "ağaç")),
        ("gatto cane casa libro scuola acqua fiore notte gelato strada kůň", "en"),
        ("eins zwei drei vier fünf sechs sieben acht neun zehn", "de"),
        ("jeden dwa trzy cztery pięć", "pl"),
        ("don’t rock’n’roll", "en"),
        ("gato perro casa mesa niño libro agua leche", "es"),
        ("kot pies dom żaba", "pl"),
        ("Käse Brücke", "de"),
        ("sää", "fi"),
        ("sæl", "da"),
        ("sæl hund kat hest fugl ged", "da"),
        ("ırmak", "tr"),
        ("ế", "vi"),
        ("молоко\u0301", "ru"),
        ("кіт їжак", "uk"),
        ("кошка собака молоко яблоко рыба мышь хлеб сыр дерево школа кіт", "ru"),
        ("שָׁלוֹם ספר cat", "he"),
        ("مَدْرَسَة", "ar"),
        ("کیک", "fa"),
        ("किताब", "hi"),
        ("한글", "ko"),
        ("ネコ きって", "ja"),
        ("熊猫 汽车", "zh"),
        ("კატა ძაღლი", "und"),
        ("", "en"),
    ],
    ids=lambda value: ascii(value[-12:]),
)
def test_the_language_follows_from_the_list_as_a_whole(words, code):
    assert languages.detect(words.split()) == code
