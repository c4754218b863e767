"""The owner's report: who took part, and which words were hard. Bots are left out."""

import csv
import io
from collections import defaultdict

from server.game.records.history import Record, Row
from shared.protocol import Report, ReportPlayer, ReportWord, WrongAnswer

HEADER = ("round", "word", "hint", "player", "guesses", "misses", "found", "points", "wrong_answers")


def report(records: list[Record]) -> Report:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(HEADER)
    words, by_player, latest = [], defaultdict(list), {}
    for record in records:
        rows, word, hint = [row for row in record.rows if not row.is_bot], _text(record.word), _text(record.hint)
        for row in rows:
            figures = (row.guesses, row.misses, "yes" if row.found else "no", row.points)
            writer.writerow((record.number, word, hint, _text(row.name), *figures, _text("; ".join(row.wrong_answers))))
        if record.is_unplayed:  # it says nothing of the word or the class
            continue
        for row in rows:
            by_player[row.identity].append((record.word, row))
        latest[record.word] = (record.number, rows)  # so that a word which the class has since got right drops out
        found, misses = sum(row.found for row in rows), sum(row.misses for row in rows)
        words.append(ReportWord(record.number, record.word, record.hint, len(rows), found, misses))
    words.sort(key=lambda word: (word.found / word.players, -word.misses / word.players) if word.players else (2, 0))
    players = sorted(map(_player, by_player.values()), key=lambda player: player.name.casefold())
    active = {identity for identity, played in by_player.items() if any(row.has_moved for _, row in played)}
    rounds = {number for number, rows in latest.values() if _is_missed(rows, active)}
    missed = [f"{word.word}\t{word.hint}".rstrip() for word in words if word.round in rounds]
    return Report(table.getvalue(), words, players, missed)


def _is_missed(rows: list[Row], active: set[str]) -> bool:
    """An unattended tablet brings no word back, unless nobody else was dealt it."""
    counted = [row for row in rows if row.identity in active] or rows
    return not all(row.found for row in counted)


def _player(played: list[tuple[str, Row]]) -> ReportPlayer:
    rows = [row for _, row in played]
    wrong = [WrongAnswer(word, answer) for word, row in played for answer in row.wrong_answers]
    return ReportPlayer(
        name=rows[-1].name,
        words=len(rows),
        found=sum(row.found for row in rows),
        guesses=sum(row.guesses for row in rows),
        misses=sum(row.misses for row in rows),
        points=sum(row.points for row in rows),
        wrong_answers=wrong,
        took_part=any(row.has_moved for row in rows),
    )


def _text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
