"""What `hangman` alone opens. The network code is imported by the choice that needs it, so the menu shows at once."""

from contextlib import suppress
from typing import get_args

from client.address import SOLO
from client.app import arguments, lookups
from client.app.identity import LAST_PACK, Account
from client.app.options import Options
from client.app.own_files import read_typed
from client.embedded import CannotServe, own_record, shipped_packs
from client.play import packs, pages
from client.ui.frontend import Front, ask_name, by_number, choose_index
from client.ui.styled import Line
from client.ui.terminal import Quit
from shared.protocol import Level, Refusal, Stats
from shared.sentences import Problem
from shared.settings import OPTIONS

DAILY = "6"
USUAL_BOTS = 3
MOST_BOTS = OPTIONS["max_players"].values[-1] - 1


class Menu:
    def __init__(self, front: Front, account: Account, name: str | None) -> None:
        self.front, self.t, self.account, self.name = front, front.t, account, name

    async def run(self) -> None:
        t = self.t
        rows = {
            "1": (t("menu.alone"), self._alone),
            "2": (t("menu.bots"), self._bots),
            "3": (t("menu.host"), self._host),
            "4": (t("menu.join"), self._join),
            "5": (t("menu.more"), self._more),
            DAILY: (t("menu.daily"), self._daily),
            "7": (t("menu.lesson_or_homework"), self._lesson),
            "8": (t("send.title"), lambda: self._send(self._options())),
            "9": (t("reports.title"), self._reports),
            "l": (t("menu.record"), self._record),
        }
        labels = {key: label for key, (label, _) in rows.items()} | {"q": t("menu.quit")}
        outcome: list[Line] = []
        while (key := await self._choose_from_main(labels, outcome)) != "q":
            outcome = []
            try:
                await rows[key][1]()
            except (Problem, Refusal) as error:
                outcome = [[("bad", t.word(error))]]
            except (CannotServe, ConnectionError) as error:
                outcome = [[("bad", str(error))]]
            except Quit as end:
                outcome = [[("good", text)] for text in end.args]
            outcome += [[("gold", note)] for note in self.front.console.notes_for_menu]
            self.front.console.notes_for_menu.clear()

    async def _choose_from_main(self, labels: dict[str, str], outcome: list[Line]) -> str:
        t, identity = self.t, self.account.identity(SOLO, self._player_name())
        greeting = t("menu.hello", name=identity.name)
        with suppress(CannotServe):
            if (record := await own_record(identity.saved.token)).score:
                greeting += " " + pages.streak(record, t)
            labels = labels | {DAILY: self._daily_label(record)}
        return await self.front.choose(t("app.title"), labels, [[("", greeting)], *outcome], is_main_menu=True)

    def _daily_label(self, record: Stats) -> str:
        t = self.t
        streak = t("menu.daily_streak", streak=record.daily_streak) if record.daily_streak else ""
        facts = ", ".join(filter(None, (t("menu.daily_done") if record.today else "", streak)))
        return f"{t('menu.daily')} ({facts})" if facts else t("menu.daily")

    def _player_name(self) -> str:
        return self.name or self.account.usual_name()

    def _options(self, pack: str | None = None) -> Options:
        settings: dict[str, object] = {"pack": pack} if pack else {}
        return Options(self.name, settings, last_pack=self.account.note(LAST_PACK))

    async def _choose_pack(self) -> str:
        groups = packs.pack_groups(shipped_packs(), self.t)
        headings = [heading for heading, _ in groups]
        heading, group = groups[await choose_index(self.front, self.t("menu.which_words"), headings)]
        titles = [packs.title(pack, self.t) for pack in group]
        chosen = await choose_index(self.front, heading, titles) if len(group) > 1 else 0
        return group[chosen].name

    async def _alone(self, pack: str | None = None, preset: str | None = None, in_lobby: bool = False) -> None:
        from client.app.solo import solo

        await solo(self.front, self.account, self._options(pack), preset, in_lobby=in_lobby)

    async def _daily(self, pack: str | None = None) -> None:
        from client.app.solo import daily

        await daily(self.front, self.account, self._options(pack))

    async def _more(self) -> None:
        from client.app.solo import practise, solo

        t = self.t
        own = [t("menu.pack"), t("menu.own_rules"), t("menu.daily_pack")]
        presets = [t(f"menu.preset.{name}") for name in arguments.PRESET_NAMES]
        games = [*own, *presets, t("menu.computer_guesses"), t("menu.practise")]
        labels = by_number(games) | {"r": t("menu.rules"), "n": t("menu.rename"), "b": t("menu.back")}
        match await self.front.choose(t("menu.more"), labels):
            case "1":
                await self._alone(await self._choose_pack())
            case "2":
                await self._alone(in_lobby=True)
            case "3":
                await self._daily(await self._choose_pack())
            case "4" | "5" | "6" as key:
                await self._alone(preset=arguments.PRESET_NAMES[int(key) - 4])
            case "7":
                # The last pack is passed over, since the pack decides which letters the player's word may have.
                await solo(self.front, self.account, Options(self.name, {"mode": "setter"}), bots=1, level="hard")
            case "8":
                await practise(self.front, self.account, Options(self.name))
            case "r":
                await self.front.show(pages.rules(t))
            case "n":
                await self._rename()

    async def _bots(self) -> None:
        from client.app.solo import solo

        t, bots, level = self.t, USUAL_BOTS, None
        while True:
            ways = [t("menu.bots.turns", count=bots), t("menu.bots.race", count=bots), t("menu.bots.change")]
            if (way := await choose_index(self.front, t("menu.bots"), ways)) < 2:
                break
            bots = await self._ask_bots(bots)
            levels = get_args(Level)
            labels = [t("menu.bots.mixed"), *(t(f"level.{each}") for each in levels)]
            level = (None, *levels)[await choose_index(self.front, t("menu.bots.level"), labels)]
        options = self._options()
        options.settings["play"] = ("together", "race")[way]
        await solo(self.front, self.account, options, bots=bots, level=level)

    async def _ask_bots(self, usual: int) -> int:
        allowed = {str(number): number for number in range(1, MOST_BOTS + 1)}
        while (typed := await self.front.ask(self.t("menu.bots.number", most=MOST_BOTS), str(usual))) not in allowed:
            pass
        return allowed[typed]

    async def _host(self, options: Options | None = None) -> None:
        from client.app.host import host

        listening = arguments.parser(["host"]).parse_args(["host"])
        await host(self.front, self.account, options or self._options(), listening)

    async def _lesson(self) -> None:
        t, options = self.t, self._options()
        question = t("lesson.which_file")
        while not options.words and (typed := await self.front.ask(question)):
            try:
                options.words, options.notes = read_typed(t, typed)
            except Problem as problem:
                question = t("lesson.other_file", why=t.word(problem))
        if not options.words:
            options.settings["pack"] = await self._choose_pack()
        elif options.words.stated_language:
            options.settings["language"] = options.words.stated_language
        options.fill_in_lesson()
        ways = [f"{t('homework.now')}: {t('homework.now_means')}", f"{t('homework.title')}: {t('homework.means')}"]
        if options.words and await choose_index(self.front, t("homework.when"), ways) == 1:
            await self._send(options)
        else:
            await self._host(options)

    async def _send(self, options: Options) -> None:
        from client.app.challenge import find_server, send_challenge
        from client.app.reports import show_to_copy

        page = await send_challenge(self.front, self.account, options, await find_server(self.front, self.account))
        await show_to_copy(self.front, page._replace(lines=[*page.lines, *options.notes]))

    async def _reports(self) -> None:
        from client.app.challenge import find_server
        from client.app.reports import browse

        await browse(self.front, self.account, await find_server(self.front, self.account), self.name)

    async def _join(self) -> None:
        from client.app.join import join

        await join(self.front, self.account, self._options(), None, None)

    async def _record(self) -> None:
        own = await lookups.record(self.t, self.account, self._player_name(), address=None)
        leaders = await lookups.leaderboard(self.t, self.account, self._player_name(), address=None)
        await self.front.show(
            own._replace(
                lines=[*own.lines, "", leaders.title, *leaders.lines],
                table=leaders.table,
                headings=[*own.headings, leaders.title],
            )
        )

    async def _rename(self) -> None:
        from client.app.take_seat import ask_first_name

        if self.account.chosen_name():
            self.account.choose_name(await ask_name(self.front, default=self._player_name()))
        else:
            await ask_first_name(self.front, self.account)
        self.name = None
