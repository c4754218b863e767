"""`hangman challenge`: leaves words on a server, for others to play when they like."""

from collections.abc import Callable
from contextlib import suppress

from client.address import Address
from client.app import discovery
from client.app.identity import LAST_SERVER, Account
from client.app.join import ask_address, choose_server
from client.app.options import Options
from client.app.own_files import quoted
from client.app.take_seat import ask_first_name
from client.connection import Connection
from client.play.controller import link_page
from client.ui.frontend import Front, ask_name
from client.ui.styled import Page
from client.ui.terminal import Quit
from shared.limits import CHALLENGE_DAYS, CHALLENGE_WORDS
from shared.playable import check_hint, check_word
from shared.protocol import ChallengeCreated, CreateChallenge, Refusal
from shared.sentences import Problem
from shared.settings import for_a_lesson


async def find_server(front: Front, account: Account) -> Address:
    t = front.t
    if not (servers := await discovery.on_this_computer(t)):
        front.console.say(t("join.looking"))
        servers = await discovery.on_the_network(t)
    if servers:
        return await choose_server(front, servers, t("challenge.which_server"))
    if not front.console.is_interactive:
        raise Problem("challenge.no_server")
    return (await ask_address(front, t("challenge.needs_server"), account.note(LAST_SERVER)))[0]


async def require_challenges(connection: Connection) -> None:
    if not await connection.knows("challenge"):
        raise Problem("challenge.older_server")


async def send_challenge(
    front: Front, account: Account, options: Options, address: Address, title: str = "", days: int = CHALLENGE_DAYS
) -> Page:
    """Without a list it asks for one word. The page says how to share it."""
    t, account = front.t, account.on(address)
    if options.words and len(options.words.entries) > CHALLENGE_WORDS:
        raise Problem("refused.list_size", most=CHALLENGE_WORDS)
    is_homework = bool(options.settings.get("lesson"))
    settings = (for_a_lesson() if is_homework else {}) | ({} if options.words else {"hint_at": "start"})
    settings |= options.settings
    async with Connection(address, t=t) as connection:
        await require_challenges(connection)
        is_first = options.name is None and not account.chosen_name() and front.console.is_interactive
        if is_first:
            await ask_first_name(front, account)
        name = options.player_name(account)
        words = options.words.lines() if options.words else [await _ask_entry(front)]
        while True:
            # Saved first, since only this token will open the report.
            identity = account.identity(address, name)
            identity.remember()
            asked = CreateChallenge(name, identity.saved.token, words, title, days, settings)
            try:
                made = await connection.answer(asked, ChallengeCreated)
                break
            except Refusal as refusal:
                if not (is_first and refusal.code == "bad_name"):
                    raise
                name = await ask_name(front, t("join.other_name", why=t.word(refusal)))
                account.choose_name(name, takes_over=True)
        account.keep_note(LAST_SERVER, str(address))
        page = await link_page(connection, made.code, made.expires, t)
    key_command = f"hangman key {address}" + ("" if options.name is None else f" --name {quoted(name)}")
    notes = [t("homework.other_name"), t("challenge.keep_key", command=key_command)] if is_homework else []
    notes += [t("homework.spoken")] if settings.get("speak") else []
    report = t("challenge.see_report", command=f"hangman report {address} {made.code}")
    return page._replace(lines=[*page.lines, report, *notes])


async def _ask_entry(front: Front) -> str:
    """A word and its hint, as a line of a list."""
    if not front.console.is_interactive:
        return await _read_entry(front)
    word = await _ask_until_valid(front, front.t("challenge.ask_word"), check_word, secret=True)
    return f"{word}\t{await _ask_until_valid(front, front.t('prompt.hint'), check_hint)}"


async def _ask_until_valid(front: Front, question: str, check: Callable[[str], str], secret: bool = False) -> str:
    asked = question
    while True:
        try:
            return check(await front.ask(asked, secret=secret))
        except Problem as problem:
            asked = f"{front.t.word(problem)} {question}"


async def _read_entry(front: Front) -> str:
    """A script's two lines, of which the hint may be left out."""
    t, lines = front.t, []
    with suppress(Quit):
        for question in (t("challenge.ask_word"), t("prompt.hint")):
            front.console.say(question)
            lines.append(await front.console.read())
    word, hint, *_ = *lines, "", ""
    if not word.strip():
        raise Problem("challenge.no_word")
    return f"{check_word(word)}\t{check_hint(hint)}"
