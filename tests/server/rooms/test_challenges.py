"""Challenges through real sockets, on a clock that starts at 08:00 UTC on 15 January 2027."""

import csv
import io
import json
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import pytest
from python_calamine import CalamineWorkbook

from server.store import ChallengeBounds
from server.store.sqlite import SqliteStore
from tests.support.processes import until
from tests.support.redis import redis_server as redis_server

DAY_S = 86_400
WORDS = ["otter\tit swims", "heron\tit wades", "shrew"]
LISTED = {"order": "listed", "lives": 2}


class Sender:
    """The owner of one challenge, outside any room."""

    def __init__(self, dial, server, words=WORDS, title="Week 3", days=7, **settings):
        self.dial, self.player = dial, dial(server, "Teacher")
        self.token = self.player.token
        self.sent = self.player.do(
            "challenge", name="Teacher", token=self.token, words=words, title=title, days=days, settings=settings
        )
        self.code, self.server = self.sent["code"], server

    def pupil(self, name, called=None, on=None):
        return self.dial(on or self.server, name).join(self.code, name=called or name)

    def refuses(self, name, called=None):
        return self.dial(self.server, name).refusal("join", room=self.code, name=called or name)

    def ask(self, type, **fields):
        return self.dial(self.server).ask(type, **{"challenge": self.code, "token": self.token} | fields)

    def ids(self):
        return {player["name"]: player["id"] for player in self.ask("report")["players"]}

    def rows(self):
        return [",".join(row) for row in csv.reader(io.StringIO(self.ask("report")["csv"]))][1:]

    def listed(self):
        return self.ask("challenges")["challenges"]


@pytest.fixture
def send(dial, server):
    return lambda **details: Sender(dial, server, **details)


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    return tmp_path / "store.db" if request.param == "sqlite" else request.getfixturevalue("redis_server").url


def answer(player, *words):
    """Starts the next word whenever one has ended."""
    for word in words:
        if player.state["phase"] == "reveal":
            player.do("start")
        player.do("solve", word=word)
    return player.state


def progress(player):
    return tuple(player.state["challenge"][part] for part in ("number", "total", "done"))


def test_a_week_of_homework_with_a_restart_and_a_change_of_device(serve, dial, store, monkeypatch):
    teacher = Sender(dial, serve(store), lesson=True, strict=True, **LISTED)
    assert teacher.sent["expires"] == "2027-01-22T08:00:00Z" and len(teacher.code) == 10
    mia, leo = teacher.pupil("Mia"), teacher.pupil("Leo")
    assert mia.room == mia.state["room"] == teacher.code and progress(mia) == (1, 3, False)
    answer(leo, "otter", "herron", "heron", "shrue", "shroo")
    answer(mia, "otter")
    mia.do("start")
    board = mia.guess("hz")["round"]
    teacher.server.stop()

    teacher.server = serve(store, seed=1, now=teacher.server.now + 2 * DAY_S * 1000)
    mia = teacher.pupil("Mia", called="Another name")
    assert (mia.state["round"], mia.me["name"], progress(mia)) == (board, "Mia", (2, 3, False))
    assert teacher.refuses("tablet", called="mia") == "name_taken"
    tablet = teacher.pupil("tablet", called="Mia 2")
    tablet.guess("xy")
    assert not {"board_found", "board_lost"} & {event["type"] for event in tablet.state["events"]}
    mia.do("leave")
    ids = teacher.ids()
    assert teacher.ask("report")["merge_offers"] == [{"player": ids["Mia 2"], "into": ids["Mia"], "name": "Mia"}]
    assert teacher.ask("merge", player=ids["Mia 2"], into=ids["Mia"])["type"] == "ok"
    tablet.wait_for(phase="guessing")
    assert (tablet.me["name"], tablet.board, tablet.state["round"]["misses"]) == ("Mia", "h????", ["z"])
    answer(tablet, "heron")

    assert teacher.rows() == [
        "1,otter,it swims,Mia,0,0,yes,170,",
        "1,otter,it swims,Leo,0,0,yes,170,",
        "2,heron,it wades,Mia,2,1,yes,160,",
        "2,heron,it wades,Leo,0,0,yes,160,herron",
        "3,shrew,,Leo,0,0,no,0,shrue; shroo",
    ]
    with monkeypatch.context() as patch:
        patch.setattr("server.net.reports.FEW_ROWS", 4 if isinstance(store, str) else 5)  # once in a child process
        report = teacher.ask("report", format="xlsx", locale="es")
    assert [(each["name"], each["finished"], each["began"]) for each in report["players"]] == [
        ("Leo", True, "2027-01-15T08:00:00Z"),
        ("Mia", False, "2027-01-15T08:00:00Z"),
    ]
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(b64decode(report["xlsx"]))).get_sheet_by_index(0).to_python()
    assert (sheet[0][0], sheet[1][0], report["missed"]) == ("Week 3", "2027-01-17", ["shrew"])
    assert [(row["players"], row["finished"], row["expired"]) for row in teacher.listed()] == [(2, 1, False)]
    assert teacher.pupil("Mia").state["round"]["word"] == "heron", "both tokens open it"
    assert "Mia" not in json.dumps(leo.seen) and "Leo" not in json.dumps(mia.seen + tablet.seen)

    teacher.server.wait(5 * DAY_S)
    assert teacher.refuses("Mia") == teacher.refuses("Zoe") == "locked"
    teacher.server.wait(30 * DAY_S - 1)
    assert len(teacher.rows()) == 5 and teacher.listed()[0]["expired"]
    teacher.server.wait(1)
    assert teacher.ask("report")["code"] == teacher.refuses("Mia") == "no_such_room" and teacher.listed() == []
    hub = teacher.server.server.web.services.hub
    until(lambda: teacher.server.run(hub.store.challenge(teacher.code)) is None)


def test_friends_see_each_word_and_each_other_and_play_the_missed_words_as_often_as_they_like(send):
    sender = send(**LISTED)
    bob, ann = sender.pupil("Bob"), sender.pupil("Ann")
    answer(bob, "offer", "otter")
    assert ann.refusal("start") == ann.refusal("skip") == ann.refusal("configure") == "wrong_phase"
    answer(ann, "offer", "other", "heron", "threw")
    assert "Bob" not in json.dumps(ann.seen) and "shrew" not in json.dumps(ann.seen)
    done = answer(ann, "strew")["challenge"]
    assert [tuple(word.values()) for word in done["words"]] == [
        ("otter", "it swims", False, 2),
        ("heron", "it wades", True, 0),
        ("shrew", "", False, 2),
    ]
    assert done["friends"] == [{"name": "Bob", "words": 1, "found": 1, "misses": 1, "finished": False}]
    assert ann.state["notes"][0]["message"] == "That was the last word. Found: heron. Missed: otter, shrew."
    assert (done["title"], done["sender"]) == ("Week 3", "Teacher") and sender.pupil("Ann").state["challenge"] == done
    first_try, ann = sender.rows(), sender.pupil("Ann")
    for _ in range(2):
        answer(ann, "otter")
        assert progress(ann) == (1, 2, False) and ann.state["challenge"]["practice"]
        assert answer(ann, "shrew")["challenge"]["words"] == done["words"] and progress(ann) == (2, 2, True)
    assert sender.rows() == first_try and ann.do("leaders")["rows"] == ann.do("rooms")["rooms"] == []
    assert ann.do("challenge", name="Ann", token=ann.token, words=["reply"])["code"] != sender.code

    answer(bob, "heron", "shrew")
    assert bob.me["can"] == [] and bob.refusal("start") == bob.refusal("guess", letter="a") == "wrong_phase"


def test_each_player_has_an_order_of_their_own_which_coming_and_going_does_not_change(send):
    words = ["a" * size for size in range(2, 9)]
    sender, orders = send(words=words), set()
    for name in ("Ann", "Bob", "Cy"):
        (unmoved := sender.pupil(name)).do("leave")
        player, order = sender.pupil(name), []
        assert player.board == unmoved.board
        for _ in words:
            order.append(player.guess("a")["round"]["word"])
            player.refusal("start")
        assert sorted(order) == words
        orders.add(tuple(order))
    assert len(orders) == 3
    assert [row.split(",")[:2] for row in sender.rows()[::3]] == [[str(at), word] for at, word in enumerate(words, 1)]


def test_only_the_settings_about_the_word_count_and_the_word_is_said_only_if_asked(send):
    spoken = send(words=["señor", "sí"], speak=True, length=5, language="es", mode="evil", word_seconds=5)
    ann = spoken.pupil("Ann")
    assert (progress(ann), ann.state["ms_left"], ann.state["settings"]["mode"]) == ((1, 1, False), None, "classic")
    assert [ann.do("pronounce")[part] for part in ("word", "language")] == ["señor", "es"]
    assert send().pupil("Ann").refusal("pronounce") == "wrong_phase"


def test_someone_who_makes_no_move_holds_a_name_and_a_place_only_while_there(serve, dial, store, monkeypatch):
    monkeypatch.setattr("server.game.runs.challenges.CHALLENGE_PLAYERS", 2)
    sender = Sender(dial, serve(store), **LISTED)
    ann, bob, owner = sender.pupil("Ann"), sender.pupil("Bob"), sender.pupil("Teacher", called="Me")
    assert answer(owner, "otter")["challenge"]["mine"] and sender.refuses("Cy") == "room_full"
    assert list(sender.ids()) == ["Ann", "Bob"]
    ann.do("leave")
    assert sender.refuses("Cy", called="Bob") == sender.refuses("Cy", called="teacher") == "name_taken"
    bob.close()
    until(lambda: sender.ask("rooms", room=sender.code, token=bob.token)["rooms"][0]["seat"] is None)
    assert sender.ids() == {}
    sender.pupil("Cy", called="Bob").guess("o")
    assert list(sender.ids()) == ["Bob"] and sender.rows() == []


def test_the_owner_renames_removes_readmits_and_withdraws_while_people_play(serve, dial, store, monkeypatch):
    monkeypatch.setattr("server.game.runs.challenges.CHALLENGE_PLAYERS", 2)
    teacher = Sender(dial, serve(store), **LISTED)
    elsewhere = serve(store, seed=1) if isinstance(store, str) else None
    ann, rude = teacher.pupil("Ann", on=elsewhere), teacher.pupil("Rude", on=elsewhere)
    ann.guess("o")
    answer(rude, "otter")
    ids = teacher.ids()
    assert teacher.ask("rename", player=ids["Ann"], name="rude")["code"] == "name_taken"
    assert teacher.ask("rename", player="p99", name="Zed")["code"] == "no_such_player"
    assert teacher.ask("merge", player=ids["Ann"], into=ids["Ann"])["code"] == "no_such_player"
    teacher.ask("rename", player=ids["Ann"], name="Anna")
    ann.wait_for(lambda state: state["players"][0]["name"] == "Anna")
    assert ann.guess("t")["round"]["hits"] == ["o", "t"]

    teacher.ask("kick", player=ids["Rude"])
    assert rude.close_code() == 4001 and teacher.refuses("Rude", called="Polite") == "kicked"
    assert (teacher.rows(), teacher.ask("report")["removed"]) == ([], 1)
    other = teacher.pupil("Other", called="Rude")
    assert teacher.ask("readmit")["code"] == "room_full"
    other.do("leave")
    teacher.ask("rename", player=ids["Ann"], name="Rude")
    assert teacher.ask("readmit")["type"] == teacher.ask("readmit")["type"] == "ok"
    assert teacher.rows() == ["1,otter,it swims,Rude 2,0,0,yes,170,"]

    for type in ("report", "rename", "merge", "kick", "readmit", "withdraw"):
        fields = {"player": ids["Ann"], "into": ids["Rude"], "name": "Zed"}
        assert teacher.ask(type, token=ann.token, **fields)["code"] == "not_host"
        assert teacher.ask(type, challenge="BBBBBBBBBB", **fields)["code"] == "no_such_room"
    assert teacher.ask("withdraw")["type"] == "ok" and ann.close_code() == 4002
    assert teacher.ask("withdraw")["code"] == teacher.refuses("Ann") == "no_such_room" and teacher.listed() == []


def test_a_merge_keeps_the_earlier_try_and_gives_neither_device_a_second(server, send):
    sender = send(**LISTED)
    phone, tablet, laptop = (sender.pupil(name) for name in ("Phone", "Tablet", "Laptop"))
    for player, words in ((tablet, ["offer", "other"]), (phone, ["otter", "heron", "threw"]), (laptop, ["offer"])):
        answer(player, *words)
        server.wait(1)
    answer(tablet, "melon")
    ids = sender.ids()
    sender.ask("merge", player=ids["Laptop"], into=ids["Tablet"])
    sender.ask("merge", player=ids["Tablet"], into=ids["Phone"])
    assert sender.rows() == ["1,otter,it swims,Phone,0,0,no,0,offer; other", "2,heron,it wades,Phone,0,0,yes,170,"]
    for device in (phone, tablet, laptop):
        device.do("ping")
        assert (device.me["name"], progress(device), device.state["round"]["lives_left"]) == ("Phone", (3, 3, False), 1)
    answer(laptop, "strew")
    assert phone.refusal("solve", word="shrew") == "stale_turn" and progress(phone) == (3, 3, True)
    assert sender.rows()[2:] == ["3,shrew,,Phone,0,0,no,0,threw; strew"]


@pytest.mark.parametrize(("answers", "outcome"), [(["otter"], "won"), (["offer", "other"], "lost")])
def test_a_merge_of_finished_runs_shows_the_end_of_the_earlier(server, send, answers, outcome):
    sender = send(words=["otter"], lives=2)
    answer(sender.pupil("Early"), *answers)
    server.wait(1)
    answer(late := sender.pupil("Late"), "offer", "otter")
    sender.ask("merge", player=sender.ids()["Early"], into=sender.ids()["Late"])
    for device in (late, sender.pupil("Early")):
        device.do("ping")
        assert (device.state["round"]["outcome"], progress(device)) == (outcome, (1, 1, True))


def test_a_merge_a_removal_or_a_new_name_lasts_though_the_newcomer_made_no_move(send):
    sender = send(**LISTED)
    sender.pupil("Mia").guess("o")
    tablet, rude = sender.pupil("Tablet"), sender.pupil("Rude")
    sender.ask("merge", player=sender.ids()["Tablet"], into=sender.ids()["Mia"])
    sender.ask("kick", player=sender.ids()["Rude"])
    tablet.do("leave")
    silly = sender.pupil("Silly")
    sender.ask("rename", player=sender.ids()["Silly"], name="Leo")
    silly.do("leave")
    assert sender.pupil("Silly").me["name"] == "Leo"
    assert (rude.close_code(), sender.refuses("Rude"), sender.pupil("Tablet").board) == (4001, "kicked", "o????")


def test_a_second_device_takes_the_run_over_and_an_expired_one_takes_no_move(server, send):
    sender = send(days=1, **LISTED)
    (phone := sender.pupil("Ann")).guess("o")
    laptop = sender.pupil("Ann")
    assert phone.close_code() == 4000 and laptop.board == "o????"
    server.now += DAY_S * 1000
    assert laptop.ask("guess", letter="t")["key"] == "refused.challenge_expired" and laptop.refusal("leave") is None
    [row] = laptop.do("rooms", room=sender.code, token=laptop.token)["rooms"]
    assert [row[part] for part in ("locked", "seat", "host", "title")] == [True, "Ann", "Teacher", "Week 3"]


def test_of_many_who_come_at_once_to_two_servers_under_one_name_only_one_gets_it(serve, dial, redis_server):
    servers = [serve(redis_server.url, seed=seed) for seed in (0, 1)]
    sender = Sender(dial, servers[0])
    players = [dial(servers[number % 2], f"P{number}") for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        refusals = list(pool.map(lambda player: player.refusal("join", room=sender.code, name="Mia"), players))
    assert sorted(refusals, key=str) == [None] + ["name_taken"] * 7


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"words": []}, "bad_settings"),
        ({"words": ["otter"] * 201}, "bad_settings"),
        ({"words": ["1234"]}, "bad_word"),
        ({"days": 0}, "bad_settings"),
        ({"days": 91}, "bad_settings"),
        ({"title": "t" * 61}, "bad_settings"),
        ({"name": " "}, "bad_name"),
        ({"settings": {"lives": 0}}, "bad_settings"),
        ({"settings": {"length": 9}}, "bad_settings"),
        ({"days": 90, "title": "t" * 60}, None),
    ],
)
def test_what_is_out_of_bounds_is_refused(server, dial, fields, code):
    ann = dial(server)
    assert ann.refusal("challenge", **{"name": "Ann", "token": ann.token, "words": WORDS} | fields) == code
    assert len(ann.do("challenges", token=ann.token)["challenges"]) == (code is None)


def test_no_visitor_fills_the_store_or_pushes_out_a_challenge(serve, dial, store):
    server = serve(store)
    guard = server.server.web.services.guard

    def sends(name, bounds):
        guard.challenge_bounds, player = ChallengeBounds(*bounds), dial(server, name)
        return player.ask("challenge", name=name, token=player.token, words=[name]).get("key")

    assert [sends("Ann", (2, 3, 4)) for _ in range(3)] == [None, None, "refused.challenges_of_owner"]
    assert [sends("Bob", (2, 3, 4)) for _ in range(2)] == [None, "refused.challenges_of_address"]
    assert [sends("Cy", (2, 9, 4)) for _ in range(2)] == [None, "refused.challenges_of_server"]
    ann = dial(server).create()
    assert ann.refusal("challenge", name="Ann", token=ann.token, words=WORDS) == "already_joined"
    ann.do("withdraw", challenge=ann.do("challenges", token=ann.token)["challenges"][0]["code"], token=ann.token)
    assert sends("Ann", (2, 4, 4)) is None


def test_an_owner_who_works_on_a_challenge_is_not_closed_for_being_in_no_room(server, send):
    sender = send()
    for _ in range(8):
        server.wait(19)
        sender.player.do("report", challenge=sender.code, token=sender.token)


def test_the_link_says_whether_it_works_from_home(send):
    sender = send()
    for via, lan in (("http://192.168.1.5:8765/", True), ("http://pi.local/", True), ("https://example.org/", False)):
        invite = sender.ask("invite", via=via, fragment=sender.code)
        assert (invite["link"], invite.get("lan", False), bool(invite["qr"])) == (f"{via}#{sender.code}", lan, True)
    assert sender.ask("invite", via=via, fragment="")["link"] == via
    assert sender.pupil("Ann").do("invite", via=via)["link"] == invite["link"]


def test_the_lost_words_are_practised_in_solo_beside_a_server_and_are_in_no_list(serve, dial, tmp_path):
    server = serve(tmp_path / "store.db")
    solo = serve(SqliteStore(tmp_path / "store.db", results_only=True))
    assert dial(solo).refusal("create", practice=True) == "wrong_phase"
    ann = dial(server).create(lives=1)
    ann.do("start")
    ann.guess("z")

    (alone := dial(solo)).do("create", practice=True, settings={"lives": 1})
    assert (alone.state["kind"], progress(alone)) == ("practice", (1, 1, False))
    alone.guess("cz")
    back = dial(solo).join(alone.room)
    assert answer(back, "cabbage")["challenge"]["words"][0]["word"] == "cabbage"
    assert back.do("challenges", token=back.token)["challenges"] == [] and back.do("stats")["played"] == 1
