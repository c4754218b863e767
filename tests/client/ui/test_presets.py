"""The three classic games, through the real command."""

import pytest

from server.words import packs

GALLOWS = ["_______", "|     |"]
BODIES = {
    0: ["|", "|", "|", "|"],
    1: ["|     O", "|", "|", "|"],
    2: ["|     O", "|     |", "|     |", "|"],
    3: ["|     O", "|    \\|", "|     |", "|"],
    4: ["|     O", "|    \\|/", "|     |", "|"],
    5: ["|     O", "|    \\|/", "|     |", "|    /"],
    6: ["|     O", "|    \\|/", "|     |", "|    / \\"],
}


def test_the_cabbage_dialog(piped, cabbage):
    done = piped("solo", "--preset", "classic", "--words", cabbage, lines=[*"RSTEALNBGZQ", "perhaps", "No"])
    words = ["???????"] * 4 + ["??????e"] + ["?a??a?e"] * 3 + ["?abba?e"] + ["?abbage"] * 3
    misses = [0, 1, 2, 3, 3, 3, 4, 5, 5, 5, 6, 6]
    opening, *screens = done.stdout.split("You have made ")
    assert opening.strip() == "Welcome to Hangman!"
    for guesses, (screen, word, missed) in enumerate(zip(screens, words, misses, strict=True)):
        lines = screen.splitlines()
        assert lines[:9] == [f"{guesses} guesses", word, *GALLOWS, *BODIES[missed], "|"]
        if guesses < 11:
            assert lines[9].startswith(f"You have {7 - missed} tr")
            assert lines[10].startswith("Enter a letter") and "quit" in lines[10]
    question = "Would you like to play again? (Yes/No)"
    ending = ["GAME OVER!", "The word was cabbage.", question, "Please type yes or no.", question, "Goodbye!"]
    assert lines[9:] == ending
    assert done.returncode == 0 and "leafy" not in done.stdout and "\x1b" not in done.stdout


def test_classic_slips_cost_nothing_and_a_win_leads_to_another_game(piped, word_file):
    lines = ["a", "A", "7", "?", "", "bc", "b", "e", *"rcd", "y"]
    out = piped("solo", "--preset", "classic", "--words", word_file("abracadabra"), lines=lines).stdout
    for said in ("already guessed", "a digit", "a symbol", "empty", "several letters", "You win!"):
        assert said in out
    assert "You have made 3 guesses\nab?a?a?ab?a\n" in out
    assert out.count("You have made 0 guesses") == 2 and out.endswith("Goodbye!\n")


def test_eighty_six_to_a_win_and_two_losses(piped, word_file):
    words = word_file("plum", "cherry")
    win = ["y", "y", "4", "3", "1", *"plum", "y"]
    loss = ["y", "y", "t", "2", *"abdfgijk", "y"]
    wrong_solve = ["y", "y", "1", "/solve pear", "y", "n"]
    out = piped("solo", "--preset", "eighty-six", "--words", words, lines=win + loss + wrong_solve).stdout
    _, won, lost, gambled, last = out.split("Start a game?")
    assert "Please type 1, 2, 3 or t." in won and "No word in this list has 8 letters." in won
    assert "_ _ _ _\nYou have 8 tries left." in won and "||" not in won
    assert "You win!" in won and "Score: 55\nStreak 1 (best 1)" in won
    assert "20 seconds left." in lost and "/ \\" in lost and "The word was cherry." in lost
    assert "You lose" in lost and "Streak 0 (best 1)" in lost
    assert "a wrong answer loses the game" in gambled and "You lose" in gambled and "seconds" not in gambled
    assert last == " (y/n)\nGoodbye!\n"


def test_the_countdown_costs_a_life(open_terminal, word_file):
    ann = open_terminal(
        "solo", "--preset", "eighty-six", "--turn-seconds", 1, "--lives", 1, "--words", word_file("plum")
    )
    ann.type("y\ry\r1\r")
    ann.wait_for("The word was plum.", "play again")
    assert b"Time is up!" in ann.raw
    ann.enter("n")
    assert ann.exit_status() == 0


def test_names_to_a_win_and_a_loss(piped, word_file):
    lines = ["x", "g", *"ema", "y", "B", *"bcdfghi", "n"]
    out = piped("solo", "--preset", "names", "--name", "Zoë", "--words", word_file("Emma"), lines=lines).stdout
    for said in ("Please type b or g.", "Good luck, Zoë!", "E _ _ _", "7 tries", "Congratulations, Zoë!", "Game over"):
        assert said in out


@pytest.mark.parametrize(("answer", "pack"), [("b", "boys"), ("g", "girls")])
def test_names_come_from_the_chosen_pack(piped, answer, pack):
    out = piped("solo", "--preset", "names", "--lives", 1, lines=[answer, *"qxzwfvjkpbgydcuhtmslorniea"]).stdout
    assert out.split("The word was ")[1].split(".")[0] in packs.load(pack).pool()
