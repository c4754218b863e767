"""What a typed line means just now."""

import unicodedata

from client.play import commands
from client.play.actions import Action
from client.play.answers import folded, is_quit, yes_or_no
from client.play.model import Model, Question
from shared import protocol
from shared.sentences import Problem


def interpret(line: str, model: Model, is_stale: bool = False, is_answer: bool = False) -> Action:
    """Raises a Problem for a slip.

    `is_stale` says that the game moved on while the line was being typed, and `is_answer` that it was opened for one.
    """
    text, question, model.question = line.strip(), model.question, None
    if is_stale and (not text.startswith("/") or commands.command_in(text, model) == "solve"):
        raise Problem("slip.moved_on")
    if text.startswith("/"):
        return commands.run(text, model)
    if model.can("set_word"):
        return _set_word(text, model)
    if is_quit(text, model.t):
        return _quit_or_solve(text, model)
    if is_answer and len(text) > 1:
        return commands.solve(text, model)
    if question and (answer := yes_or_no(text, model.t)) is not None:
        return question.command if answer else None
    if not text:
        return _enter(model)
    if model.can("vote"):
        return _vote(text, model)
    return commands.guess(text, model)


def _quit_or_solve(text: str, model: Model) -> Action:
    """A class that learns Spanish verbs will meet `salir`. The English word always quits, as scripts expect."""
    cells = model.round.cells if model.round and model.can("solve") and folded(text) != "quit" else []
    if len(cells) == len(text) and all(not cell or folded(cell) == folded(text[at]) for at, cell in enumerate(cells)):
        return Question(model.t("question.solve_or_quit", word=text), commands.solve(text, model))
    return "quit"


def _enter(model: Model) -> Action:
    if model.can("start"):
        return protocol.Start()
    if model.enter_takes_a_seat:
        return protocol.Watch(on=False)
    if model.can("vote"):
        raise Problem("slip.yes_or_no")
    if model.enter_leaves:
        return "quit"
    return protocol.Guess("") if model.can("guess") else None


def _vote(text: str, model: Model) -> Action:
    # Among other people, a late guess of y or n must never become a vote.
    if (again := yes_or_no(text, model.t, short=not model.has_company)) is None:
        raise Problem("slip.yes_or_no")
    return "quit" if model.is_solo and not again else protocol.Vote(again)


def _set_word(text: str, model: Model) -> Action:
    if model.word_to_set is None:
        model.word_to_set = text or None
        return None
    word, model.word_to_set = model.word_to_set, None
    return protocol.SetWord(word, text or None)


def offer_to_solve(text: str, model: Model) -> Question | None:
    """For what was refused as a guess, and is long enough to be the word without being a sentence."""
    if not (model.round and model.can("solve")):
        return None
    cells = model.round.cells
    letters = sum(cell is None or cell.isalpha() for cell in cells)
    # Decomposed, since a Korean syllable fills several cells.
    if len(unicodedata.normalize("NFD", text)) < max(letters, 2) or text.count(" ") > cells.count(" "):
        return None
    return Question(model.t("question.solve", word=text[:40]), commands.solve(text, model))
