"""`hangman report`, and the menu's way to the same: the challenges that an account has left on a server."""

from argparse import Namespace
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from client.address import Address
from client.app.challenge import require_challenges
from client.app.identity import Account, Identity
from client.app.own_files import OwnFiles
from client.app.player_key import key_page
from client.connection import Connection
from client.play import pages
from client.play.controller import link_page
from client.ui.frontend import Front, ask_name, by_number, choose_index, confirm
from client.ui.styled import Line, Page
from client.ui.terminal import Quit
from shared import protocol
from shared.protocol import ChallengeRow, GetReport, Kick, Merge, Readmit, Refusal, Rename, Report
from shared.sentences import Catalogue, Problem
from shared.text import same_name


class Sent(NamedTuple):
    """A challenge, with what it takes to act as its owner."""

    row: ChallengeRow
    owner: Identity
    connection: Connection

    @property
    def title(self) -> str:
        return self.row.title or self.row.first_word + ("..." if self.row.words > 1 else "")

    async def change(self, command: Rename | Merge | Kick | Readmit) -> None:
        await self.connection.request(replace(command, challenge=self.row.code, token=self.owner.saved.token))

    async def report(self, question: GetReport | None = None) -> Report:
        question = replace(question or GetReport(), challenge=self.row.code, token=self.owner.saved.token)
        return await self.connection.answer(question, Report)


async def report(front: Front, account: Account, address: Address, flags: Namespace) -> None:
    t, say = front.t, front.console.say
    async with Connection(address, t=t) as connection:
        own = await _list_own(connection, account, flags.name)
        if not flags.code:
            lines = [f"{each.row.code}  {_describe(each, t)}" for each in own]
            how = t("challenge.see_report", command=f"hangman report {address} CODE")
            await front.show(Page(t("reports.challenges"), [*lines, how] if own else [t("reports.none")]))
            return
        if not (sent := next((each for each in own if each.row.code == flags.code), None)):
            raise await _why_not_own(connection, flags.code)
        await _apply_flags(sent, flags)
        if flags.report:
            say(await _save(t, sent, OwnFiles(t, flags.report), str(flags.report)))
        if flags.withdraw:
            if await _withdraw(front, sent):
                say(t("challenge.gone"))
        elif not flags.report:
            page = _report_page(t, sent, await sent.report())
            await front.show(page._replace(lines=[*page.lines, "", t("challenge.how_to_manage")]))


async def _list_own(connection: Connection, account: Account, name: str | None) -> list[Sent]:
    """Under every name that the account has there, unless one is given."""
    await require_challenges(connection)
    address, own = connection.address, dict[str, Sent]()
    for identity in [account.identity(address, name)] if name else account.known(address):
        answer = await connection.answer(protocol.GetChallenges(identity.saved.token), protocol.Challenges)
        own |= {row.code: Sent(row, identity, connection) for row in answer.challenges}
    return list(own.values())


async def _why_not_own(connection: Connection, code: str) -> Problem:
    answer = await connection.answer_or_none(protocol.GetRooms(code), protocol.Rooms)
    if answer and any(row.kind == "challenge" for row in answer.rooms):
        return Problem("refused.not_sender")
    return Problem("refused.no_such_challenge", room=code)


async def _apply_flags(sent: Sent, flags: Namespace) -> None:
    async def id_of(name: str) -> str:
        for player in (await sent.report()).players:
            if same_name(player.name, name):
                return player.id
        raise Problem("challenge.no_such_player", name=name)

    if flags.readmit:
        await sent.change(Readmit())
    if flags.merge:
        await sent.change(Merge(await id_of(flags.merge[0]), await id_of(flags.merge[1])))
    if flags.rename:
        await sent.change(Rename(await id_of(flags.rename[0]), flags.rename[1]))
    if flags.remove:
        await sent.change(Kick(await id_of(flags.remove)))


def _describe(sent: Sent, t: Catalogue) -> str:
    row = sent.row
    facts = (
        sent.title,
        t("words.count", count=row.words) if row.words > 1 else "",
        t("challenge.finished", finished=row.finished, players=row.players),
        _until(row, t),
    )
    return "  ".join(filter(None, facts))


def _until(row: ChallengeRow, t: Catalogue) -> str:
    return t("challenge.ended_on" if row.expired else "challenge.open_until", date=row.expires[:10])


def _report_page(t: Catalogue, sent: Sent, report: Report) -> Page:
    page = pages.challenge_report(report, t)
    return page._replace(title=f"{page.title}: {sent.title}", lines=[_until(sent.row, t), *page.lines])


async def _save(t: Catalogue, sent: Sent, files: OwnFiles, file: str) -> str:
    return t("report.saved", file=files.save_report(await sent.report(files.report_question(file)), file))


async def _withdraw(front: Front, sent: Sent) -> bool:
    t = front.t
    question = f"{t('reports.delete_question', title=sent.title)} {t('challenge.withdraw_effect')}"
    if front.console.is_interactive and not await confirm(front, question, by_default=False):
        return False
    await sent.connection.request(protocol.Withdraw(sent.row.code, sent.owner.saved.token))
    return True


# In the menu.


async def browse(front: Front, account: Account, address: Address, name: str | None) -> None:
    t = front.t
    async with Connection(address, t=t) as connection:
        while True:
            own = await _list_own(connection, account, name)
            labels = by_number(_describe(each, t) for each in own)
            others = {"k": t("device.show_key"), "b": t("menu.back")}
            intro: list[Line] = [] if own else [[("", t("reports.none"))]]
            key = await front.choose(f"{t('reports.challenges')} ({address})", labels | others, intro)
            if key == "b":
                return
            if key == "k":
                identity = own[0].owner if own else account.latest(address, name)
                await show_to_copy(front, await key_page(t, identity, address))
            else:
                with suppress(Quit):  # Esc goes back to the list
                    await _manage(front, own[int(key) - 1])


async def show_to_copy(front: Front, page: Page) -> None:
    """The full screen wraps a long link and takes it along when it closes, so it is printed as well."""
    if front.console.terminal.screen:
        front.console.say_page(page._replace(qr=None))
    await front.show(page)


async def _manage(front: Front, sent: Sent) -> None:
    t, files, outcome = front.t, OwnFiles(front.t), list[Line]()
    while True:
        report = await sent.report()  # only for which steps to offer: pupils play on while the teacher chooses
        steps = {
            "1": t("report.title"),
            "2": t("report.save_workbook"),
            "3": t("report.save"),
            "l": "" if sent.row.expired else t("challenge.show_link"),
            "r": t("reports.rename") if report.players else "",
            "m": t("reports.merge") if len(report.players) > 1 else "",
            "x": t("reports.remove") if report.players else "",
            "a": t("host.readmit") if report.removed else "",
            "d": t("reports.withdraw"),
            "b": t("menu.back"),
        }
        step = await front.choose(sent.title, {key: label for key, label in steps.items() if label}, outcome)
        outcome = []
        try:
            match step:
                case "1":
                    await front.show(_report_page(t, sent, await sent.report()))
                case "2" | "3":
                    file = f"hangman-report-{sent.row.code}.{'xlsx' if step == '2' else 'csv'}"
                    outcome = [[("good", await _save(t, sent, files, file))]]
                case "l":
                    await show_to_copy(front, await link_page(sent.connection, sent.row.code, sent.row.expires, t))
                case "r" | "m" | "x":
                    with suppress(Quit):  # Esc goes back one step
                        change = {"r": _rename, "m": _merge, "x": _remove}[step]
                        outcome = [[("good", await change(front, sent))]]
                case "a":
                    await sent.change(Readmit())
                    outcome = [[("good", t("event.readmitted"))]]
                case "d":
                    with suppress(Quit):
                        if await _withdraw(front, sent):
                            return
                case "b":
                    return
        except (Problem, Refusal) as error:
            outcome = [[("bad", t.word(error))]]


# Each of these three returns what it has done, in a sentence, or raises Quit.


async def _rename(front: Front, sent: Sent) -> str:
    t = front.t
    player = await _choose_player(front, t("reports.rename"), (await sent.report()).players)
    if (name := await ask_name(front, t("reports.rename"), player.name)) == player.name:
        raise Quit
    await sent.change(Rename(player.id, name))
    return t("reports.renamed", name=player.name, new=name)


async def _merge(front: Front, sent: Sent) -> str:
    t, players = front.t, (await sent.report()).players
    player = await _choose_player(front, t("reports.merge"), players)
    into = await _choose_player(front, t("person.same_as"), [each for each in players if each != player])
    question = t("person.merge_question", name=player.name, into=into.name)
    if not await confirm(front, f"{question} {t('person.merge_effect', into=into.name)}", by_default=False):
        raise Quit
    await sent.change(Merge(player.id, into.id))
    return t("reports.merged", name=player.name, into=into.name)


async def _remove(front: Front, sent: Sent) -> str:
    t = front.t
    player = await _choose_player(front, t("reports.remove"), (await sent.report()).players)
    if not await confirm(front, f"{t('kick.title', name=player.name)} {t('kick.from_report')}", by_default=False):
        raise Quit
    await sent.change(Kick(player.id))
    return t("reports.removed", name=player.name)


async def _choose_player(front: Front, title: str, players: list[protocol.ReportPlayer]) -> protocol.ReportPlayer:
    return players[await choose_index(front, title, [player.name for player in players])]
