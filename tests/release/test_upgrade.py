"""A store that this version has opened is closed to each release, which would drop what it does not know."""

import subprocess

from tests.support.processes import HANGMAN_SERVER, PATIENCE_S, environment
from tests.support.wire import Player, play


def test_a_released_row_is_ranked_and_forgotten_and_each_release_is_refused(
    first_release, second_release, start_server, word_file, tmp_path, store
):
    def run(program, *flags):
        command = [program, "--host", "127.0.0.1", "--port", "0", "--store", store, *flags]
        return subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE_S)

    flags = ("--store", store, "--words", word_file("tea"))
    old = start_server(*flags, program=first_release / "hangman-server")
    with Player(old.url) as ann, Player(old.url, "Rude") as rude:
        for player in (ann, rude):
            player.create().do("start")
            play([player], "tea")
        assert run(HANGMAN_SERVER, "--forget", "RUDE").stdout == "Removed 1 row named RUDE from the leaderboard.\n"
        ann.do("vote", again=True)
        assert [row["name"] for row in ann.do("leaders")["rows"]] == ["Ann"]
        old.kill()

    new = start_server(*flags)
    with Player(new.url) as back:
        assert back.join(ann.room).do("leaders")["rank"] == 1
    new.kill()
    for release in (first_release, second_release):
        refused = run(release / "hangman-server")
        assert refused.returncode == 1 and "newer version" in refused.stderr
