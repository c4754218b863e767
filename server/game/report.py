"""The owner's report: who took part, and which words were hard. Bots are left out."""

import csv
import io
from collections import defaultdict

from server.game.history import Record, Row
from shared.protocol import Report, ReportPlayer, ReportWord, WrongAnswer

HEADER = ("round", "word", "hint", "player", "guesses", "misses", "found", "points", "wrong_answers")


def report(records: list[Record]) -> Report:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(HEADER)
    words, by_player = [], defaultdict(list)
    for record in records:
        rows, word, hint = [row for row in record.rows if not row.is_bot], _text(record.word), _text(record.hint)
        for row in rows:
            figures = (row.guesses, row.misses, "yes" if row.found else "no", row.points)
            writer.writerow((record.number, word, hint, _text(row.name), *figures, _text("; ".join(row.wrong_answers))))
        if record.is_unplayed:  # it says nothing of the word or the class
            continue
        for row in rows:
            by_player[row.key].append((record.word, row))
        found, misses = sum(row.found for row in rows), sum(row.misses for row in rows)
        words.append(ReportWord(record.number, record.word, record.hint, len(rows), found, misses))
    words.sort(key=lambda word: (word.found / word.players, -word.misses / word.players) if word.players else (2, 0))
    players = sorted(map(_player, by_player.values()), key=lambda player: player.name.casefold())
    return Report(table.getvalue(), words, players, _missed(records, words))


def _missed(records: list[Record], hardest_first: list[ReportWord]) -> list[str]:
    """A word that the class has since got right drops out, and an unattended tablet brings no word back."""
    active = {row.key for record in records for row in record.rows if row.has_moved and not row.is_bot}
    latest = {record.word: record for record in records if not record.is_unplayed}

    def is_missed(record: Record) -> bool:
        rows = [row for row in record.rows if not row.is_bot]
        return not all(row.found for row in [row for row in rows if row.key in active] or rows)

    rounds = {record.number for record in latest.values() if is_missed(record)}
    return [f"{word.word}\t{word.hint}".rstrip() for word in hardest_first if word.round in rounds]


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
