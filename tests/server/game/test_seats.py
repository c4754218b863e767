import msgspec
import pytest

from server.game import Dictionary
from server.game.rules.seating import Enter
from shared.limits import PEOPLE_IN_ROOM
from shared.protocol import Kick
from tests.support.table import Table, refused


def test_when_the_seats_are_full_people_watch_until_one_is_free():
    table = Table(max_players=2)
    table.join("Cy")
    assert table.shows(watchers=["Cy"])
    with refused("room_full", "2 seats"):
        table.watch("Cy", on=False)
    with refused("room_full", "2 seats"):
        table.add_bot("Ann", "easy")
    table.leave("Bob")
    table.watch("Cy", on=False)
    assert table.shows(players=["Ann", "Cy"])


def test_asking_for_the_role_that_one_has_is_harmless():
    table = Table(max_players=2)
    table.watch("Ann", on=False)
    assert table.shows(turn="Ann", events=[])


def test_a_full_room_makes_space_only_at_the_cost_of_a_watcher_who_is_gone():
    table = Table(players=[f"Pupil {number}" for number in range(PEOPLE_IN_ROOM)], start=False)
    table.drop("Pupil 1", "Pupil 50")
    with refused("room_full", "64 people"):
        table.join("Zed")
    table.wait(10)
    table.join("Zed")
    assert [(event.type, event.name) for event in table.state.events] == [("left", "Pupil 50"), ("joined", "Zed")]
    table.join("Pupil 1")
    assert table["Pupil 1"].id == "p2"


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u3164", "x" * 25])
def test_a_bad_name(name):
    with refused("bad_name", "1 to 24"):
        Table().join(name)


@pytest.mark.parametrize("name", ["ANN", "A n n", "Ａｎｎ", "An\u200bn", "Аnn"])
def test_nobody_can_pose_as_another(name):
    with refused("name_taken"):
        Table().join(name)


def test_names_in_any_alphabet_are_kept_and_escape_codes_are_not():
    table = Table(players=["Zoë", "李明", "<b>&amp;", "\x1bEve\u202e"])
    assert table.shows(players=["Zoë", "李明", "<b>&amp;", "Eve"])


def test_the_next_host_is_a_connected_human_and_a_player_if_there_is_one():
    table = Table(players=["Ann"], bots=["easy"], start=False)
    table.join("Projector", watch=True)
    table.join("Bob")
    table.join("Cy")
    table.drop("Bob")
    table.leave("Ann")
    assert table.shows(host="Cy")
    table.leave("Cy")
    assert table.shows(host="Projector")


def test_whoever_returns_to_a_room_that_its_host_left_is_host():
    table = Table()
    table.drop("Bob")
    table.leave("Ann")
    table.join("Bob")
    assert table.shows(host="Bob", turn="Bob")


def test_a_teacher_can_host_while_only_watching():
    table = Table(start=False)
    table.watch("Ann")
    table.start("Ann")
    assert table.shows(host="Ann", turn="Bob")
    with refused("not_your_turn", "watching"):
        table.solve("Ann", "cabbage")


def test_a_kicked_token_cannot_come_back():
    table = Table()
    table.guess("Ann", "a")
    table.kick("Ann", "Bob")
    assert table.shows(players=["Ann"], turn="Ann")
    with refused("kicked"):
        table.send("another socket", Enter("key of Bob", "Robert", watch=True))


def test_a_bot_can_be_removed_and_another_added():
    table = Table(bots=["easy", "hard"])
    table.kick("Ann", "Bolt")
    table.add_bot("Ann", "normal")
    assert [(bot.name, bot.level) for bot in table.state.players if bot.bot] == [("Pixel", "hard"), ("Bolt", "normal")]


def test_bad_kicks():
    table = Table()
    with refused("not_host"):
        table.kick("Bob", "Ann")
    with refused("no_such_player", "yourself"):
        table.kick("Ann", "Ann")
    with refused("no_such_player", "not in this room"):
        table.send("Ann", Kick("p9"))


def test_a_password_applies_to_watchers_too_and_is_stored_hashed():
    table = Table(password="open sesame")
    with refused("wrong_password", "needs a password"):
        table.join("Cy", watch=True)
    with refused("wrong_password", "not the room's"):
        table.join("Cy", watch=True, password="open barley")
    table.join("Cy", watch=True, password="open sesame")
    assert table.shows(watchers=["Cy"], has_password=True)
    assert b"sesame" not in msgspec.json.encode(table.room)


def test_a_password_outlasts_other_changes_until_it_is_removed():
    table = Table(password="open sesame", start=False)
    table.configure("Ann", lives=3)
    assert table.shows(has_password=True)
    table.configure("Ann", password="")
    table.join("Cy")
    assert table.shows(has_password=False)


def test_a_locked_room_lets_in_only_those_who_have_a_seat():
    table = Table(players=["Ann"], locked=True, password="open sesame")
    with refused("locked"):
        table.join("Bob", password="open sesame")
    table.drop("Ann")
    table.join("Ann")
    assert table["Ann"].connected


def test_only_the_host_changes_settings():
    table = Table("cabbage")
    table.solve("Ann", "cabbage")
    with refused("not_host"):
        table.configure("Bob", lives=3)
    table.configure("Ann", lives=3)
    assert table.shows(lives=7)
    table.vote(Ann=True, Bob=True)
    assert table.shows(lives=3, lives_left=3)


def test_another_pack_brings_its_words_and_alphabet():
    table = Table(start=False)
    assert table.shows(own_words=1)
    table.packs["greek"] = Dictionary(["γάτα"], title="Greek")
    table.configure("Ann", pack="greek")
    assert table.shows(own_words=0, alphabet="αβγδεζηθικλμνξοπρστυφχψω")
    table.start("Ann")
    assert table.secret == "γάτα"


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"lives": 13}, "1 to 12"),
        ({"pack": "klingon"}, "no pack called klingon"),
        ({"length": 3}, "has 3 letters"),
        ({"max_players": 1}, "the 2 who are seated"),
        ({"password": "x" * 129}, "at most 128"),
    ],
)
def test_bad_settings_are_refused_with_the_reason(settings, why):
    with refused("bad_settings", why):
        Table("cabbage", start=False).configure("Ann", **settings)


def test_chat_is_cleaned_bounded_and_can_be_off():
    table = Table()
    assert table.chat("Bob", " try\na \u202evowel ") == "try a vowel"
    assert table.chat("Bob", "x" * 300) == "x" * 300
    for text in ("\u200b", "x" * 301):
        with refused("bad_message", "1 to 300"):
            table.chat("Bob", text)
    with refused("chat_off"):
        Table(chat=False).chat("Bob", "hello")


@pytest.mark.parametrize("code", ["", "no such!", "en-" + "x" * 33, "de\n"])
def test_the_language_of_hints_must_look_like_a_code(code):
    table = Table(hint_language="zh-Hant-TW")
    with refused("bad_settings", "no language"):
        table.configure("Ann", hint_language=code)


def test_bots_are_numbered_once_their_names_run_out():
    table = Table(bots=["easy"] * 13, max_players=20, start=False)
    assert table.state.players[-1].name == "Bolt 2"


def test_one_letter_is_a_chat_message():
    assert Table().chat("Bob", "k") == "k"


def test_the_room_is_told_that_the_password_or_the_list_changed_but_not_to_what():
    table = Table()
    table.configure("Ann", password="sesame", words=["cabbage"])
    assert table.state.events[0].changes == {"password": True, "words": True}
    table.configure("Ann", password="", words=[])
    assert table.state.events[0].changes == {"password": False, "words": False}
