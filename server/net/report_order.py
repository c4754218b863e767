"""Makes the answer to `report`, in this process or in one of its own.

The largest takes seconds and hundreds of megabytes. A thread would share the interpreter with the rooms for all that
time, and hold it for too long whenever it copied the whole text.
"""

import asyncio
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import replace

from server.game.records.history import Record
from server.game.records.report import Person, report
from shared.protocol import GetReport, MergeOffer
from shared.sentences import catalogue
from shared.text import clean


class Order(Struct, frozen=True):
    """All that a report is made from. What was `asked` may override the `title` and `today`."""

    asked: GetReport
    title: str
    today: date
    removed: int
    merge_offers: list[MergeOffer]
    records: list[Record]
    people: dict[str, Person]


def make(order: Order) -> bytes:
    """The answer, encoded."""
    asked = order.asked
    answer = replace(
        report(order.records, order.people), id=asked.id, removed=order.removed, merge_offers=order.merge_offers
    )
    if asked.format == "xlsx":
        from server.game.records.workbook import workbook  # slow to import, and seldom needed

        t, day = catalogue(asked.locale), order.today
        with suppress(ValueError):
            day = date.fromisoformat(asked.date or "")
        title = clean(asked.title) or order.title or t("report.title")
        answer = replace(answer, xlsx=workbook(order.records, order.people, t, title, day.isoformat()))
    return json.encode(answer)


def _start_child() -> "subprocess.Popen[bytes]":
    # Python imports from the working folder first, and the user's may hold anything.
    command, folder, pipe = [sys.executable, "-m", __name__], Path(__file__).parents[2], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=folder)


async def make_in_a_child(order: Order) -> bytes:
    child = _start_child()

    def talk() -> bytes:
        # A line for each record, so that the rooms get the interpreter in between.
        answer, _ = child.communicate(
            b"\n".join([json.encode(each) for each in (replace(order, records=[]), *order.records)])
        )
        if child.returncode:
            raise ChildProcessError(child.returncode)
        return answer

    try:
        return await asyncio.to_thread(talk)
    finally:
        child.kill()  # a server that is stopping would otherwise wait for it


if __name__ == "__main__":
    first, *others = sys.stdin.buffer
    records = [json.decode(line, type=Record) for line in others]
    sys.stdout.buffer.write(make(replace(json.decode(first, type=Order), records=records)))
