"""A lesson at a table. Ann teaches."""

from shared.settings import for_a_lesson
from tests.support.table import Table

WORDS = {"café": "coffee, to go", "ox": "", "cat": "=purrs"}


def lesson(pupils=("Bob", "Cy"), **settings):
    settings = for_a_lesson(len(WORDS)) | {"order": "listed"} | settings
    table = Table(
        WORDS, ["Ann", *pupils], start=False, list_id="own", alphabet="abcdefghijklmnopqrstuvwxyz", **settings
    )
    table.watch("Ann")
    table.start("Ann")
    return table


def all_solve(table, pupils=("Bob", "Cy")):
    for name in pupils:
        table.solve(name, table.secret)


def totals(table):
    return [(each.name, each.found, each.words, each.points) for each in table.report.players]
