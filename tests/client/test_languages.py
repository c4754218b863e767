"""The terminal in other languages: nothing is said outside the catalogue, and every typed word works."""

import ast
import asyncio
import re
from datetime import UTC, datetime
from pathlib import Path
from string import ascii_letters
from types import SimpleNamespace

import pytest

import client
from client.app.identity import Account
from client.app.menu import Menu
from client.app.own_files import OwnFiles
from client.play import commands, pages, settings
from client.play.answers import folded, is_quit, yes_or_no
from client.ui.frontend import open_front
from client.ui.styled import width
from client.ui.terminal import Terminal
from client.ui.tui.reader import Reader
from server.net.queries import info
from shared.sentences import Catalogue, catalogue, locales
from tests.support.screens import Person
from tests.support.wire import Player

_CYRILLIC = "абвгдежзиклмнопрстуфхцчшщэ"
_DISGUISE = str.maketrans(ascii_letters, _CYRILLIC + _CYRILLIC.upper())


def disguised(text):
    return re.sub(r"(\$t\(|\{\{\w+\}\})|[A-Za-z]", lambda found: found[1] or found[0].translate(_DISGUISE), text)


# It has no Latin letter, so any Latin word on a screen came from somewhere else.
MADE_UP = Catalogue("xx", {key: disguised(text) for key, text in catalogue().sentences.items()})
BOTH_MODES = pytest.mark.parametrize("plain", [False, True], ids=["full screen", "plain"])


async def shows(person, key, but=""):
    """Waits for the start of a sentence, and then looks at all that is on show. `but` is what players gave."""
    template = MADE_UP.sentences.get(key) or MADE_UP.sentences[f"{key}_other"]
    words = max(re.split(r"\$t\(.*?\)|\{\{\w+\}\}", template), key=len).split()[:3]
    text = await person.sees(re.compile(r"\s+".join(map(re.escape, words))))
    names = "|".join(row.title for row in (*info().packs, *info().languages))
    text = re.sub(rf"hangman\s+join|--[a-z-]+|http\S+|> .*|\b[A-Z]{{4}}\b|\b(cabbage|{names}|{but})\b", "", text)
    assert not re.findall("[A-Za-z]{2,}", text), person.text


async def walk(person, *steps, but=""):
    """Each step is a line to type, and the key of a sentence that it brings."""
    for line, key in steps:
        person.enter(line)
        await shows(person, key, but)


@BOTH_MODES
async def test_a_game_of_turns_says_nothing_outside_the_catalogue(room, plain):
    host = await room.enter("Δ", t=MADE_UP, plain=plain, size=(100, 40))
    other = await room.enter("Ω", t=MADE_UP, plain=plain, size=(40, 10))
    await shows(host, "event.joined")
    await shows(other, "status.lobby")
    await walk(
        host,
        ("/set play ψ", "refused.setting_choice"),
        ("/set lives 99", "refused.setting_range"),
        ("/ψ", "slip.no_command"),
        ("/help", "help.first"),
        ("/rules", "rules.aim"),
        ("/pack", "packs.how"),
        ("/settings", "setting.locked.help"),
        ("/start", "prompt.guess_or_solve" if plain else "prompt.guess"),
        ("1", "letter.digit"),
        ("z", "status.turn_of"),
        ("/board", "board.untried"),
        ("/players", "report.players"),
        ("/solve cabbage", "prompt.vote" if plain else "prompt.again"),
        ("/stats", "stats.latest"),
        ("/leaders", "leaders.best"),
        ("yes", "waiting.voted_yes"),
        but="english",
    )
    await shows(other, "prompt.vote" if plain else "prompt.again")
    await walk(host, ("/stop", "prompt.start"), ("/set mode setter", "setting.mode.setter"), but="english")
    await walk(host, ("/kick Ω", "question.lock"), but="english")
    with pytest.raises(ConnectionError, match=MADE_UP("link.kicked")):
        await other.ends()


@BOTH_MODES
@pytest.mark.parametrize("play", ["race", "teams"])
async def test_boards_say_nothing_outside_the_catalogue(room, plain, play):
    host = await room.enter("Δ", t=MADE_UP, plain=plain, play=play, rounds=2)
    other = await room.enter("Ω", t=MADE_UP, plain=plain)
    wall = await room.enter("Γ", t=MADE_UP, plain=plain, watch=True)
    await walk(host, ("", "plain.lives" if plain else "prompt.race_tersely" if play == "race" else "prompt.guess"))
    await shows(wall, "waiting.boards")
    await walk(host, ("/solve cabbage", "why.found" if plain else "status.found_place"))
    await walk(other, ("/solve cabbage", "score.gains" if plain else "board.was"))
    await walk(host, ("/skip", "plain.lives" if plain else "command.solve"), ("/skip", "board.was"))
    await shows(wall, "board.was")


@BOTH_MODES
async def test_a_lesson_says_nothing_outside_the_catalogue(room, plain, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("λίστα").write_text("φίδι\n1234\nφίδι\n", encoding="utf-8")
    files = OwnFiles(MADE_UP, tmp_path / "class.csv")
    teacher = await room.enter("Δ", t=MADE_UP, plain=plain, files=files, lesson=True, watch=True, play="race")
    pupil = await room.enter("Ω", t=MADE_UP, plain=plain)
    await walk(
        teacher,
        ("/words ψ", "file.missing"),
        ("/words λίστα", "list.notes"),
        ("/start", "waiting.boards"),
        ("/pause", "prompt.resume"),
    )
    await shows(pupil, "status.held")
    await walk(teacher, ("/start", "waiting.boards"))
    await walk(pupil, ("/solve φίδι", "board.was"))
    await walk(teacher, ("/report", "report.first_time"))


@BOTH_MODES
async def test_the_daily_word_and_its_review_say_nothing_outside_the_catalogue(room, plain):
    today = datetime.fromtimestamp(room.server.now / 1000, UTC).date().isoformat()
    ann = await room.enter("Δ", t=MADE_UP, plain=plain, daily=today, pack="animals")
    ann.enter(*"qxzjvkwyfbgpmhducl")
    await ann.sees(MADE_UP("prompt.leave"))
    ended = ann.game.model.round
    await walk(ann, ("/review", "review.chances"), but="|".join([ended.word, *re.findall(r"\w+", ended.hint or "")]))


@BOTH_MODES
async def test_the_menu_says_nothing_outside_the_catalogue(room, plain, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    ann = Person(room, plain, (80, 24), MADE_UP)
    ann.playing = asyncio.create_task(Menu(open_front(ann.terminal), Account(tmp_path), "Δ").run())
    await shows(ann, "menu.record")
    await walk(ann, ("2", "menu.bots.change"), ("3", "menu.bots.number"), ("2", "menu.bots.mixed"))
    await walk(ann, ("b", "menu.record"), ("5", "menu.own_rules"), ("1", "packs.topics"), ("b", "menu.record"))
    await walk(ann, ("l", "stats.none"))
    if not plain:
        ann.enter("")
    await shows(ann, "reports.title")
    ann.enter("q")
    await ann.ends()


def test_no_sentence_is_written_in_the_code():
    """For the corners that the journeys above do not reach. Flags, presets and an operator's errors stay English."""
    root, found = Path(client.__file__).parent, []
    english = {"app/arguments.py", "app/gateway_process.py", "ssh/command.py", "ssh/gateway.py", "ui/lines/presets.py"}
    for file in root.rglob("*.py"):
        if file.relative_to(root).as_posix() not in english:
            nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
            found += [text for text in texts if re.search(r"\b[A-Z][a-z]+( [a-z]+|[.!?:]$)|( [a-z]+){3}", text)]
    assert not found


@pytest.fixture(params=locales())
def model(request):
    return SimpleNamespace(t=catalogue(request.param), has_files=True, info=info())


def test_local_and_english_commands_work_side_by_side(model):
    for name in commands.SLASHES:
        local = model.t(f"command.{name}")
        assert local == local.lower() and len(local.split()) == 1
        assert {commands.command_named(typed, model) for typed in (name, local, local.upper(), folded(local))} == {name}
    assert all(is_quit(typed, model.t) for typed in ("quit", "/quit", model.t("command.quit")))


def test_local_and_english_answers_work_side_by_side(model):
    for key, meaning in (("typed.yes", True), ("typed.no", False)):
        for word in (model.t(key), catalogue()(key)):
            assert yes_or_no(word, model.t, short=False) is yes_or_no(word[0], model.t) is meaning


def test_every_setting_can_be_typed_as_it_is_shown_and_in_english(model):
    for option in model.info.settings:
        for value in settings.choices(option, model) or [7]:
            meant = {"on": True, "off": False}[value] if isinstance(option.default, bool) else value
            shown = settings.typed_line(option.name, value, model).partition(" ")[2]
            assert settings.parse(shown, model) == settings.parse(f"{option.name} {value}", model) == (option, meant)


def test_a_sentence_names_only_commands_that_work(model):
    def named(text):
        return sorted(commands.command_named(word, model) or word for word in re.findall(r"(?<![\w/])/(\w+)", text))

    for key, text in catalogue().sentences.items():
        assert named(model.t.sentences[key]) == named(text), key
    example = re.findall(r"/\w+ ([^/]+? 9)", model.t("slip.set"))[0]
    assert settings.parse(example, model) == (settings.named("lives", model), 9)


def test_the_prompts_fit_the_smallest_screen(model):
    assert max(width(model.t("prompt.guess")), width(model.t("prompt.race_tersely"))) <= 30


async def test_each_player_in_a_room_reads_and_types_their_own_language(room):
    ann, bob = await room.enter("Ann", t=catalogue("de")), await room.enter("Bob", t=catalogue("uk"), plain=True)
    cy = await room.enter("Cy")
    ann.enter("/setze Leben 99")
    await ann.sees("Die Option Leben muss")
    ann.enter("", "/lösen cabbage")
    await ann.sees("Gewonnen! Das Wort war cabbage.")
    await cy.sees("Won! The word was cabbage.")
    await bob.sees(catalogue("uk")("board.was", word="cabbage"))
    ann.enter("ja")
    bob.enter("yes")
    await cy.sees(re.compile("Ann +yes(.*\n)+.*Bob +yes"))


@pytest.mark.parametrize(
    ("flags", "variables", "greeting"),
    [
        ([], {"LANG": "de_DE.UTF-8"}, "Leaderboard"),
        ([], {"HANGMAN_LOCALE": "de"}, "Rangliste"),
        (["--locale", "de-AT"], {"HANGMAN_LOCALE": "uk"}, "Rangliste"),
    ],
)
def test_a_pipe_gets_english_unless_a_locale_is_asked_for(piped, flags, variables, greeting):
    assert piped("leaders", *flags, env=variables).stdout.startswith(greeting)


def test_a_terminal_follows_the_system_and_a_pupil_is_thanked_when_the_lesson_closes(open_terminal, server):
    with Player(server.url) as teacher:
        teacher.create(lesson=True)
        german = {"LANG": "de_DE.UTF-8", "LC_ALL": "", "LC_MESSAGES": "", "LANGUAGE": ""}
        pupil = open_terminal("join", server.address, teacher.room, "--name", "Mia", env=german)
        pupil.wait_for("Warte, bis Ann startet.")
        teacher.do("leave")
    assert pupil.exit_status() == 0 and "Danke fürs Mitspielen!" in pupil.text


def test_a_narrow_leaderboard_keeps_a_line_for_each_player_and_whole_columns(model):
    row = SimpleNamespace(name="Marianne", score=1200, played=12, wins=8, streak=2, best_streak=5)
    page = pages.leaderboard(SimpleNamespace(rows=[row], you=None, rank=None), model.t)
    reader = Reader(Terminal(None, None, model.t), page)
    _, heads, figures, below = ("".join(text for _, text in line).rstrip() for line in reader.draw(40, 4))
    assert figures.split()[:4] == ["1", "Marianne", "1200", "12"] and len(heads) == len(figures) <= 40 and not below
