"""A room told in lines. It says each thing once: what happened, then the board if it changed, then what to do."""

from client.play import commands, pages, settings, standings, wording
from client.play.model import Model, is_new_turn
from client.ui.lines.console import Console
from client.ui.styled import Line, Page
from shared.protocol import Round, State

_BEST_FEW = 3


class Narrator:
    def __init__(self, model: Model, console: Console) -> None:
        self._model = model
        self._console = console
        self._purpose = model.purpose
        self._status: Line = []
        self._standing_facts: list[str] = []

    def introduce(self) -> None:
        model, t, say = self._model, self._model.t, self._console.say
        if model.is_alone:
            say(t("plain.welcome_alone"))
        else:
            say(t("plain.welcome", name=model.me.name, room=model.state.room))
            say(t("plain.here", names=", ".join(player.name for player in model.state.players)))
            first, *others = pages.invitation(model).lines
            for line in (t("plain.invite", how=first), *others):
                say(line)
        if model.can("configure") and model.state.phase == "lobby":
            say(t("plain.host"))
        self._describe(None)
        self._prompt(again=True)

    def changed(self, before: State | None) -> None:
        model = self._model
        if model.purpose != self._purpose:  # before anything is said, since the answer to that may come at once
            self._purpose = model.purpose
            self._console.move_on()
        if before:
            for line in wording.news(before, model):
                self._console.say(line)
            self._describe(before)
            if not before.podium:
                self._podium()
        is_new = before is not None and is_new_turn(before, model.state)
        if is_new and model.can("guess") and not model.is_solo:
            self._console.ring()
        self._prompt(again=is_new)

    def line(self, line: Line) -> None:
        self._console.say(line)

    def notice(self, text: str, style: str = "bad") -> None:
        self._console.say([(style, text)])
        self._prompt()

    def page(self, page: Page) -> None:
        self._console.say_page(page)

    def _describe(self, before: State | None) -> None:
        model, t, say = self._model, self._model.t, self._console.say
        round_, earlier = model.state.round, before.round if before else None
        if not round_ or round_ == earlier or not (before or model.round):
            return
        if not earlier or earlier.number != round_.number:
            earlier = None
            size = t("summary.length", count=round_.letters or sum(not cell or cell.isalpha() for cell in round_.cells))
            title = wording.round_title(model)
            say(", ".join(filter(None, (title[0].upper() + title[1:], wording.topic(model), size))) + ".")
            if model.state.settings.mode == "evil":
                say(t("mode.evil"))
        if round_.outcome:
            if not (earlier and earlier.outcome):
                self._sum_up(round_, is_arrival=before is None)
            return
        if model.own_board or not model.has_boards:
            self._board(round_, earlier)
        if round_.hint and (not earlier or earlier.hint != round_.hint):
            say(t("board.hint", hint=round_.hint))

    def _board(self, round_: Round, earlier: Round | None) -> None:
        t, say = self._model.t, self._console.say
        facts = t("plain.lives", count=round_.lives_left)
        if round_.misses:
            facts += " " + t("plain.missed", letters=" ".join(round_.misses))
        say([("strong", wording.spaced(round_)), ("", f"   {facts}")])
        if self._console.is_interactive and (not earlier or earlier.cells != round_.cells):
            say(wording.spelled(round_, self._model))

    def _sum_up(self, round_: Round, is_arrival: bool) -> None:
        model, t, say = self._model, self._model.t, self._console.say
        for fragment in wording.ending(round_, model):
            if fragment[1].strip():
                say([fragment])
        if round_.hint:
            say(t("board.hint", hint=round_.hint))
        if model.daily_is_over:
            for line in (*wording.daily_result(model), wording.next_daily(model)):
                say(line)
            model.result_is_printed = True
            return
        if run := model.state.challenge:
            if run.done:
                self.page(pages.end_of_run(run, model))
            return
        if model.has_boards and (gains := standings.gains(model, _BEST_FEW)):
            say(gains)
        if not model.state.podium:
            self._scores()
        elif is_arrival:
            self._podium()

    def _scores(self) -> None:
        model = self._model
        seated = sorted(model.seated, key=model.points, reverse=True)
        if len(seated) > wording.SMALL_ROOM:
            seated = [each for place, each in enumerate(seated) if place < _BEST_FEW or each == model.me]
        scores = ", ".join(f"{player.name} {model.points(player)}" for player in seated)
        self._console.say(model.t("plain.match_scores" if model.shows_match_points else "plain.scores", scores=scores))

    def _podium(self) -> None:
        t, say = self._model.t, self._console.say
        if self._model.state.podium:
            say(t("plain.match_over"))
            for row in standings.podium(self._model):
                if row.score:
                    say(t("plain.place", place=row.place, name=row.name, count=row.score))
                else:
                    say(f"{row.name}: {t('score.points', count=0)}")

    def _facts(self) -> list[str]:
        """What the full screen keeps on show. Here each is said when it begins to hold."""
        model, t, state = self._model, self._model.t, self._model.state
        facts = []
        if model.round and model.round.outcome and model.round_counted and model.standing:
            facts.append(pages.streak(model.standing, t))
        if best_move := wording.review_invitation(model):
            facts.append(f"{best_move} {t('review.by_command')}")
        if model.me.team is not None:
            facts.append(t("teams.yours", team=standings.team_name(model.me.team, model)))
        if state.phase == "lobby" and (letters := settings.letters(model)):
            facts.append(f"{letters}. {t('plain.change_letters')}" if model.can("configure") else letters)
        for offer in state.offers if model.can("configure") else ():
            lines = ", ".join(settings.typed_line(name, value, model) for name, value in offer.settings.items())
            facts.append(t("plain.offer", offer=offer.key, commands=lines) if t.has(offer.key) else "")
        if model.may_send_back:
            facts.append(f"{t('run.send_back')}: {commands.usage('send', model)}")
        if model.word_to_set is not None:
            facts.append(t("setter.can_peek"))
        return [fact for fact in (*facts, *wording.notes(model), model.question and model.question.text) if fact]

    def _prompt(self, again: bool = False) -> None:
        model, t, say = self._model, self._model.t, self._console.say
        self._console.hide_typing(model.is_typing_secret)
        facts = self._facts()
        for fact in facts:
            if fact not in self._standing_facts:
                say(fact)
        status = wording.status(model)
        if model.state.phase == "voting" and model.state.ms_left is not None:
            status.append(("", " " + t("plain.vote_closing")))
        if status != self._status or again:
            is_timed = model.state.phase == "voting" or model.can("guess") or model.can("set_word")
            seconds = model.seconds_left() if is_timed else None
            say([*status, ("", "" if seconds is None else f" ({t('plain.seconds', count=seconds)})")])
            if turns := wording.turns_before(model):
                say(turns)
        self._status, self._standing_facts = status, facts
