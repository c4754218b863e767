"""Any move that a player saw survives: real servers, killed under play."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.docs import code_block
from tests.support.processes import until
from tests.support.wire import catch_up, play


def lasting(state):
    """All that a restart must keep. The rest follows from who is connected."""
    players = [{**player, "connected": None, "can": None} for player in state["players"]]
    return {**state, "players": players, "version": None, "ms_left": None, "events": None}


def come_back(dial, server, players):
    back = [dial(server, player.name).join(player.room) for player in players]
    catch_up(*back)
    return back


def test_rooms_come_back_in_mid_word_mid_vote_and_mid_race(start_server, dial, word_file):
    server = start_server("--words", words := word_file("cabbage"))
    ann = dial(server, "Ann").create(["Straße\ta road"], "sesame", lives=3, pack="german")
    word = [ann, dial(server, "Bob").join(ann.room, password="sesame")]
    ann.do("start")
    play(word, "sx")

    cy = dial(server, "Cy").create(vote_seconds=600)
    vote = [cy, dial(server, "Di").join(cy.room), dial(server, "Ed").join(cy.room, watch=True)]
    cy.do("start")
    play(vote, "cabge")
    cy.do("vote", again=True)
    leaders = cy.do("leaders")["rows"]
    seen = [lasting(catch_up(*players)) for players in (word, vote)]

    flo = dial(server, "Flo").create(["otter"], play="race")
    race = [flo, dial(server, "Gus").join(flo.room), dial(server, "Hal").join(flo.room)]
    flo.do("start")
    boards = [racer.guess(letters)["round"] for racer, letters in zip(race, ("oter", "tx", "e"), strict=True)]

    server.kill()
    assert word_file("turnip") == words
    server.start()

    word, vote = come_back(dial, server, word), come_back(dial, server, vote)
    assert [lasting(players[0].state) for players in (word, vote)] == seen
    race = come_back(dial, server, race)
    assert [racer.state["round"] for racer in race] == boards
    race[2].guess("otr")
    assert [board["place"] for board in race[1].guess("oer")["boards"]] == [1, 3, 2]
    assert vote[0].do("leaders")["rows"] == leaders and len(leaders) == 2
    assert dial(server, "Eve").refusal("join", room=ann.room) == "wrong_password"
    assert play(word, "trae")["round"]["word"] == "Straße"
    for player in (*word, vote[1]):
        player.do("vote", again=True)
    assert (word[1].board, vote[1].board) == ("??????", "??????")
    word[1].do("solve", word="strasse")
    vote[1].do("solve", word="turnip")
    assert word[1].state["round"]["outcome"] == vote[1].state["round"]["outcome"] == "won"


def moves_made(state):
    """A word is six guesses and a vote."""
    return (state["round"]["number"] - 1) * 7 + state["round"]["guesses"]


def play_until_cut(player):
    """Plays as fast as the server allows. Returns the last state that it saw."""
    with suppress(ConnectionClosed):
        while True:
            if player.state["phase"] == "voting":
                refusal = player.refusal("vote", again=True)
            else:
                refusal = player.refusal("guess", letter="cxabge"[player.state["round"]["guesses"]])
            assert refusal in (None, "rate_limited")
    return player.state


def test_a_kill_among_moves_loses_none_that_was_seen(start_server, dial, word_file):
    server = start_server("--words", word_file("cabbage"))
    players = [dial(server, f"Player {number}").create() for number in range(4)]
    for player in players:
        player.do("start")
    for _ in range(3):
        goal = players[0].state["version"] + 25
        with ThreadPoolExecutor(len(players)) as pool:
            games = [pool.submit(play_until_cut, player) for player in players]
            try:
                until(lambda: players[0].state["version"] >= goal)  # noqa: B023
            finally:
                server.kill()
        server.start()
        seen = [game.result() for game in games]
        players = [come_back(dial, server, [player])[0] for player in players]
        for player, before in zip(players, seen, strict=True):
            # One move may have been stored but not yet shown.
            assert moves_made(player.state) - moves_made(before) in (0, 1)
            if moves_made(player.state) == moves_made(before):
                assert lasting(player.state) == lasting(before)
            won = player.state["round"]["number"] - (player.state["phase"] == "guessing")
            assert player.do("leaders").get("you", {"wins": 0})["wins"] == won


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 command")
def test_the_documented_backup_and_restore_work_under_play(start_server, dial, word_file, tmp_path):
    def run(containing):
        subprocess.run(code_block("storage.md", containing), shell=True, cwd=tmp_path, check=True)

    server = start_server("--words", word_file("cabbage"), "--store", tmp_path / "hangman.db")
    ann, bob = dial(server, "Ann").create(["pear"]), dial(server, "Bob").create()
    ann.do("start")
    bob.do("start")
    saved = play([ann], "pe")
    with ThreadPoolExecutor(1) as pool:
        game = pool.submit(play_until_cut, bob)
        try:
            until(lambda: moves_made(bob.state) > 7)
            run("VACUUM")
            play([ann], "a")
        finally:
            server.kill()
    run("cp backup.db")
    server.start()
    (ann,), (bob,) = come_back(dial, server, [ann]), come_back(dial, server, [bob])
    assert lasting(ann.state) == lasting(saved)
    assert 7 < moves_made(bob.state) <= moves_made(game.result()) + 1
    assert play([ann], "ar")["round"]["word"] == "pear"
