"""The hardest states to fit on a screen, made by the real rules and shown to a page without a game being played."""

import json

from shared.limits import HINT_CHARS, NAME_CHARS, WORD_CHARS
from shared.protocol import encode
from tests.support.table import Table

HINT = ("a leafy green or purple vegetable that is grown for its dense head, and eaten raw or cooked; " * 3)[
    :HINT_CHARS
]
CLASS = ["Teacher", "Wilhelmina Westmorland W"[:NAME_CHARS], *(f"Pupil {number}" for number in range(2, 41))]
PUPIL = CLASS[20]
# Each state replaces the page's last one, as if the page had just joined as that player.
SHOW = """(messages) => messages.forEach((data) => lastSocket.onmessage({ data }))"""


def classroom(word, people=CLASS, **settings):
    """The first is the host and watches. The hint shows from the start."""
    table = Table({word: HINT}, people[:-1], start=False, hint_at="start", rounds=2, **settings)
    table.watch(people[0])
    table.join(people[-1])
    return table


def scenes():
    """Yields a name, a table, and those through whose eyes to see it."""
    both = (PUPIL, "Teacher")
    for play, more in (("together", {}), ("race", {}), ("teams", {"teams": 6})):
        table = classroom("cabbage", play=play, **more)
        yield f"{play}-lobby", table, both
        table.start("Teacher")
        table.guess(CLASS[30] if play == "race" else CLASS[6] if play == "teams" else table.turn, "a")
        yield f"{play}-guessing", table, both
        table.solve(CLASS[30], "cabbage")
        if play != "together":
            table.skip("Teacher")
        yield f"{play}-reveal", table, both
        table.skip("Teacher")
        table.solve(CLASS[31], "cabbage")
        if play != "together":
            table.skip("Teacher")
        yield f"{play}-voting", table, both
    long_word = ("supercalifragilisticexpialidocious" * 2)[:WORD_CHARS]
    for language, word in (("ja", "ちゅうりっぷ"), ("ko", "튤립"), ("en", long_word)):
        table = classroom(word, CLASS[:31], play="teams", language=language)
        table.start("Teacher")
        yield f"{language}-guessing", table, both
    # The host's bar is the fullest.
    yield "host-guessing", Table({"cabbage": HINT}, CLASS[:3], hint_at="start", listed=False), ("Teacher",)
    yield "host-choosing", Table("cabbage", CLASS[:3], mode="setter"), ("Teacher",)


def messages(table, name):
    state = table.seen_by(name)
    return [json.dumps({"type": "joined", "room": state.room, "player": table[name].id}), encode(state).decode()]
