"""Plain mode: the same game in lines, for screen readers and scripts."""

from collections.abc import Mapping, Sequence

from client.play import wording
from client.play.controller import Game
from client.play.model import Model
from client.ui.first_of import first_of
from client.ui.frontend import answer, chosen_key
from client.ui.lines.console import Console
from client.ui.lines.typed_lines import type_into
from client.ui.styled import Line, Page
from shared.protocol import Round, State
from shared.text import plural


class Plain:
    def __init__(self, console: Console) -> None:
        self.console = console

    async def ask(self, question: str, default: str = "", secret: bool = False) -> str:
        self.console.say([("prompt", f"{question} (Enter for {default})" if default else question)])
        self.console.hide_typing(secret)
        try:
            return answer(await self.console.read(), default, secret)
        finally:
            self.console.hide_typing(False)

    async def choose(self, title: str, options: Mapping[str, str], intro: Sequence[Line] = ()) -> str:
        self.console.say([("strong", title)])
        for line in intro:
            self.console.say(line)
        for key, label in options.items():
            self.console.say(f"{key}: {label}")
        while not (chosen := chosen_key(await self.ask("Type your choice.", next(iter(options))), options)):
            self.console.say([("bad", f"The choices are {', '.join(options)}.")])
        return chosen

    async def show(self, page: Page) -> None:
        self.console.say_page(page)

    async def play(self, game: Game, notes: Sequence[str]) -> None:
        for note in notes:
            self.console.say(note)
        game.view = view = _Narrator(game.model, self.console)
        view.introduce()
        try:
            await first_of(game.follow(), type_into(game, self.console))
        finally:
            self.console.hide_typing(False)


class _Narrator:
    """Says each thing once: what happened, then the board if it changed, then what to do."""

    def __init__(self, model: Model, console: Console) -> None:
        self._model = model
        self._console = console
        self._status: Line = []

    def introduce(self) -> None:
        model, say = self._model, self._console.say
        if model.is_solo:
            say("Hangman. /help lists the commands.")
        else:
            say(f"You are {model.me.name}, in room {model.state.room}. /help lists the commands.")
            say(f"Here: {', '.join(player.name for player in model.state.players)}.")
            say(f"To invite others: {' '.join(wording.invitation(model).lines)}")
        if model.can("configure") and model.state.phase == "lobby":
            say("You are the host: /settings lists what you can change, and /bot adds a bot.")
        self._describe(None)
        self._prompt(again=True)

    def changed(self, before: State | None) -> None:
        model, say = self._model, self._console.say
        if before:
            for event in model.state.events:
                if event.type != "round_ended" and (line := wording.narrate(event, model)):
                    say(line)
            for option in model.options:
                if getattr(before.settings, option.name, None) != getattr(model.state.settings, option.name, None):
                    say(f"{option.title}: {wording.setting_value(option, model)}.")
            if before.has_password != model.state.has_password:
                say(f"Password: {'on' if model.state.has_password else 'off'}.")
            self._describe(before)
        is_new_turn = before is not None and before.turn != model.state.turn
        if is_new_turn and model.can("guess") and not model.is_solo:
            self._console.ring()
        self._prompt(again=is_new_turn)

    def line(self, line: Line) -> None:
        self._console.say(line)

    def notice(self, text: str) -> None:
        self._console.say([("bad", text)])
        self._prompt()

    def page(self, page: Page) -> None:
        self._console.say_page(page)

    def _describe(self, before: State | None) -> None:
        model, say = self._model, self._console.say
        board, earlier = model.state.round, before.round if before else None
        if not board or board == earlier or not (before or model.board):
            return
        if not earlier or earlier.number != board.number:
            size = plural(sum(cell is None or cell.isalpha() for cell in board.cells), "letter")
            say(", ".join(filter(None, (wording.round_title(model).capitalize(), wording.topic(model), size))) + ".")
            if model.state.settings.mode == "evil":
                say(wording.MODES["evil"])
        if board.outcome:
            self._sum_up(board)
            return
        missed = f" Missed: {' '.join(board.misses)}." if board.misses else ""
        say([("strong", wording.spaced(board)), ("", f"   {plural(board.lives_left, 'life', 'lives')} left.{missed}")])
        if self._console.is_interactive and (not earlier or earlier.outcome or earlier.cells != board.cells):
            say(wording.spelled(board))
        if board.hint and (not earlier or earlier.hint != board.hint):
            say(f"Hint: {board.hint}")

    def _sum_up(self, board: Round) -> None:
        model, say = self._model, self._console.say
        for style, sentence in wording.ending(board.outcome, board.word):
            say([(style, sentence.strip())])
        if model.state.podium:
            say("The match is over.")
            for each in model.podium:
                say(f"Place {each.place}: {each.name}, {plural(each.score, 'point')}.")
        else:
            seated = sorted(
                (each for each in model.state.players if each.role == "player"), key=model.points, reverse=True
            )
            if len(seated) > wording.SMALL_ROOM:
                seated = [each for place, each in enumerate(seated) if place < 3 or each == model.me]
            say(f"Scores: {', '.join(f'{player.name} {model.points(player)}' for player in seated)}.")
        if model.round_counted and model.standing:
            say(wording.streak(model.standing))

    def _prompt(self, again: bool = False) -> None:
        model = self._model
        self._console.hide_typing(model.is_typing_secret)
        status = wording.status(model, is_brief=True)
        if model.state.phase == "voting" and model.state.ms_left is not None:
            status.append(("", " The vote is closing."))
        if status != self._status or again:
            is_timed = model.state.phase == "voting" or model.can("guess") or model.can("set_word")
            seconds = model.seconds_left() if is_timed else None
            self._console.say([*status, ("", "" if seconds is None else f" ({plural(seconds, 'second')})")])
        self._status = status
