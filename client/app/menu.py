"""What `hangman` alone opens. The network code is imported by the choice that needs it, so the menu shows at once."""

from contextlib import suppress
from typing import get_args

from client.address import SOLO
from client.app import arguments, lookups
from client.app.identity import Account
from client.app.options import Options
from client.app.own_files import read_typed
from client.embedded import CannotServe, own_results, shipped_packs
from client.play import pages
from client.play.packs import pack_groups
from client.ui.frontend import Front, ask_name
from client.ui.styled import Line, Page
from client.ui.terminal import Quit
from shared.protocol import Level, Refusal
from shared.sentences import Problem
from shared.settings import OPTIONS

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
            "6": (t("menu.daily"), self._daily),
            "7": (t("menu.lesson"), self._lesson),
            "r": (t("menu.rules"), lambda: self.front.show(pages.rules(t))),
            "l": (t("menu.record"), self._record),
            "n": (t("menu.rename"), self._rename),
        }
        labels = {key: label for key, (label, _) in rows.items()} | {"q": t("menu.quit")}
        title = t("app.title")
        problem: list[Line] = []
        while (key := await self.front.choose(title, labels, [await self._greeting(), *problem], True)) != "q":
            problem = []
            try:
                await rows[key][1]()
            except (Problem, Refusal) as error:
                problem = [[("bad", t.word(error))]]
            except (CannotServe, ConnectionError) as error:
                problem = [[("bad", str(error))]]
            except Quit as end:
                # A line is still being waited for, and would be taken from the full screen's keys.
                if self.front.console.is_reading:
                    raise
                problem = [[("good", text)] for text in end.args]

    async def _greeting(self) -> Line:
        identity = self.account.identity(SOLO, self.name or self.account.usual_name())
        sentences = [self.t("menu.hello", name=identity.name)]
        with suppress(CannotServe):
            if standing := (await own_results(identity.saved.token)).you:
                sentences.append(pages.streak(standing, self.t))
        return [("", " ".join(sentences))]

    async def _choose(self, title: str, labels: list[str]) -> int:
        """The index of a label. Going back raises Quit, which ends at the menu."""
        numbered = {str(number): label for number, label in enumerate(labels, 1)}
        if (key := await self.front.choose(title, numbered | {"b": self.t("menu.back")})) == "b":
            raise Quit
        return int(key) - 1

    async def _choose_pack(self) -> dict[str, object]:
        groups = pack_groups(shipped_packs(), self.t)
        heading, packs = groups[await self._choose(self.t("menu.which_words"), [heading for heading, _ in groups])]
        chosen = await self._choose(heading, [pack.title for pack in packs]) if len(packs) > 1 else 0
        return {"pack": packs[chosen].name}

    async def _alone(self, preset: str | None = None, in_lobby: bool = False, **settings: object) -> None:
        from client.app.solo import solo

        await solo(self.front, self.account, Options(self.name, settings), preset, in_lobby=in_lobby)

    async def _daily(self, **settings: object) -> None:
        from client.app.solo import daily

        await daily(self.front, self.account, Options(self.name, settings))

    async def _more(self) -> None:
        t = self.t
        own = [t("menu.pack"), t("menu.own_rules"), t("menu.daily_pack")]
        presets = [t(f"menu.preset.{name}") for name in arguments.PRESET_NAMES]
        match await self._choose(t("menu.more_title"), own + presets):
            case 0:
                await self._alone(None, False, **await self._choose_pack())
            case 1:
                await self._alone(in_lobby=True)
            case 2:
                await self._daily(**await self._choose_pack())
            case chosen:
                await self._alone(arguments.PRESET_NAMES[chosen - len(own)])

    async def _bots(self) -> None:
        from client.app.solo import solo

        t, bots, level = self.t, USUAL_BOTS, None
        while True:
            ways = [t("menu.bots.turns", count=bots), t("menu.bots.race", count=bots), t("menu.bots.change")]
            if (way := await self._choose(t("menu.bots"), ways)) < 2:
                break
            bots = await self._ask_bots(bots)
            levels = get_args(Level)
            labels = [t("menu.bots.mixed"), *(t(f"level.{each}") for each in levels)]
            level = (None, *levels)[await self._choose(t("menu.bots.level"), labels)]
        options = Options(self.name, {"play": ("together", "race")[way]})
        await solo(self.front, self.account, options, bots=bots, level=level)

    async def _ask_bots(self, usual: int) -> int:
        allowed = {str(number): number for number in range(1, MOST_BOTS + 1)}
        while (typed := await self.front.ask(self.t("menu.bots.number", most=MOST_BOTS), str(usual))) not in allowed:
            pass
        return allowed[typed]

    async def _host(self, options: Options | None = None) -> None:
        from client.app.host import host

        await host(self.front, self.account, options or Options(self.name), arguments.parser().parse_args(["host"]))

    async def _lesson(self) -> None:
        t, options = self.t, Options(self.name)
        question = t("lesson.which_file")
        while not options.words and (typed := await self.front.ask(question)):
            try:
                options.words, options.notes = read_typed(t, typed)
            except Problem as problem:
                question = t("lesson.other_file", why=t.word(problem))
        if not options.words:
            options.settings = await self._choose_pack()
        elif options.words.stated_language:
            options.settings["language"] = options.words.stated_language
        options.fill_in_lesson()
        await self._host(options)

    async def _join(self) -> None:
        from client.app.join import join

        await join(self.front, self.account, Options(self.name), None, None)

    async def _record(self) -> None:
        who = (self.t, self.account, self.name or self.account.usual_name(), None)
        own, leaders = await lookups.record(*who), await lookups.leaderboard(*who)
        await self.front.show(Page(own.title, [*own.lines, "", leaders.title, *leaders.lines], table=leaders.table))

    async def _rename(self) -> None:
        name = await ask_name(self.front, default=self.name or self.account.usual_name())
        self.account.choose_name(name, is_first=not self.account.chosen_name())
        self.name = None
