"""What a release stored opens whole. Each server is killed in mid-word, and all is asked over the wire."""

from datetime import UTC, datetime

from tests.support.wire import Player, catch_up, play


def assert_kept(before, after, path=""):
    """All that was there is unchanged, though an object may have gained fields."""
    if isinstance(before, dict):
        for name in before.keys() - {"id"} if not path else before:
            assert_kept(before[name], after[name], f"{path}.{name}")
    elif isinstance(before, list):
        assert len(before) == len(after), (path, before, after)
        for index, item in enumerate(before):
            assert_kept(item, after[index], f"{path}[{index}]")
    else:
        assert before == after, path


def standing(player):
    """The parts of a state that a restart leaves alone."""
    player.do("ping")
    parts = ("room", "phase", "owner", "settings", "round", "board", "match_round", "own_words", "daily")
    seats = [[row[name] for name in ("id", "name", "role", "score", "match_score")] for row in player.state["players"]]
    return {name: player.state[name] for name in parts} | {"seats": seats}


def test_the_first_releases_rooms_open_in_mid_word_and_play_on(first_release, start_server, word_file, store):
    flags = ("--store", store, "--words", word_file("cabbage"))
    old = start_server(*flags, program=first_release / "hangman-server")
    with Player(old.url) as ann, Player(old.url, "Bob") as bob, Player(old.url, "Cy") as cy:
        bob.join(ann.create(rounds=2, turn_seconds=0).room)
        ann.do("start")
        play([ann, bob], "cabge")
        ann.do("skip")
        before, leaders = play([ann, bob], "bz"), ann.do("leaders")["rows"]
        cy.create(["niño\ta child"], password="sesame", pack="spanish", lives=3).do("start")
        own_before = play([cy], "nx")
        old.kill()

    new = start_server(*flags)
    with Player(new.url) as ann, Player(new.url, "Bob") as bob, Player(new.url, "Cy") as cy:
        after = catch_up(ann.join(before["room"]), bob.join(before["room"]))
        assert before["round"].items() <= after["round"].items()
        assert before["settings"].items() <= after["settings"].items()
        assert [row["score"] for row in after["players"]] == [row["score"] for row in before["players"]]
        assert before["turn"].items() <= after["turn"].items()
        assert (after["host"], after["owner"], after["match_round"]) == ("p1", "p1", 2)
        assert [{name: row[name] for name in leaders[0]} for row in ann.do("leaders")["rows"]] == leaders
        assert play([ann, bob], "cage")["round"]["outcome"] == "won"
        assert ann.do("leaders")["you"]["streak"] == 2
        stats = ann.do("stats")
        assert (stats["played"], stats["wins"], sum(stats["misses"])) == (2, 2, 1), "the release kept only totals"

        with Player(new.url, "Di") as di:
            assert di.refusal("join", room=own_before["room"]) == "wrong_password"
        assert own_before["round"].items() <= cy.join(own_before["room"]).state["round"].items()
        assert cy.board == "n???" and play([cy], "iño")["round"]["word"] == "niño"
        cy.do("vote", again=True)
        assert cy.board == "????"


def test_a_lesson_opens_in_mid_word_with_its_report(second_release, start_server, store):
    old = start_server("--store", store, program=second_release / "hangman-server")
    with Player(old.url, "Teacher") as teacher, Player(old.url) as ann, Player(old.url, "Bob") as bob:
        settings = {"lesson": True, "play": "race", "order": "listed", "word_seconds": 0, "rounds": 3, "lives": 3}
        teacher.do("create", words=["otter\tswims", "niño\ta child", "heron"], settings=settings, watch=True)
        ann.join(teacher.room), bob.join(teacher.room)
        teacher.do("start")
        ann.do("solve", word="otter")
        bob.do("solve", word="otper")
        bob.guess("xz")
        teacher.wait_for(phase="reveal")
        teacher.do("skip")
        ann.guess("nx"), bob.guess("o")
        before = [standing(ann), standing(bob)]
        report = teacher.do("report")
        assert report["missed"] == ["otter\tswims"] and "otper" in report["csv"]
        old.kill()

    new = start_server("--store", store)
    room = teacher.room
    with Player(new.url, "Teacher") as teacher, Player(new.url) as ann, Player(new.url, "Bob") as bob:
        teacher.join(room), ann.join(room), bob.join(room)
        for kept, pupil in zip(before, (ann, bob), strict=True):
            assert_kept(kept, standing(pupil))
        assert (ann.board, bob.board) == ("n?ñ?", "???o")
        assert_kept(report, teacher.do("report"))
        assert ann.refusal("report") == "not_host"

        ann.guess("io"), bob.do("solve", word="niño")
        teacher.wait_for(phase="reveal")
        rows = [(row["name"], row["words"], row["found"], row["misses"]) for row in teacher.do("report")["players"]]
        assert sorted(rows) == [("Ann", 2, 2, 1), ("Bob", 2, 1, 2)]
        teacher.do("skip")
        assert ann.guess("hero")["round"]["cells"] == [*"hero", None]


def test_daily_attempts_and_a_players_record_open_whole(second_release, start_server, word_file, store):
    today = datetime.now(UTC).date().isoformat()
    flags = ("--store", store, "--words", word_file("cabbage\ta vegetable"))
    daily = {"daily": today, "settings": {"pack": "english"}}
    old = start_server(*flags, program=second_release / "hangman-server")
    with Player(old.url) as ann, Player(old.url, "Bob") as bob, Player(old.url, "Cy") as cy:
        cy.do("create", **daily)
        for letter in "zqxjkvbwfygpmhudclsnotirae":
            if cy.state["phase"] == "guessing":
                cy.guess(letter)
        word = cy.state["round"]["word"]
        ann.do("create", **daily)
        ann.do("solve", word=word)
        bob.do("create", **daily)
        bob.guess([word[0], next(letter for letter in "zqxjkv" if letter not in word)])
        attempts = {player.name: standing(player) for player in (ann, bob, cy)}

        ann.do("leave")
        ann.create(lives=3).do("start")
        for letters in ("xyz", "xcabge"):
            ann.guess(letters)
            ann.do("vote", again=True)
        record, leaders = ann.do("stats", date=today), ann.do("leaders")
        assert (record["daily_streak"], record["streak"], record["lost"][0]["word"]) == (1, 1, "cabbage")
        room = ann.room
        old.kill()

    new = start_server(*flags)
    with Player(new.url) as ann:
        assert_kept(record, ann.do("stats", token=ann.token, date=today))
        assert_kept(leaders, ann.do("leaders", token=ann.token))
        ann.join(room).guess("cabge")
        assert ann.do("stats")["streak"] == 2
    for name, before in attempts.items():
        with Player(new.url, name) as player:
            player.do("create", **daily)
            assert_kept({part: before[part] for part in ("phase", "round", "daily")}, player.state)
            if name == "Bob":
                player.do("solve", word=word)
                assert (player.state["round"]["outcome"], player.state["daily"]["streak"]) == ("won", 1)
