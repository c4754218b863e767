"""A seat in a room: keeps the model up to date and carries out typed lines. Every front end drives one of these."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import asdict, replace

from client.play import commands, pages, reading, settings, standings, wording
from client.play.actions import Action, SaveReport, Say, SendWord, SetHomework, UseWords
from client.play.files import Files
from client.play.model import Model, Question
from client.ui.styled import Line, Page
from shared import protocol
from shared.limits import CHALLENGE_WORDS
from shared.protocol import Chatted, Command, Progress, Refusal, State
from shared.sentences import Catalogue, Problem

if TYPE_CHECKING:
    from client.connection import Connection

# A player who is on the way out should not wait long for a server.
_LAST_REPORT_S = 3


class View(Protocol):
    def changed(self, before: State | None) -> None:
        """`before` is given only when the state is a new one."""

    def line(self, line: Line) -> None: ...

    def notice(self, text: str, style: str = "bad") -> None: ...

    def page(self, page: Page) -> None: ...


class Game:
    view: View

    def __init__(self, connection: Connection, model: Model, files: Files | None = None) -> None:
        self.connection = connection
        self.model = model
        self.has_quit = False
        self.sent_list: list[str] = []  # the last one that this client gave the room
        self.unasked_pack: str | None = None  # the room's first, if the player did not choose it
        self.links: list[str] = []  # of the challenges that were made here
        self.where_the_report_is = ""  # a sentence, once saving it has been tried
        self._files = files
        self._kept_csv = ""
        self._news = asyncio.Event()

    @classmethod
    async def begin(
        cls, connection: Connection, t: Catalogue, is_solo: bool = False, files: Files | None = None
    ) -> Game:
        """For a connection that has just joined."""
        # The first state follows `joined`, so it is in before this answer.
        info = await connection.answer_or_none(protocol.GetInfo(), protocol.Info)
        if not connection.state or not connection.player:
            raise ConnectionError(t("link.lost_on_the_way"))
        model = Model(connection.state, connection.player, connection.address, t, is_solo, files is not None)
        model.info = info or model.info
        game = cls(connection, model, files)
        await game._fetch_streak_and_review(model.state)
        model.round_counted = False
        if not model.is_alone:
            invite = await connection.answer_or_none(protocol.GetInvite(connection.address.link), protocol.Invite)
            model.invite = invite if invite and all(len(row) == len(invite.qr) for row in invite.qr) else None
        return game

    def parting(self) -> list[str]:
        """What should stay on the terminal when the game's screen has closed."""
        result = [] if self.model.result_is_printed else wording.daily_result(self.model)
        return [*result, *self.links]

    # What the room does.

    async def follow(self) -> None:
        """Shows what happens in the room, until that raises ConnectionError."""
        model = self.model
        async for news in self.connection:
            if isinstance(news, Chatted):
                speaker = model.player(news.player)
                self.view.line(
                    [(f"name {standings.colour(speaker)}" if speaker else "name", f"{news.name}: "), ("", news.text)]
                )
            elif isinstance(news, Progress):
                self._take_progress(news)
            elif not isinstance(news, State):
                model.outage = news.reason or model.t("link.is_lost")
                self.view.changed(None)
            # What came before the game began is already in the model.
            elif news.version > model.state.version or not model.is_online:
                await self._take(news)
            self._news.set()

    def _take_progress(self, progress: Progress) -> None:
        model, before = self.model, self.model.state
        if progress.version >= before.version:
            model.state = replace(before, boards=progress.boards)
            for line in standings.milestones(before.boards, model):
                self.view.line(line)
            self.view.changed(None)

    async def _take(self, state: State) -> None:
        model, received_at = self.model, time.monotonic()
        if any(event.type == "round_ended" for event in state.events):
            await self._fetch_streak_and_review(state)
        if not model.is_online:
            self.view.line([("good", model.t("link.is_back"))])
            # The server may have been upgraded meanwhile.
            model.info = await self.connection.answer_or_none(protocol.GetInfo(), protocol.Info) or model.info
        before, purpose = model.state, model.purpose
        model.state, model.received_at, model.outage = state, received_at, None
        model.player_id = self.connection.player or model.player_id
        if model.purpose != purpose:
            model.question = model.word_to_set = None
        # Only for someone who watches: a player's y or n may be meant as a guess.
        if state.merge_offers != before.merge_offers and model.me.role == "watcher":
            model.question = wording.merge_offer(model)
        if not (state.round and state.round.outcome):
            model.review = None
        if before.phase != state.phase and state.phase != "lobby":
            model.list_notes = []
        self.view.changed(before)
        if before.phase != "lobby" and state.phase == "lobby" and await self.keep_report():
            self.view.line([("strong", self.where_the_report_is)])

    async def _fetch_streak_and_review(self, state: State) -> None:
        """Fetches what is shown beside a word that has ended."""
        model, earlier = self.model, self.model.standing
        if leaders := await self.connection.answer_or_none(protocol.GetLeaders(), protocol.Leaders):
            model.standing = leaders.you
        model.round_counted = model.standing != earlier
        may_review = any(each.id == model.player_id and "review" in each.can for each in state.players)
        if may_review and state.round and state.round.outcome:
            model.review = await self.connection.answer_or_none(protocol.GetReview(), protocol.Review)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    # What the player does.

    async def submit(self, line: str, is_stale: bool = False, is_answer: bool = False) -> None:
        if self.model.can("merge") and commands.reaches_the_absent(line.strip(), self.model):
            report = await self.connection.answer_or_none(protocol.GetReport(), protocol.Report)
            self.model.reported = {each.id: each.name for each in report.players} if report else {}
        try:
            action = reading.interpret(line, self.model, is_stale, is_answer)
        except Problem as slip:
            self.view.notice(self.model.t.word(slip))
        else:
            await self.attempt(action)

    async def attempt(self, action: Action) -> bool:
        """Says why, if it does not work."""
        model = self.model
        try:
            await self._carry_out(action)
        except Problem as problem:
            self.view.notice(model.t.word(problem))
        except Refusal as refusal:
            said = settings.word_refusal(refusal, model)
            if refusal.code == "disconnected":  # a notice would be gone by the time the game is back
                self.view.line([("bad", said)])
            elif not (isinstance(action, protocol.Guess) and len(action.letter) > 1):
                self.view.notice(said)
            elif refusal.code != "already_guessed" and (offer := reading.offer_to_solve(action.letter, model)):
                self._ask(offer)
            else:
                self.view.notice(f"{said} {wording.uses_for_text(model)}".strip())
        else:
            return True
        return False

    async def _carry_out(self, action: Action) -> None:
        match action:
            case None:
                self.view.changed(None)
            case "quit":
                self.has_quit = True
            case "replay_missed":
                await self._replay_missed()
            case Page():
                self.view.page(action)
            case Question():
                self._ask(action)
            case Say(text):
                self.view.notice(text, "strong")
            case UseWords(argument):
                await self._use_words(argument)
            case SaveReport(file):
                self.view.notice(self._save(await self._report_for(file), file), "good")
            case SendWord(word, hint):
                await self._leave_challenge([f"{word}\t{hint}"], {"hint_at": "start"})
            case SetHomework(only_missed):
                await self._set_homework(only_missed)
            case protocol.Kick():
                await self._kick(action)
            case protocol.Configure(words=[]):
                await self.send(action)
                if self.model.state.own_words:
                    raise Problem("list.stands_in")
            case list():
                for command in action:
                    await self.send(command)
            case _:
                await self.send(action)

    def _ask(self, question: Question) -> None:
        self.model.question = question
        self.view.changed(None)

    async def send(self, command: Command) -> None:
        """Returns when the outcome has been shown. Raises Refusal."""
        model, answer = self.model, await self.connection.request(command)
        await self.until(lambda: self.connection.state and model.state.version == self.connection.state.version)
        match answer:
            case protocol.Leaders():
                self.view.page(pages.leaderboard(answer, model.t))
            case protocol.Stats():
                self.view.page(pages.stats(answer, model.t))
            case protocol.Review():
                self.view.page(pages.review(answer, model))
            case protocol.Report():
                self.view.page(pages.report(answer, model.t, is_older_server=model.server_version < (1, 2)))

    async def _kick(self, kick: protocol.Kick) -> None:
        model, removed = self.model, self.model.player(kick.player)
        await self.send(kick)
        if removed and not removed.bot and not model.state.settings.locked and model.can("configure"):
            self._ask(Question(model.t("question.lock", name=removed.name), protocol.Configure({"locked": True})))

    async def _leave_challenge(self, words: list[str], rules: dict[str, object]) -> None:
        model, connection = self.model, self.connection
        asked = protocol.CreateChallenge(model.me.name, connection.token, words, settings=rules)
        if model.state.challenge:
            made = await connection.answer(asked, protocol.ChallengeCreated)
        else:
            try:
                async with connection.another() as outside:
                    made = await outside.answer(asked, protocol.ChallengeCreated)
            except ConnectionError as error:  # the game goes on
                self.view.notice(str(error))
                return
        page = await link_page(connection, made.code, made.expires, model.t)
        self.links += page.lines[:2]
        self.view.page(page)

    # A teacher's list and report.

    async def _missed_words(self) -> list[str]:
        if not (words := (await self._report()).missed):
            raise Problem("report.nothing_missed")
        return words

    async def _replay_missed(self) -> None:
        if self.model.server_version >= (1, 2):
            await self.send(protocol.ReplayMissed())
            return
        # An older server has no command for it, so the steps are taken here.
        words = await self._missed_words()
        all_of_them = {"length": 0, "difficulty": "any"} | settings.lesson_rounds(len(words), self.model)
        await self.send(protocol.Configure(all_of_them, words=words))
        if self.model.state.phase != "lobby":
            await self.send(protocol.Stop())
        await self.send(protocol.Start())

    async def _set_homework(self, only_missed: bool) -> None:
        if only_missed:
            words = await self._missed_words()
        elif self.model.state.own_words and 0 < len(self.sent_list) <= CHALLENGE_WORDS:
            words = self.sent_list
        else:
            played = sorted((await self._report()).words, key=lambda each: each.round)
            words = list({each.word: f"{each.word}\t{each.hint}" for each in played}.values())
        # The server takes those of the lesson's settings that count in a challenge.
        await self._leave_challenge(words, asdict(self.model.state.settings) | {"lesson": True})

    async def _use_words(self, argument: str) -> None:
        assert self._files
        model = self.model
        words, notes, language = await asyncio.to_thread(self._files.read_words, argument)
        changes: dict[str, object] = {"language": language} if language else {}
        if model.state.settings.lesson:
            changes |= settings.lesson_rounds(len(words), model)
        if model.state.settings.pack == self.unasked_pack:  # any but the default lends its letters to the list
            changes["pack"] = protocol.Settings().pack
        await self.send(protocol.Configure(changes, words=words))
        model.list_notes, self.sent_list = [], words
        self.view.notice(notes[0], "good")
        if notes := notes[1:]:
            self.view.page(Page(model.t("list.notes"), notes))

    async def _report_for(self, file: str | None) -> protocol.Report:
        """In the form that the file needs."""
        assert self._files
        return await self._report(self._files.report_question(file))

    async def _report(self, question: protocol.GetReport | None = None) -> protocol.Report:
        report = await self.connection.request(question or protocol.GetReport())
        if not (isinstance(report, protocol.Report) and report.words):
            raise Problem("report.empty")
        return report

    def _save(self, report: protocol.Report, file: str | None) -> str:
        assert self._files
        try:
            path = self._files.save_report(report, file)
        except Problem as problem:
            self.where_the_report_is = self.model.t.word(problem)
            raise
        self.where_the_report_is = self.model.t("report.saved", file=path)
        return self.where_the_report_is

    async def keep_report(self) -> bool:
        """Saves a lesson's report if it has grown. True if there is news of it, good or bad."""
        state = self.model.state
        if not (self._files and state.settings.lesson and state.owner == self.model.player_id):
            return False
        try:
            report = await asyncio.wait_for(self._report_for(None), _LAST_REPORT_S)
        except (Problem, Refusal, ConnectionError, TimeoutError):
            return False
        if report.csv == self._kept_csv:
            return False
        with suppress(Problem):
            self._save(report, None)
            self._kept_csv = report.csv
        return True


async def link_page(connection: Connection, code: str, expires: str, t: Catalogue) -> Page:
    """How to share a challenge. Without an invitation the code is enough, and must not be lost."""
    invite = await connection.answer_or_none(protocol.GetInvite(connection.address.link, code), protocol.Invite)
    return pages.challenge_link(code, expires, invite, connection.address, t)
