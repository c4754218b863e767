"""Pictures and layout, on states from the real rules."""

import io
import json
import re
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pyte
import pytest
from msgspec.structs import replace
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.output.vt100 import Vt100_Output

from client.address import Address
from client.play import pages, settings
from client.play.model import Model
from client.ui import pictures
from client.ui.big_letters import banner
from client.ui.lines.console import Console
from client.ui.lines.narrator import Narrator
from client.ui.styled import Page, fit, line_width, width
from client.ui.terminal import Terminal
from client.ui.tui import art, word
from client.ui.tui.dialogs import Choice
from client.ui.tui.display import Display
from client.ui.tui.frame import Frame
from client.ui.tui.prompt import Prompt
from client.ui.tui.reader import Reader
from client.ui.tui.screen import Screen
from client.ui.tui.settings_panel import SettingsPanel
from server.game import Dictionary
from server.game.view import from_board
from server.net import queries
from shared import languages
from shared.protocol import Challenge, Event, Invite, LeaderRow, Leaders, Skip, State, Stats, Stop
from shared.qr import qr_rows
from shared.sentences import Catalogue, catalogue
from shared.settings import Settings
from tests.support.table import Table
from tests.support.text_screen import tiles

TERMINAL = Terminal(None, None, catalogue(), has_colour=True, screen=lambda: (DummyInput(), DummyOutput()))
INFO = queries.info()
FORTY = [f"李明{'很' * 18}{number}" for number in range(39)] + ["Zoë"]


@pytest.mark.parametrize(
    "picture", [pictures.GALLOWS, pictures.SNOWMAN, *art.GALLOWS.values(), *art.SNOWMAN.values()], ids="123456"
)
def test_every_miss_changes_the_picture_and_the_last_completes_it(picture):
    for lives in range(1, 13):
        stages = [tuple(picture.draw(left, lives)) for left in range(lives, -1, -1)]
        assert len(set(stages)) == lives + 1
        assert stages[-1] == tuple(picture.draw(0, 12))


def screen_of(state, t=TERMINAL.t):
    """As the last to arrive sees it."""
    return Screen(Display(TERMINAL), Model(state, state.players[-1].id, Address("localhost"), t, info=INFO))


def own_state(table):
    board = table.room.current.board_of(table.room.seats[-1])
    return from_board(table.state, table.room, board, table.now)


def text_of(screen, columns, rows):
    """What was drawn, which must fit before the canvas cuts anything off."""
    lines = screen.draw(columns, rows)
    text = "\n".join("".join(text for _, text in line).rstrip() for line in lines)
    assert len(lines) == rows and max(map(width, text.split("\n"))) <= columns, text
    return text


@pytest.fixture(scope="module")
def crowd():
    return Table("cabbage", players=FORTY)


@pytest.fixture(scope="module")
def race():
    table = Table("cabbage", players=FORTY, play="race")
    for name in FORTY[:3]:
        table.solve(name, "cabbage")
    for name in FORTY[3:-1]:
        table.guess(name, "a")
    return table


@pytest.mark.parametrize(("columns", "rows"), [(40, 10), (40, 24), (64, 10), (80, 14), (80, 24), (99, 60)])
def test_forty_players_with_wide_names_leave_the_game_in_sight(crowd, race, columns, rows):
    text = text_of(screen_of(crowd.state), columns, rows)
    assert tiles("???????").search(text) and re.search("(♥ ?){7}", text) and "▶" in text
    assert rows < 24 or columns < 80 or "Zoë (you)" in text
    text = text_of(screen_of(own_state(race)), columns, rows)
    assert tiles("???????").search(text) and "Place 40 of 40" in text


def test_a_projector_shows_thirty_names_at_once():
    table = Table("cabbage", players=[f"Pupil {number}" for number in range(30)], play="race")
    table.join("Teacher", watch=True)
    assert len(set(re.findall(r"Pupil \d+ +▁+ ♥7", text_of(screen_of(table.state), 80, 24)))) == 30


def every_screen(t):
    """Each as a function of the size."""
    table = Table({"cabbage": "a leafy vegetable"}, players=FORTY[-4:], start=False, hint_at="start", play="teams")
    states = [table.state]
    table.start(FORTY[-4])
    states += [table.state, own_state(table)]
    table.solve("Zoë", "cabbage")
    table.skip(FORTY[-4])
    states.append(own_state(table))
    table.stop(FORTY[-4])
    states += [table.state, Table(mode="setter").state, Table("a piece of cake", players=["Ann"]).state]
    states.append(replace(states[3], challenge=Challenge("Week 1", "Ann", 1, 1, done=True), podium=[]))
    screens = [screen_of(state, t) for state in (*states, *states[:1] * 4)]
    screens[0].model.invite = Invite("http://192.168.1.5:8765/#KQXP", qr_rows("http://192.168.1.5:8765/#KQXP"))
    screens[-1].settings = SettingsPanel(screens[-1].model)
    screens[-2].prompt = Prompt(screens[-2].model, text="/s")
    screens[-3].page(pages.stats(Stats(9, 8, 7, 6, 5, 4, [3, 2], 1, []), t))
    screens[-4].page(Page("Review", ["The word.", "e ✓"], word="cabbage"))
    menu = Choice(Display(TERMINAL), "Hangman", {"1": t("menu.more"), "q": t("menu.quit")}, [[("", t("rules.aim"))]])
    return [*(screen.draw for screen in screens), menu.draw_main_menu, menu.draw_list]


def test_every_screen_is_drawn_at_every_size_from_one_cell_up():
    """Every width up to 40 and every height up to 24, each with a few of the other."""
    sizes = {(columns, 1 + columns * step % 24) for columns in range(1, 41) for step in (0, 7)}
    sizes |= {(columns, rows) for rows in range(1, 25) for columns in (1, 80)}
    for draw in every_screen(TERMINAL.t):
        for columns, rows in sizes:
            assert len(draw(columns, rows)) == rows


def test_every_screen_fits_with_sentences_half_as_long_again():
    wordy = Catalogue("de", {key: f"{text} {'ö' * (len(text) // 2)}" for key, text in catalogue().sentences.items()})
    for draw in every_screen(wordy):
        for size in ((40, 10), (40, 24), (63, 12), (64, 18), (80, 24), (120, 35), (200, 55)):
            text_of(SimpleNamespace(draw=draw), *size)


def test_the_word_grows_into_block_letters_where_its_script_has_them():
    assert text_of(screen_of(playing("żółw", "pl", "żó")), 200, 55).count("╭────────────────╮") == 2
    assert "▐   ל   ▌" in text_of(screen_of(playing("שלום", "he", "של")), 200, 55)
    for code in ("en", "es", "de", "pl", "cs", "tr", "is", "ru", "uk", "el"):
        assert banner(languages.get(code).letters), code


def test_a_hit_turns_its_tiles_a_miss_draws_its_stroke_and_a_loss_spells_the_word_out():
    table = Table("cabbage", players=["Ann"], lives=2)

    def frames(letter):
        before = table.state.round
        table.play(letter)
        model = screen_of(table.state).model
        lines = (word.draw(Frame(TERMINAL, model, before, part), word.Talk([], []), 80, 20) for part in (0, 0.3, 1))
        return ["\n".join("".join(text for _, text in line) for line in each) for each in lines]

    turning, _, flat = frames("b")
    assert tiles("??bb???").search(turning) and turning.count("▗") < flat.count("▗")
    assert len(set(frames("x"))) == 3
    first, middle, last = frames("y")
    assert tiles("??bb???").search(first) and tiles("cabb???").search(middle) and tiles("cabbage").search(last)


@pytest.mark.parametrize("case", json.loads((Path(__file__).parents[2] / "cases" / "settings.json").read_text()))
def test_which_settings_apply_is_as_on_the_page(case):
    state = Table().state
    model = screen_of(replace(state, settings=Settings(**case["settings"]), own_words=case["own_words"])).model
    applying = {option.name for option in INFO.settings if settings.applies(option, model)}
    assert applying >= set(case["apply"]) and applying.isdisjoint(case["do_not_apply"])


def test_a_line_is_cut_between_graphemes():
    assert fit([("", "किताब 👨‍👩‍👧")], 4) == [("", "कि"), ("", "… ")]
    assert line_width([("", "한글 👨‍👩‍👧")]) == 7


def test_a_strange_server_gets_no_control_character_onto_the_screen(crowd):
    state = crowd.state
    hostile = replace(state.players[-1], name="\x1b[2J\u202eZoë")
    screen = screen_of(replace(state, room="\x07\x9b", players=[hostile], round=replace(state.round, hint="\x1b]0;x")))
    assert all(text.isprintable() for line in screen.draw(80, 23) for _, text in fit(line, 80))


def told(before, state):
    printed = []
    Narrator(screen_of(state).model, Console(Terminal(None, printed.append, TERMINAL.t))).changed(before)
    return "".join(printed)


def test_what_a_newer_server_may_send_gets_a_plain_fallback():
    before = Table().state
    players = [replace(each, role="referee", can=["juggle"], why="why.juggling") for each in before.players]
    round_ = replace(before.round, outcome="drawn", word="cabbage", play="relay")
    state = replace(before, phase="intermission", players=players, round=round_, events=[Event("juggled", "p1")])
    for text in (text_of(screen_of(state), 80, 23), told(before, state)):
        assert "The word was cabbage." in text and "Waiting for the game." in text
        assert not re.search("Lost|Won|juggl", text)


@pytest.mark.parametrize("number", [10**400, -(10**400), 0])
def test_no_number_is_too_absurd_to_draw(number):
    table = Table(play="teams", rounds=2)
    states = [own_state(table), table.state]
    for _ in range(3):
        table.skip("Ann")
    for sane in (*states, own_state(table), replace(table.state, phase="lobby")):
        absurd = re.sub(rb'(?<=":)\d+', b"%d" % number, msgspec.json.encode(sane))
        state = msgspec.json.decode(absurd, type=State)
        assert len(screen_of(state).draw(80, 23)) == 23 and told(sane, state)


def test_a_long_phrase_breaks_at_spaces_and_leaves_room_for_the_hint():
    state = Table("ultramicroscopically big cat", players=["Ann"]).state
    text = text_of(screen_of(replace(state, round=replace(state.round, hint="it purrs"))), 40, 10)
    words = [line[13:].strip() for line in text.splitlines()[1:4]]
    assert words == ["_ " * 12 + "→", "_ _ _ _ _ _ _ _   _ _ _", "_ _ _"]
    assert "Hint: it purrs" in text


def playing(word, language, letters):
    table = Table(Dictionary([word], language=language), players=["Ann"], language=language)
    table.play(letters)
    return table.state


def test_a_hebrew_word_runs_from_the_right():
    text = text_of(screen_of(playing("שלום", "he", "של")), 80, 23)
    assert tiles("??לש").search(text) and "▌ ◀" in text


@pytest.mark.parametrize(("word", "language"), [("한글", "ko"), ("żółw", "pl"), ("किताब", "hi")])
def test_every_key_of_a_large_alphabet_shows_on_the_smallest_screen(word, language):
    state = playing(word, language, "")
    text = text_of(screen_of(replace(state, round=replace(state.round, hint="a word"))), 40, 10)
    assert set(state.alphabet.upper()) <= set(text) and "Hint: a word" in text


def test_scores_say_what_they_count():
    table = Table(rounds=2)
    for _ in range(2):
        table.solve("Bob", "cabbage")
        table.skip("Ann")
        table.solve("Bob", "cabbage")
        if table["Bob"].score < 400:
            table.vote(Ann=True, Bob=True)
    assert re.search(r"points this match\n(.*\n)*.*Bob \(you\) .* 210", text_of(screen_of(table.state), 140, 40))
    table.vote(Ann=False, Bob=False)
    assert re.search(r"Bob wins, with 420 points in all!", text_of(screen_of(table.state), 80, 23))


def test_the_leaderboard_opens_at_your_own_row_even_past_its_end():
    rows = [LeaderRow("Sam", 200 - place, 1, 1, 1, 1) for place in range(100)]
    reader = Reader(TERMINAL, pages.leaderboard(Leaders(rows, LeaderRow("Zoë", 5, 1, 0, 0, 0), 140), TERMINAL.t))
    marked = ["".join(text for style, text in line if "on-accent" in style) for line in reader.draw(80, 23)]
    assert [line.split()[:3] for line in marked if line] == [["140", "Zoë", "5"]]


def test_no_points_earn_no_place_on_the_podium():
    table = Table("cabbage", players=["Ann", "Bob", "Cy"], play="race")
    table.solve("Ann", "cabbage")
    table.send("Ann", Skip())
    text = text_of(screen_of(table.state), 40, 10)
    assert "★★★ 1. Ann" in text and re.search(r" {7}Cy +0", text) and "2." not in text


def test_a_small_lobby_shows_the_podium_before_the_invitation():
    table = Table("cabbage", players=["Ann", "Bob"], play="race")
    table.solve("Ann", "cabbage")
    table.solve("Bob", "cabbage")
    table.send("Ann", Stop())
    assert re.search(r"1\. Ann.*\n.*2\. Bob", text_of(screen_of(table.state), 40, 10))


def test_a_row_of_a_table_wraps_within_its_column():
    lines = Reader(TERMINAL, Page("Commands", ["/say TEXT   write to everyone in the room"])).draw(30, 4)
    assert ["".join(text for _, text in line) for line in lines[1:3]] == [
        " /say TEXT   write to",
        "             everyone in the",
    ]


@pytest.mark.parametrize("term", ["xterm", "linux"], ids=["256 colours", "16 colours"])
@pytest.mark.parametrize("kind", ["player", "team"])
def test_eight_players_or_teams_have_eight_colours(term, kind):
    written, shown = io.StringIO(), pyte.Screen(8, 1)
    output = Vt100_Output(written, lambda: None, term)
    display = Display(Terminal(None, None, TERMINAL.t, has_colour=True, screen=lambda: (DummyInput(), output)))
    display._paint([[(f"{kind}-{number}", "x") for number in range(1, 9)]], 8)
    pyte.Stream(shown).feed(written.getvalue())
    assert len({shown.buffer[0][column].fg for column in range(8)}) == 8


def test_a_small_lobby_leaves_out_a_sentence_rather_than_cut_it_short():
    screen = screen_of(Table(start=False).state)
    screen.model.ssh_command = "ssh -p 2222 KQXP@localhost"
    for rows in range(8, 14):
        text = text_of(screen, 40, rows)
        assert "hangman join" in text and ("No address" in text) == ("--public-url" in text)


def test_the_path_of_a_saved_report_stays_on_one_line():
    path = "/home/teacher/Documents/hangman-report-DVFTWTVRCS.xlsx"
    choice = Choice(Display(TERMINAL), "otter", {"1": "Report"}, [[("good", f"The report is saved as {path}")]])
    assert path in text_of(SimpleNamespace(draw=choice.draw_list), 80, 23)


def test_long_notes_leave_the_smallest_menu_its_choices():
    menu = Choice(Display(TERMINAL), "Hangman", {"1": "Play alone", "q": "Quit"}, [[("", "A long note. " * 40)]])
    assert "▶ 1  Play alone" in text_of(SimpleNamespace(draw=menu.draw_main_menu), 40, 9)
