from datetime import UTC, date, datetime, timedelta

import pytest

from server.game import Dictionary
from server.game.records.history import Result
from server.game.records.runs import DailyRun
from server.game.rules import clocks, stored
from server.game.runs import daily
from server.game.runs.stats import stats
from shared.protocol import Configure, LeaderRow, LostWord, encode
from tests.support.table import Table, refused

FIRST = date(2027, 1, 1)


def day(number):
    return FIRST + timedelta(days=number)


class Player:
    """Has only their stored runs, from which every visit builds a room."""

    def __init__(self, words=None):
        self.words, self.kept = Dictionary(words or {"cabbage": "a vegetable"}, title="Pack"), {}

    @property
    def runs(self):
        return list(self.kept.values())

    def visit(self, number, letters="", answer=None):
        asked = Configure({"lives": 12, "mode": "evil", "picture": "snowman"})
        table = Table(self.words, ["Ann"], start=False, kind="daily", **daily.wishes(asked).settings)
        daily.resume(table.room, day(number), self.words.pool()[0], self.runs, table.context)
        table.race("Ann", letters)
        if answer:
            table.solve("Ann", answer)
        if table.room.run.moves:
            self.kept[table.room.run.date] = table.room.run
        return table

    def stats(self, number):
        return stats(None, [], self.runs, day(number))


@pytest.mark.parametrize("hour", [0, 23])
def test_the_day_is_the_players_own_within_a_day_of_the_servers(hour):
    now = int(datetime(2027, 1, 1, hour, 59 if hour else 0, tzinfo=UTC).timestamp() * 1000)
    for text in ("2026-12-31", "2027-01-01", "2027-01-02"):
        assert daily.checked_day(text, now).isoformat() == text
    for text in ("2026-12-30", "2027-01-03", "20270101", "2027-13-01", ""):
        with refused("bad_settings", "2027-01-01"):
            daily.checked_day(text, now)


def test_two_devices_find_the_same_room_and_nobody_else_does():
    codes = [
        daily.code_for(*who) for who in [("a", "food", day(0))] * 2 + [("b", "food", day(0)), ("a", "food", day(1))]
    ]
    assert codes[0] == codes[1] and len(set(codes)) == 3


def test_it_is_played_alone_with_seven_lives_no_clock_and_no_hosts_commands():
    table = Player().visit(0, "uvwxy")
    table.wait(86_400)
    assert table.shows(lives_left=2, ms_left=None, hint="a vegetable") and table["Ann"].can == ["guess", "solve"]
    assert (table.state.settings.listed, table.state.settings.picture) == (False, "snowman")
    for command in (table.stop, table.skip, table.pause, table.watch, table.configure):
        with refused("wrong_phase", "played alone"):
            command("Ann")
    with refused("locked"):
        table.join("Bob")
    table.drop("Ann")
    assert clocks.kept_until(table.room) == table.now + 600_000


def test_quitting_and_coming_back_resumes_it_and_afterwards_shows_the_result():
    ann = Player()
    ann.visit(0, "az").leave("Ann")
    assert ann.visit(0).shows("?a??a??", lives_left=6) and ann.visit(0).state.daily.share is None
    assert ann.visit(0, "b", answer="cabbage").results == []
    table = ann.visit(0)
    table.wait(3_600)
    assert table.shows(phase="reveal", outcome="won") and table.told() == ["joined"] and table["Ann"].can == ["review"]
    assert table.state.daily.share.message == "Hangman 2027-01-01 (English)\n🟩❌🟩🟩\nFound it! Streak: 1"
    with refused("wrong_phase", "new one tomorrow"):
        table.guess("Ann", "q")


def test_an_attempt_finishes_even_if_the_pack_has_changed():
    ann = Player()
    ann.visit(0, "a")
    ann.words = Dictionary(["ox"], title="Pack")
    assert ann.visit(0, "cbge").shows("cabbage", outcome="won")


def test_wins_on_consecutive_days_make_the_streak_and_a_missed_or_lost_day_ends_it():
    ann, streaks = Player(), []
    for number, answer in [(0, "cabbage"), (1, "cabbage"), (3, "cabbage"), (4, "baggage"), (5, "cabbage")]:
        streaks.append((ann.stats(number).daily_streak, ann.visit(number, answer=answer).state.daily.streak))
        assert ann.stats(number).daily_streak == streaks[-1][1]
    assert streaks == [(0, 1), (1, 2), (0, 1), (1, 0), (0, 1)]


def test_a_win_in_one_pack_keeps_the_streak_through_a_loss_in_another():
    ann = Player()
    ann.kept["food"] = DailyRun(identity="Ann", pack="food", date="2027-01-01", word="rice", outcome="won", streak=1)
    assert ann.visit(0, answer="baggage").state.daily.streak == ann.stats(0).daily_streak == 1


def test_a_traveller_may_play_two_days_out_of_order():
    ann = Player()
    for number in (0, 2, 1):
        ann.visit(number, answer="cabbage")
    assert (ann.stats(1).daily_streak, ann.stats(2).daily_streak, ann.stats(2).played) == (3, 3, 3)


def test_the_streak_and_the_totals_outlast_the_attempts_that_a_store_keeps():
    ann = Player()
    for number in range(10):
        ann.visit(number, answer="cabbage" if number != 1 else "baggage")
        ann.kept = dict(list(ann.kept.items())[-3:])
    ann.visit(10, "a")
    record = ann.stats(10)
    assert (record.played, record.wins, record.daily_streak) == (10, 9, 8)


def test_a_record_joins_the_leaderboards_totals_the_latest_words_and_the_daily_words():
    ann = Player()
    ann.visit(0, "xy", answer="cabbage")
    ann.visit(1, answer="baggage")
    latest = [Result("key", "Ann", 0, False, word, "hint") for word in ("ox", "cat")]
    latest += [Result("key", "Ann", 10, True, "dog", misses=misses) for misses in (0, 2, 8)]
    record = stats(LeaderRow("Ann", 900, 40, 30, 3, 9), latest, ann.runs, day(1))
    assert (record.played, record.wins, record.score, record.streak, record.best_streak) == (42, 31, 900, 3, 9)
    assert (record.misses, record.losses) == ([1, 0, 2, 0, 0, 0, 0, 0, 1], 3)
    assert record.lost == [LostWord("cabbage", "a vegetable"), LostWord("cat", "hint"), LostWord("ox", "hint")]


def test_a_daily_words_room_of_format_2_plays_on_with_its_streak():
    rules, puzzle = {"pack": "english", "turn_seconds": 0}, {"secret": "cabbage"}
    board = {"id": 1, "puzzle": puzzle | {"guessed": "z"}, "lives_left": 6, "moves": [[1, "z", False]], "turn": 1}
    round_ = {"number": 1, "rules": rules, "blank": puzzle, "letters": 7, "boards": [board]}
    room = {"format": 2, "code": "KQXP", "uid": "uid", "settings": rules, "host": 1, "owner": 1, "phase": "guessing"}
    room |= {"daily": "2027-01-02", "daily_streak": 4, "daily_totals": [9, 8]}
    room |= {"seats": [{"number": 1, "key": "key of Ann", "name": "Ann", "connection": "Ann"}]}
    table = Table(players=["Ann"])
    table.room = stored.decode(encode(room | {"round": round_ | {"stakes": {"key of Ann": [1, "Ann", 1]}}}))
    table.solve("Ann", "cabbage")
    assert (table.state.daily.marks, table.state.daily.streak) == ([False, True], 5)
    assert table.room.has_new_run and (table.room.run.streak, table.room.run.earlier) == (5, (9, 8))
