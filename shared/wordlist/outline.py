"""Finds the lines that hold entries: no blanks, comments, section headings, numbering or title."""

import re
from collections.abc import Iterator
from itertools import islice

from shared.wordlist import separators
from shared.wordlist.report import Report, excerpt
from shared.wordlist.table import MOST_TITLE_LINES, SAMPLE_ROWS, Line
from shared.wordlist.vocabulary import WORD_NAMES, is_prose

# A marker leaves a tab behind, so that the columns keep their places.
_MARKER = re.compile(r"^ *(?:\(?\d{1,7}[.)]+(?!\d)-?|\(?[a-z]\)(?=\s)|[-*+–—](?=\s)(?: \[[ xX]\])?|[•◦▪●‣·➢✓]) *")
# These are markers only where most lines have one, unlike in "-ing", "7 dwarfs" and "E. coli".
_TIGHT_BULLET = re.compile(_MARKER.pattern + r"|^ *(?:[-+–—>]|\*(?![^*]*\*)) *")
_COUNTER = re.compile(r"^ *(?:(\d+)(?: *[-–:])? +|([a-zA-Z])[.)] +)(?=\w)")
# The last two are lines of a Markdown file's index.
_COMMENT = re.compile(r"#(?![,;\t|]\w)|//|/\*.*\*/$|sep=.?$|(?:[-*+]|\d+\.) \[[^\[\]]*\]\([^()]*\)$|\[[^\[\]]*\]\(#")
_HEADING = re.compile(r"\[[^\[\]]+\]$|([=*]|--|~~)[^\t|;,]*\1$")
_NUMBERED_HEADING = re.compile(r"(?i:week|unit|lesson|level|list|chapter|grade) \d+(?:(?::| [-–]) [^\t|;,]*)?$")
_RULE = re.compile(r"[-=_*~][-=_*~|:+ ]{2,}$|:-[-|: ]+$|```\w*$")
_CELL_BREAK = re.compile(r"[\t|]|[,;]\S")
_PUNCTUATION = re.compile(r"[\t|;,:=]| [-–—] ")
_TITLE_WORD = re.compile(
    r"\b(?:words|(?:word)?lists?|spellings?|vocab\w*|hangman|week|unit|lesson|grade|chapter|exported|generated"
    r"|list[ae]|palabras|palavras|mots|parole|wörter|wortliste)\b",
    re.IGNORECASE,
)


class Outline:
    """`sample` has the first lines with entries, to judge the layout by."""

    def __init__(self, lines: list[str], report: Report) -> None:
        self._lines, self._report = lines, report
        sample = list(islice(self._content(0), SAMPLE_ROWS))
        texts = [text for _, text in sample]
        self._marker = _marker_of(texts)
        marked = [self.unmarked(text) for text in texts if self._marker.match(text)]
        short = sum(not self._marker.match(text) and not is_prose(text) for text in texts)
        # Where the entries are numbered or bulleted, a line that is neither is text around them, unless it is a row.
        self._is_marked = len(marked) >= max(short, len(texts) / 3, 2)
        self._rows_have = set(map(separators.first, marked)) - {None}
        self._start = 0
        for _ in range(MOST_TITLE_LINES):
            if self._is_marked or len(sample) < 2 or not (note := self._note_on_first_line(sample)):
                break
            self._start, text = sample.pop(0)
            report.note(note, self._start, text=excerpt(_bare(text)))
        self.sample = list(islice(self.entries(), SAMPLE_ROWS))

    def entries(self) -> Iterator[Line]:
        for number, line in self._content(self._start):
            if not line[:2].isalpha() and self._marker.match(line):
                yield number, self.unmarked(line)
            elif self._is_marked and "\t" not in line.strip() and separators.first(line) not in self._rows_have:
                self._report.note("note.around", number)
            else:
                yield number, line

    def unmarked(self, text: str) -> str:
        return self._marker.sub("", text)

    def _content(self, start: int) -> Iterator[Line]:
        lines, after_blank = self._lines, True
        for number, line in enumerate(islice(lines, start, None), start + 1):
            text = line
            if not after_blank and line[:1].isalpha() and line[-1].isalpha():
                yield number, line
            elif (text := _bare(line)) and not _RULE.match(text):
                following = lines[number] if number < len(lines) else ""
                if _COMMENT.match(text) or line.startswith("; ") or _is_heading(text, following):
                    self._report.note("note.comment", number)
                else:
                    yield number, line
            after_blank = not text

    def _note_on_first_line(self, sample: list[Line]) -> str | None:
        """The note to make if the first line is no entry. That takes two signs, since a first phrase may show one."""
        (number, line), *rest = sample
        text, others = _bare(line), [_bare(other) for _, other in rest]
        if self._marker.match(text) or _CELL_BREAK.search(text):
            return None
        if text.lower().removesuffix("s") in WORD_NAMES:
            alike = sum(other.isupper() if text.isupper() else other[:1].isupper() for other in others)
            if self._start or others[0][:1].isdigit() or (text[0].isupper() and alike * 2 < len(others)):
                return "note.header"
            self._report.note("note.maybe_header", number, text=text)
        is_above_rows = len(others) > 1 and all(map(_PUNCTUATION.search, others))
        if " " not in _PUNCTUATION.split(text)[0].strip() or (is_above_rows and _PUNCTUATION.search(text)):
            return None
        is_set_apart = not _bare(self._lines[number]) and rest[-1][0] - rest[0][0] < len(rest)
        is_longest = len(text.split()) > max(len(_PUNCTUATION.split(other)[0].split()) for other in others)
        stands_out = any(map(str.isdigit, text)) or (text[0].isupper() and (is_longest or is_above_rows))
        signs = len(_TITLE_WORD.findall(text)) + is_above_rows + is_set_apart + stands_out
        return "note.title" if signs > 1 else None


def words_in(cell: str) -> list[str]:
    """A cell may hold a list, with a word on each line."""
    lines = [cell] if "\n" not in cell or any(map(is_prose, cell.split("\n"))) else filter(None, cell.split("\n"))
    return [_MARKER.sub("", line).rstrip(",") for line in lines]


def _marker_of(lines: list[str]) -> re.Pattern[str]:
    counters = [(match[1] or match[2]).lower().lstrip("0") for line in lines if (match := _COUNTER.match(line))]
    if counters[:2] in (["1", "2"], ["a", "b"]) and len(counters) * 2 > len(lines):
        return _COUNTER
    return _TIGHT_BULLET if sum(bool(_TIGHT_BULLET.match(line)) for line in lines) * 2 > len(lines) else _MARKER


def _bare(line: str) -> str:
    """Without the separators and quotes that a spreadsheet puts round a lone cell."""
    return line.strip(' \t\xa0,;|"').strip()


def _is_heading(text: str, following: str) -> bool:
    if _HEADING.match(text) or _NUMBERED_HEADING.match(text):
        return True
    if text[-1] == ":" and not _PUNCTUATION.search(text[:-1]):
        # "oboe:" among "word: hint" lines only lacks its hint.
        return not _MARKER.sub("", text)[:1].islower() or (bool(following) and ":" not in following)
    return bool(_RULE.match(following)) and len(following) >= len(text) and not _PUNCTUATION.search(text)
