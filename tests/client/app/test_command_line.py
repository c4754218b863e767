"""Plain mode, the small commands, and what bad input gets."""

import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from tests.support.processes import environment
from tests.support.serving import ServerThread


def test_a_pipe_plays_a_game_in_order(piped, cabbage):
    lines = ["e", "/nonsense", "/board", "/solve", *"zxqwy", "/solve cabbage", "maybe", "y", "/players"]
    done = piped("solo", "--words", cabbage, "--name", "Ann", lines=lines)
    said = [
        "_ _ _ _ _ _ e",
        "There is no command /nonsense",
        "blank, blank, e",
        "Type it like this: /solve WORD",
        "2 lives left. Missed: z x q w y.",
        "Hint: a leafy vegetable",
        "The word was cabbage.",
        "Type yes or no.",
        "Word 2, 7 letters.",
        "Ann: 100 points",
        "Goodbye!",
    ]
    assert re.search(".*".join(map(re.escape, said)), done.stdout, re.DOTALL), done.stdout
    assert done.returncode == 0 and "\x1b" not in done.stdout and "\a" not in done.stdout


def test_a_script_faster_than_the_rate_limit_loses_no_line(piped, word_file):
    assert piped("solo", "--words", word_file("a"), lines=["a", "y"] * 25).stdout.count("The word was a.") == 25


def test_piped_guesses_wait_for_the_bots(piped, word_file):
    out = piped("solo", "--bots", 1, "--name", "Ann", "--words", word_file("jukebox", "zigzags"), lines="qw").stdout
    assert re.findall(r"(Ann|Bolt) guessed", out)[:3] == ["Ann", "Bolt", "Ann"]


@pytest.mark.parametrize("server", [[]], indirect=True)
def test_solo_results_last_beside_a_running_server(piped, server, cabbage):
    for streak in (1, 2):
        assert f"Streak {streak}" in piped("solo", "--words", cabbage, "--name", "Ann", lines=["/solve cabbage"]).stdout
    for address in ([], [server.address]):
        assert re.search(r"1 Ann +210 +2 +2 +2 +2", piped("leaders", *address).stdout)
    assert re.search(r"0 misses +2\n", piped("stats").stdout)  # and no bar, which a screen reader would spell out


def test_solo_plays_on_when_results_cannot_be_kept(piped, cabbage, tmp_path):
    (tmp_path / "not a folder").touch()
    nowhere = {"XDG_DATA_HOME": str(tmp_path / "not a folder")}
    out = piped("solo", "--words", cabbage, lines=["/solve cabbage"], env=nowhere).stdout
    assert "Results will not be kept" in out and "The word was cabbage." in out


def test_a_long_list_is_sampled_and_skipped_entries_are_named(piped, server, word_file):
    words = word_file("1234", *(f"w{number}\t{'long hint ' * 9}" for number in range(6000)))
    out = piped("join", server.address, "--new", "--words", words, lines=["/start", "w"]).stdout
    assert 'Line 1: skipped "1234"' in out and "random sample" in out and "The word was w" in out


def test_a_pack_takes_over_from_the_list_unless_the_list_stands_in_for_it(piped, cabbage):
    lines = ["/pack english", "yes", "/pack boys", "yes", "/stop", "/start", "/stop"]
    out = piped("solo", "--words", cabbage, lines=lines).stdout
    first, second = re.findall(r"The word was (\w+)", out)
    assert first == "cabbage" and second.istitle() and out.count("in place of that pack") == 1


def test_a_language_typed_after_words_gives_the_room_its_letters(piped, word_file):
    out = piped("solo", lines=[f"/words {word_file('dom', 'kot')} --language pl", "/stop", "/start", "ł"]).stdout
    assert "guessed ł: a miss" in out


def test_words_shows_the_packs_or_a_file(piped, word_file):
    assert re.search(r"^spanish +[\d,]+ words", piped("words").stdout, re.MULTILINE)
    done = piped("words", word_file("café\ta drink", "42", "tea"), env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert done.stdout == "café\ta drink\ntea\n"
    assert "Line 2" in done.stderr and "2 words read, 1 skipped." in done.stderr


@pytest.fixture(scope="module")
def idle_server():
    server = ServerThread()
    yield server
    server.stop()


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("join 127.0.0.1:1 KQXP", 1, "nothing is listening"),
        ("join {server} --name Ann KQXP", 1, "no room KQXP"),
        ("join http://{server}/wrong/", 1, "HTTP 404"),
        ("join {server} --new --pack klingon", 1, "no pack called klingon"),
        ("host --host 127.0.0.1 --port {port}", 1, "already in use"),
        ("solo --words missing.txt", 1, "missing.txt does not exist"),
        ("words missing.txt --language german", 1, "no language with the code german"),
        ("solo --length 39", 1, "39 letters"),
        ("solo --name \u200b", 1, "A name has"),
        ("solo --lives 13", 2, "from 1 to 12"),
        ("solo --columns 2", 2, "name one"),
        ("solo --locale xx", 2, "must be one of"),
        ("host --host 127.0.0.1 --report class.csv", 2, "add --lesson"),
        ("host --host 127.0.0.1 --lesson --report missing/class.csv", 1, "folder is missing"),
        ("host --host 127.0.0.1 --port 0 --store :memory: --ssh {port}", 1, "--ssh PORT"),
        ("join ftp://example", 2, "not an address"),
        ("join {server} --lives 3", 2, "add --new"),
    ],
)
def test_bad_input_gets_one_clear_line(piped, idle_server, arguments, status, cause):
    done = piped(*arguments.format(server=f"127.0.0.1:{idle_server.port}", port=idle_server.port).split(" "))
    assert done.returncode == status and cause in done.stderr.splitlines()[-1]
    assert status == 2 or len(done.stderr.splitlines()) == 1


def test_the_example_bot_plays_and_votes(open_room, server, tmp_path):
    ann, code = open_room()
    example = Path(__file__).parents[3] / "examples" / "bot.py"
    with subprocess.Popen([sys.executable, example, server.address, code], env=environment(tmp_path)) as bot:
        try:
            ann.wait_for("Etaoin joined")
            ann.enter()
            ann.wait_for("Your turn")
            ann.enter("e")
            ann.wait_for("Etaoin guessed t")
            ann.enter("/solve cabbage")
            ann.wait_for(re.compile("Etaoin +yes"))
        finally:
            bot.kill()


def test_the_daily_word_resumes_and_then_shows_its_result(piped):
    piped("daily", lines=["q"])
    played = piped("daily", lines="zxjvkwfybghmpdu").stdout
    again = piped("daily").stdout
    word = re.search(r"The word was (\w+)", played)[1]
    assert "guessed q" not in played and str(date.today()) in again and word in again


def test_a_record_is_found_without_its_name(piped, server):
    piped("solo", "--name", "Ann", lines=["e"])  # walking away after a move is a loss
    assert re.search(r"played\W+1\b", piped("stats").stdout, re.IGNORECASE)
    assert piped("stats", server.address).returncode == 0


def test_a_host_keeps_the_list_when_the_pack_changes(piped, word_file):
    lines = ["/set pack animals", "no", "/start", "/solve zyzzyva"]
    out = piped("host", "--host", "127.0.0.1", "--port", 0, "--words", word_file("zyzzyva"), lines=lines).stdout
    assert "The word was zyzzyva." in out


def test_no_library_logs_over_the_game(piped):
    script = "import logging, client.__main__ as hangman; hangman.main(); logging.getLogger('asyncio').error('stray')"
    done = piped("-c", script, program=sys.executable, lines=["q"])
    assert "Goodbye!" in done.stdout and not done.stderr
