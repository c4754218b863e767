"""What `hangman` alone opens."""

from contextlib import suppress

from client.app import arguments
from client.app.identity import choose_name, usual_name
from client.app.options import Failure, Wishes
from client.embedded import own_results
from client.play import wording
from client.ui.frontend import Front, ask_name
from client.ui.lines.console import Quit
from client.ui.styled import Line
from shared.protocol import Refusal

_CHOICES = {
    "1": "Play alone",
    "2": "Play against bots",
    "3": "Host a game for others",
    "4": "Join a game",
    "5": "Play alone, choosing the words and rules",
    "6": "Classic: the plain old game",
    "7": "Eighty-six: banners, levels and a countdown",
    "8": "Names: guess a boy's or girl's name",
    "r": "Rules",
    "l": "Leaderboard",
    "n": "Change my name",
    "q": "Quit",
}
_PRESETS = {"6": "classic", "7": "eighty-six", "8": "names"}


async def menu(front: Front, name: str | None) -> None:
    problem: list[Line] = []
    while True:
        greeting = f"Hello, {name or usual_name()}."
        with suppress(Failure):
            if standing := (await own_results(name)).you:
                greeting += f" {wording.streak(standing)}"
        if (key := await front.choose("HANGMAN", _CHOICES, [[("", greeting)], *problem])) == "q":
            return
        problem = []
        try:
            await _run(front, key, name)
            name = None if key == "n" else name
        except (Failure, Refusal, ConnectionError) as error:
            problem = [[("bad", str(error))]]
        except Quit:
            # A line is still being waited for, and would be taken from the full screen's keys.
            if front.console.is_reading:
                raise


async def _run(front: Front, key: str, name: str | None) -> None:
    # Here, so that the menu shows before the network code is loaded.
    from client.app import host as hosting
    from client.app import join as joining

    match key:
        case "3":
            await hosting.host(front, Wishes(name), arguments.parser().parse_args(["host"]))
        case "4":
            await joining.join(front, Wishes(name), None, None, new=False)
        case "r":
            await front.show(wording.RULES)
        case "l":
            await front.show(wording.leaderboard((await own_results()).rows))
        case "n":
            choose_name(await ask_name(front, default=name or usual_name()))
        case _:
            await hosting.solo(front, Wishes(name), _PRESETS.get(key), bots=3 if key == "2" else 0, in_lobby=key == "5")
