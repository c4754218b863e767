"""The owner's report: who took part, and which words were hard. The screen, the CSV and the workbook all read this."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from server.game.records.history import Record, Row
from shared.protocol import Report, ReportPlayer, ReportWord, WrongAnswer

HEADER = ("round", "word", "hint", "player", "guesses", "misses", "found", "points", "wrong_answers")
# Where a spreadsheet would begin a formula. In most of Europe a semicolon starts a new cell.
_FORMULA = re.compile(r"""(^|;[\s"]*)(?=[=+\-@])""")


class Person(NamedTuple):
    """Merged identities are one person."""

    id: str
    name: str
    began: str | None = None  # of a run
    finished: bool | None = None  # likewise


class PlayedWord(NamedTuple):
    """One word that was played, with the try that counts for each person."""

    record: Record
    attempt: int  # 2 if the word was played once before
    rows: dict[Person, Row]


def first_try(rows: Iterable[Row]) -> Row:
    """Of one person's rows for one word. A seat that never moved made no try."""
    return min(rows, key=lambda row: (not row.has_moved, row.began, not row.found, row.seat))


def played_words(records: Iterable[Record], people: Mapping[str, Person]) -> list[PlayedWord]:
    """Bots, identities that are not among `people`, and words that were stopped before any move are left out."""
    played, attempts = [], Counter[str]()
    for record in records:
        if record.is_unplayed:
            continue
        rows: dict[Person, Row] = {}
        for row in record.rows:
            if not row.is_bot and (person := people.get(row.identity)):
                rows[person] = first_try((rows[person], row)) if person in rows else row
        attempts[record.word] += 1
        played.append(PlayedWord(record, attempts[record.word], rows))
    return played


def report(records: Iterable[Record], people: Mapping[str, Person]) -> Report:
    played = played_words(records, people)
    words = sorted(map(word_totals, played), key=_hardness)
    missed = _missed_rounds(played)
    lines = [f"{word.word}\t{word.hint}".rstrip() for word in words if word.round in missed]
    return Report(_csv(played), words, list(player_totals(played, people).values()), lines)


def word_totals(word: PlayedWord) -> ReportWord:
    record, rows = word.record, word.rows.values()
    return ReportWord(
        round=record.number,
        word=record.word,
        hint=record.hint,
        players=len(rows),
        found=sum(row.found for row in rows),
        misses=sum(row.misses for row in rows),
        first_time=sum(row.is_first_time for row in rows),
        attempt=word.attempt,
    )


def _hardness(word: ReportWord) -> tuple[float, ...]:
    """The hardest sort first."""
    if not word.players:
        return (2,)
    return word.found / word.players, -word.misses / word.players, word.first_time / word.players


def player_totals(played: list[PlayedWord], people: Mapping[str, Person]) -> dict[Person, ReportPlayer]:
    """By name. Someone who has begun a run is there before they have finished a word."""
    tries = defaultdict[Person, list[tuple[str, Row]]](list, {person: [] for person in people.values() if person.began})
    for word in played:
        for person, row in word.rows.items():
            tries[person].append((word.record.word, row))
    return {person: _player(person, tries[person]) for person in sorted(tries, key=lambda each: each.name.casefold())}


def _player(person: Person, tries: list[tuple[str, Row]]) -> ReportPlayer:
    rows = [row for _, row in tries]
    return ReportPlayer(
        name=person.name,
        words=len(rows),
        found=sum(row.found for row in rows),
        guesses=sum(row.guesses for row in rows),
        misses=sum(row.misses for row in rows),
        points=sum(row.points for row in rows),
        wrong_answers=[WrongAnswer(word, answer) for word, row in tries for answer in row.wrong_answers],
        took_part=any(row.has_moved for row in rows) or not any(row.had_turn for row in rows),
        id=person.id,
        first_time=sum(row.is_first_time for row in rows),
        began=person.began,
        finished=person.finished,
    )


def _missed_rounds(played: list[PlayedWord]) -> set[int]:
    """Only a word's latest attempt counts, so that one which the class has since got right drops out."""
    active = {person for word in played for person, row in word.rows.items() if row.has_moved}
    missed = set()
    for word in {word.record.word: word for word in played}.values():
        # An unattended tablet brings no word back, unless nobody else was dealt it.
        counted = [row for person, row in word.rows.items() if person in active] or word.rows.values()
        if not all(row.found for row in counted):
            missed.add(word.record.number)
    return missed


def _csv(played: list[PlayedWord]) -> str:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(HEADER)
    for record, _, rows in played:
        word = (record.number, _text(record.word), _text(record.hint))
        for person, row in rows.items():
            figures = (row.guesses, row.misses, "yes" if row.found else "no", row.points)
            writer.writerow((*word, _text(person.name), *figures, _text("; ".join(row.wrong_answers))))
    return table.getvalue()


def _text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)
