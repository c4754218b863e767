import re
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase

import pytest

from bench.difficulty import play_all
from server.game import Dictionary, Puzzle
from server.game.dictionary import DIFFICULTIES
from server.words import packs
from tools.packs.__main__ import read_list
from tools.packs.hints import LONGEST_HINT, gives_away
from tools.packs.rating import easiest_first

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "server" / "words" / "packs"
FEWEST = (
    {"english": 5000}
    | dict.fromkeys(["animals", "food", "countries"], 150)
    | dict.fromkeys(["boys", "girls"], 400)
    | dict.fromkeys(["spanish", "french", "german", "italian", "portuguese"], 1000)
)
every_pack = pytest.mark.parametrize("name", packs.names())


def rows(name):
    lines = (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines if not line.startswith("#")]


def test_words_txt_is_the_english_pack_in_alphabetical_order():
    text = (ROOT / "words.txt").read_text("ascii")
    assert re.fullmatch(r"([a-z]{4,12}\n)+", text)
    assert text.split() == sorted(word for word, _ in rows("english"))
    lengths = Counter(map(len, text.split()))
    assert min(lengths[4], lengths[6], lengths[8]) >= 600


@pytest.mark.parametrize(("name", "fewest"), FEWEST.items())
def test_pack_is_big_enough(name, fewest):
    assert len(packs.load(name)) >= fewest


def test_all_packs_fit_in_a_megabyte():
    assert sum(file.stat().st_size for file in [*FOLDER.glob("*.txt"), ROOT / "words.txt"]) < 1_000_000


def test_a_pack_is_read_only_when_used():
    code = (
        "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]))\n"
        "from server.words import packs; packs.names(); packs.load('food')"
    )
    opened = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"(\w+)\.txt$", opened, re.MULTILINE)) & {*packs.names(), "words"} == {"food"}


@every_pack
def test_every_line_loads_as_written(name):
    pack = packs.load(name)
    assert [(word, pack.hint(word)) for word in pack.pool()] == rows(name)
    assert all(unicodedata.is_normalized("NFC", word) for word, _ in rows(name))
    assert len({word.lower() for word in pack.pool()}) == len(pack)


@pytest.mark.parametrize("name", FEWEST)
def test_alphabet_reveals_every_cell(name):
    pack = packs.load(name)
    assert set(pack.alphabet) == set(ascii_lowercase + {"spanish": "ñ", "german": "äöü"}.get(name, ""))
    assert [word for word in pack.pool() if not Puzzle(word, pack.alphabet, pack.alphabet).is_found] == []


@pytest.mark.parametrize("name", FEWEST)
@pytest.mark.parametrize("length", [4, 6, 8])
def test_usual_lengths_have_words_at_every_difficulty(name, length):
    thirds = [packs.load(name).pool(length, level) for level in DIFFICULTIES]
    assert min(map(len, thirds)) >= (3 if name == "countries" else 5)
    assert [word for third in thirds for word in third] == list(packs.load(name).pool(length))


@pytest.mark.parametrize("name", ["boys", "girls", "countries"])
def test_names_keep_their_capitals(name):
    assert all(word[0].isupper() for word in packs.load(name).pool())


def test_only_nouns_have_a_capital_in_german():
    assert {"Straße", "Apfel", "Käse", "grün", "laufen"} <= set(packs.load("german").pool())


@pytest.mark.parametrize("name", ["english", "animals", "food", "countries"])
def test_every_word_has_a_short_hint_that_keeps_the_secret(name):
    assert [(word, hint) for word, hint in rows(name) if not 0 < len(hint) <= LONGEST_HINT] == []
    assert [(word, hint) for word, hint in rows(name) if word.lower() in hint.lower() or gives_away(word, hint)] == []


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("rain", "what a drain carries away"),
        ("happiness", "being happy"),
        ("baker", "someone who is baking"),
        ("swimmer", "someone who swims"),
        ("unkind", "not kind"),
        ("rainbow", "it follows rain"),
        ("decision", "being decisive"),
        ("South Africa", "a country in Southern Africa"),
    ],
)
def test_a_stem_or_a_part_gives_a_word_away(word, hint):
    assert gives_away(word, hint)
    assert not gives_away(word, "something else altogether")


@pytest.mark.parametrize(
    ("word", "sense"), [("taco", "tortilla"), ("donkey", "ears"), ("tiger", "cat"), ("chess", "game")]
)
def test_hint_has_the_everyday_sense(word, sense):
    assert sense in packs.load("english").hint(word)


@pytest.mark.parametrize("name", ["english", "animals", "food"])
def test_no_unfit_word_is_played_or_shown_in_a_hint(name):
    unfit = r"\b(noose|strangl|suicid|murder|kill|sex|rape|slave|tortur|corpse|drunk|alcohol|obscen|offensive|naked)"
    assert [row for row in rows(name) if re.search(unfit, " ".join(row))] == []


@every_pack
def test_pack_was_rebuilt_after_its_lists_changed(name):
    entries = dict(rows(name))
    assert read_list(f"{name}.allow").items() <= entries.items()
    assert not read_list(f"{name}.deny").keys() & entries.keys()


def test_pack_is_in_the_order_that_the_solver_measures():
    words = list(packs.load("food").pool())
    assert easiest_first(sorted(words), ascii_lowercase) == words


@pytest.mark.parametrize("own", [False, True], ids=["pack", "own list"])
def test_a_player_who_does_not_know_the_word_wins_less_at_each_step(own):
    pack = packs.load("girls")
    dictionary = Dictionary(sorted(pack.pool())) if own else pack
    won = play_all(dictionary)
    easy, normal, hard = (fmean(won[word] for word in dictionary.pool(0, level)) for level in DIFFICULTIES)
    assert easy - 0.05 > normal > hard + 0.05
