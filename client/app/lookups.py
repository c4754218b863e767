"""`hangman words`, `leaders` and `stats`: commands that print something and end."""

import sys
from datetime import date

from client.address import SOLO, Address
from client.app.identity import Account
from client.embedded import CannotServe, own_results, pack_size, shipped_packs, solo_server
from client.play import packs, pages
from client.ui.styled import Page
from shared.protocol import GetLeaders, GetStats, Leaders, Refusal, Stats
from shared.sentences import Catalogue, Problem


def print_packs(t: Catalogue) -> None:
    for heading, rows in packs.pack_groups(shipped_packs(), t):
        print(heading, file=sys.stderr, flush=True)
        for row in rows:
            print(f"{row.name:13}{t('words.count', count=pack_size(row.name)):>12}  {packs.title(row, t)}", flush=True)


def print_words(t: Catalogue, file: str, choices: dict[str, str | None]) -> None:
    """The list goes to standard output, as a file that reads the same again. All else goes to standard error."""
    from shared import languages
    from shared.wordlist import read_file

    language = choices["language"]
    if language and language != "auto" and not languages.get(language):
        raise Problem("refused.no_language", name=language)
    words = read_file(file, **choices)
    print("\n".join(words.lines()), flush=True)
    if (known := languages.get(words.language)) and known.letters:
        letters = t("words.letters", language=known.name, code=known.code, letters=" ".join(known.letters))
    else:
        letters = t("words.own_letters")
    totals = t("words.totals", count=len(words.entries), skipped=len(words.skipped))
    print("\n".join([*words.warnings(t), letters, totals]), file=sys.stderr)


async def leaderboard(t: Catalogue, account: Account, name: str | None, address: Address | None) -> Page:
    from client.connection import Connection

    token = account.latest(address or SOLO, name).saved.token
    if not address:
        return pages.leaderboard(await own_results(token), t)
    async with Connection(address, t=t) as connection:
        leaders = await connection.answer(GetLeaders(token), Leaders)
    return pages.leaderboard(leaders, t)


async def record(t: Catalogue, account: Account, name: str | None, address: Address | None) -> Page:
    from client.connection import Connection

    question = GetStats(account.latest(address or SOLO, name).saved.token, str(date.today()))
    if address:
        try:
            async with Connection(address, t=t) as connection:
                stats = await connection.answer(question, Stats)
        except Refusal as refusal:
            raise Problem("stats.older_server") if refusal.code == "bad_message" else refusal from None
    else:
        async with solo_server() as server, server.connect(t) as connection:
            if server.warning:
                raise CannotServe(server.warning.params["cause"])
            stats = await connection.answer(question, Stats)
    return pages.stats(stats, t)
