"""Takes the chosen cells from each row, and keeps those that can be played."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat

from shared.limits import HINT_CHARS, WORD_CHARS
from shared.playable import fault_of, tidy
from shared.wordlist import separators
from shared.wordlist.columns import NUMBER, Choice, filled_columns
from shared.wordlist.outline import words_in
from shared.wordlist.report import ReadingReport, excerpt
from shared.wordlist.separators import COMMA, TAB
from shared.wordlist.table import Table
from shared.wordlist.vocabulary import PHONETIC, PRONUNCIATION, TOTALS, is_prose

Entry = tuple[int, str, str]  # The line's number, the word and its hint.

_EMPHASIS = re.compile(r"^(\*{1,3}|__?|`)([^*_`]+)\1$")  # Markdown's.
# A pronunciation, a word class or a gender, a line to write on, a colon, or a placeholder such as in "pick ~ up".
_BESIDE_WORD = re.compile(
    rf"(?:{PRONUNCIATION}| \((?:[nvmf]|adj|adv|prep|pl|noun|verb|adjective|adverb)\.?\)| _{{3,}}|:){{1,3}}$"
    r"|[~〜～]+(?:['’]s)?"
)
_ENDS_IN_NUMBER = re.compile(r"\D+[\d¹²³]+")


def playable(entries: Iterable[Entry], report: ReadingReport) -> dict[str, str]:
    """Each distinct word with its hint."""
    hints: dict[str, str] = {}
    lowered: set[str] = set()  # Of the words that have capitals.
    for line, word, hint in entries:
        if not (word.isascii() and word.isalpha() and len(word) <= WORD_CHARS):
            word = tidy(word)
            if not word.isalpha():
                word = tidy(_EMPHASIS.sub(r"\2", _BESIDE_WORD.sub("", word))) or word
            if fault := "phonetic" if PHONETIC.match(word) else fault_of(word):
                report.skip(line, word, fault)
                continue
            if _ENDS_IN_NUMBER.fullmatch(word):
                report.note("note.digits", line)
        # Not casefold, to which Maße and Masse are one word.
        key = word if word.islower() else word.lower()
        if key in hints or key in lowered:
            report.skip(line, word, "duplicate")
            continue
        if hint and len(hint := tidy(_EMPHASIS.sub(r"\2", hint.strip()) if "*" in hint else hint)) > HINT_CHARS:
            report.note("note.hint_cut", line, most=HINT_CHARS)
            hint = tidy(hint[: HINT_CHARS - 1] + "…")
        hints[word] = hint
        if key is not word:
            lowered.add(key)
    return hints


def chosen(table: Table, choice: Choice, keeps_cells_whole: bool, report: ReadingReport) -> Iterator[Entry]:
    word, hint, separator = choice.word, choice.hint, table.separator
    width = 0 if word is None else max(_width(table, choice, report), word + 1, (hint or 0) + 1)
    for line, row in table.rows:
        # Nearly every row of a long file is of this kind, and a total is not.
        is_plain = word is not None and len(row) == width and (text := row[word]).isalpha()
        if is_plain and (width == 1 or (text.islower() and line != table.last_sampled_line)):
            yield line, text, "" if hint is None else row[hint]
            continue
        if word is None or (len(row) == 1 and hint != 0):
            for text in (text for cell in row for text in words_in(cell) if text.strip()):
                is_whole = keeps_cells_whole or text.isalpha()
                yield from [(line, text, "")] if is_whole else _loose(line, text, len(table.sample) == 1, report)
            continue
        row += [""] * (width - len(row))
        if extra := separator.join(row[width:]).strip(separator + " "):
            # A hint goes on after its own comma, and tabs may be doubled to line hints up.
            if hint == width - 1 and ((separator in ",;" and not row[width][:1].isupper()) or not row[hint].strip()):
                row[hint] = separator.join(row[hint:]).strip(separator + " ")
            else:
                report.skip(line, extra, "outside")
        if not row[word].strip():
            report.skip(line, " ".join(row), "no_word")
        elif row[word].strip(" :*").rpartition(" ")[2].lower() in TOTALS and NUMBER.fullmatch("".join(row[word + 1 :])):
            report.skip(line, row[word], "total")
        else:
            words, meaning = words_in(row[word]), "" if hint is None else row[hint]
            # Two lists side by side pair up. Otherwise all the words of a cell share its hint.
            meanings = meaning.split("\n") if len(words) == meaning.count("\n") + 1 else repeat(meaning)
            yield from zip(repeat(line), words, meanings)


def _loose(line: int, text: str, is_only_line: bool, report: ReadingReport) -> list[Entry]:
    """A line or a cell on its own has no others like it to be judged by, so any separator in it is noted."""
    text = text if separators.first(text) else text.replace("，", ",").replace("、", ",")
    separator = separators.first(text) or TAB
    row = [cell for cell in separators.split(text, separator) if cell.strip()]
    if len(row) < 2:
        return [(line, cell, "") for cell in row]
    is_hint = is_prose(row[1]) and (len(row) == 2 or row[1][0] != " ")
    # As in "ready, steady, go" and "Mission: Impossible".
    is_saying = separator == COMMA and len(row) < 4 and not (is_only_line or re.search(r",(?! |\d{3})", text))
    is_title = separator.text in ":-(" and not any(cell.split()[-1][0].islower() for cell in row)
    if len(text) <= WORD_CHARS and (is_title or (is_saying and not (is_hint and row[0].isalpha()))):
        report.note("note.whole", line)
        return [(line, text, "")]
    if is_hint or (len(row) == 2 and separator.text not in ",;"):
        if separator != TAB:
            report.note("note.word_and_hint", line)
        return [(line, row[0], separator.text.join(row[1:]))]
    if len(row) == 2 or not is_only_line:
        report.note("note.several", line)
    return [(line, word, "") for cell in row for word in words_in(cell)]


def _width(table: Table, choice: Choice, report: ReadingReport) -> int:
    """Notes the unused columns. A cell that starts with a space, or that some rows lack, is the rest of a hint."""
    width = len(table.header)
    for column in filled_columns(table.sample, table.header):
        cells = [row[column.index] if column.index < len(row) else " " for row in table.sample]
        if not table.header and (not column.is_text or not any(cell.startswith(" ") for cell in cells)):
            width = column.index + 1
        if column.index < width and column.index not in (choice.word, choice.hint):
            report.note("note.unused_column", column=column.index + 1, text=excerpt(column.cells[0]))
    return width
