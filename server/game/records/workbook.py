"""The report as a workbook: a sheet of pupils by words, and a sheet of the CSV's rows. It is slow to import."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

from xlsxwriter import Workbook

from server.game.records.history import Record, Row
from server.game.records.report import Person, PlayedWord, played_words, player_totals, word_totals
from shared.sentences import Catalogue

_MARK = {"align": "center", "valign": "vcenter", "text_wrap": True, "border": 1, "border_color": "#FFFFFF"}
_STYLES = {
    "plain": {},
    "title": {"bold": True, "font_size": 14},
    "header": {"bold": True, "bottom": 1, "text_wrap": True, "valign": "bottom"},
    "column": {"bold": True, "bottom": 1, "text_wrap": True, "valign": "bottom", "align": "center"},
    "name": {"bold": True, "valign": "vcenter"},
    "figure": {"align": "center", "valign": "vcenter"},
    "first_time": _MARK | {"bg_color": "#C6EFCE"},
    "found": _MARK | {"bg_color": "#FFEB9C"},
    "lost": _MARK | {"bg_color": "#FFC7CE"},
}
_TOTALS = ("workbook.words", "report.found", "report.first_time", "report.misses", "workbook.points")
_DETAILS = {
    "workbook.round": 8,
    "workbook.word": 22,
    "workbook.hint": 36,
    "workbook.player": 22,
    "workbook.guesses": 14,
    "report.misses": 12,
    "report.found": 14,
    "workbook.points": 10,
    "workbook.wrong_answers": 30,
}
_HEADER_ROW = 4


def workbook(records: Iterable[Record], people: Mapping[str, Person], t: Catalogue, title: str, date: str) -> bytes:
    played, file = played_words(records, people), io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        overview = _Sheet(book.add_worksheet(t("workbook.overview")), styles)
        for row, (text, style) in enumerate([(title, "title"), (date, "plain"), (t("workbook.legend"), "plain")]):
            overview.write(row, 0, [text], style)
        _write_overview(overview, played, people, t)
        _write_details(_Sheet(book.add_worksheet(t("workbook.details")), styles), played, t)
    return file.getvalue()


class _Sheet:
    def __init__(self, cells: Any, styles: Mapping[str, Any]) -> None:
        self.cells, self._styles = cells, styles

    def write(self, row: int, first_column: int, values: Iterable[str | int], style: str = "plain") -> None:
        """Players' text stays text, where the library's own `write` would make formulas and links of it."""
        for column, value in enumerate(values, first_column):
            if isinstance(value, int):
                self.cells.write_number(row, column, value, self._styles[style])
            elif value.startswith("<r>"):
                # The library would take it for its own markup, but it escapes the parts of a rich string.
                self.cells.write_rich_string(row, column, value[0], value[1], value[2:], self._styles[style])
            elif value:
                self.cells.write_string(row, column, value, self._styles[style])


def _write_overview(sheet: _Sheet, played: list[PlayedWord], people: Mapping[str, Person], t: Catalogue) -> None:
    players = player_totals(played, people)
    totals = [*map(t, _TOTALS), *([t("workbook.began")] if any(person.began for person in players) else [])]
    first_word = 1 + len(totals)
    sheet.write(_HEADER_ROW, 0, [t("workbook.player")], "header")
    sheet.write(_HEADER_ROW, 1, [*totals, *(_heading(word, t) for word in played)], "column")
    for row, (person, own) in enumerate(players.items(), _HEADER_ROW + 1):
        began = (person.began or "")[:16].replace("T", " ")
        sheet.write(row, 0, [own.name], "name")
        sheet.write(row, 1, [own.words, own.found, own.first_time, own.misses, own.points, began], "figure")
        for column, word in enumerate(played, first_word):
            if result := word.rows.get(person):
                style = "first_time" if result.is_first_time else "found" if result.found else "lost"
                sheet.write(row, column, [_mark(result)], style)
    words = list(map(word_totals, played))
    below = {"report.players": "players", "report.found_by": "found", "report.first_time": "first_time"}
    for row, (key, figure) in enumerate(below.items(), _HEADER_ROW + len(players) + 2):
        sheet.write(row, 0, [t(key)], "name")
        sheet.write(row, first_word, [getattr(word, figure) for word in words], "figure")
    sheet.cells.set_column(0, 0, 24)
    sheet.cells.set_column(1, first_word + len(played), 13)
    sheet.cells.freeze_panes(_HEADER_ROW + 1, 1)
    sheet.cells.set_landscape()
    sheet.cells.repeat_columns(0, 0)


def _heading(word: PlayedWord, t: Catalogue) -> str:
    return t("report.attempt", word=word.record.word, attempt=word.attempt) if word.attempt > 1 else word.record.word


def _mark(row: Row) -> str:
    verdict = ("✓" if row.found else "✗") + (f" {row.misses}" if row.misses else "")
    return "\n".join([verdict, *row.wrong_answers])


def _write_details(sheet: _Sheet, played: list[PlayedWord], t: Catalogue) -> None:
    sheet.write(0, 0, map(t, _DETAILS), "header")
    found = {True: t("workbook.yes"), False: t("workbook.no")}
    lines = [(word.record, person, row) for word in played for person, row in word.rows.items()]
    for line, (record, person, row) in enumerate(lines, 1):
        figures = (row.guesses, row.misses, found[row.found], row.points, "; ".join(row.wrong_answers))
        sheet.write(line, 0, (record.number, record.word, record.hint, person.name, *figures))
    for column, width in enumerate(_DETAILS.values()):
        sheet.cells.set_column(column, column, width)
    sheet.cells.freeze_panes(1, 0)
    sheet.cells.autofilter(0, 0, len(lines), len(_DETAILS) - 1)
