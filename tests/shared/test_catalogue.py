import pytest
from babel import Locale

from shared.sentences import Catalogue, Problem, Sentence, catalogue, locales, plural_form, sentence

PLANNED = {"en", "es", "fr", "de", "it", "pt", "pl", "uk"}


@pytest.mark.parametrize("locale", sorted(PLANNED | locales().keys()))
def test_plural_forms_are_those_of_cldr(locale):
    """Below a million, which is where the Romance languages have one more."""
    counts, cldr = [*range(1_200), 10_000, 999_999], Locale(locale, "PT" if locale == "pt" else None).plural_form
    assert [plural_form(locale, count) for count in counts] == list(map(cldr, counts))


def test_a_count_picks_the_form_and_a_missing_form_falls_back():
    t = Catalogue("pl", {"n_zero": "nic", "n_one": "słowo", "n_few": "{{count}} słowa", "n_other": "{{count}} słów"})
    assert [t("n", count=count) for count in (0, 1, 22, 1_005)] == ["nic", "słowo", "22 słowa", "1005 słów"]
    assert t.has("n") and not t.has("m")


def test_a_key_that_the_catalogue_lacks_gives_the_default():
    t = Catalogue("de", {"pack.animals": "Tiere"})
    assert [t.get("pack.animals", "Animals"), t.get("pack.moons", "Moons"), t.get("")] == ["Tiere", "Moons", ""]


def test_a_parameter_is_never_read_as_a_template():
    t = Catalogue("en", {"no": "No. $t({{why}})", "who": "{{name}} has {{count}}."})
    assert t("no", why="who", name="{{count}} $t({{why}})", count=1_200) == "No. {{count}} $t({{why}}) has 1,200."
    assert t("no", why="no") == "No. No. "


def test_a_sentence_from_a_newer_server_is_shown_in_its_english():
    t = Catalogue("de", {"event.left": "{{name}} ist weg."})
    assert t.word(sentence("event.left", name="Ann")) == t.word(Problem("event.left", name="Ann")) == "Ann ist weg."
    assert t.word(Sentence("Fireworks!", "event.fireworks")) == "Fireworks!"


@pytest.mark.parametrize("wanted", ["en_GB.UTF-8", "EN-us", "C", "", "tlh", "../en", "x" * 300])
def test_english_serves_whatever_has_no_catalogue(wanted):
    assert catalogue(wanted)("locale.name") == locales()["en"] == "English"
