"""Finds the lines that hold entries: no blanks, comments, section headings, numbering or title."""

import re
from collections.abc import Iterator
from itertools import islice

from shared.wordlist import separators
from shared.wordlist.report import ReadingReport, excerpt
from shared.wordlist.table import MOST_TITLE_LINES, SAMPLE_ROWS, Line
from shared.wordlist.vocabulary import TITLE_WORDS, WORD_NAMES, is_prose, name_groups

# Arrows, geometric shapes and Word's private symbols, but no emoji: one may be a clue.
_BULLET = r"[•‣·☐☑★✓→➔-➾■-◿\uf000-\uf0ff]|[-*+–—](?=\s)(?: \[[ xX]\])?"
# A marker leaves a tab behind, so that the columns keep their places.
_MARKER = re.compile(rf"^ *(?:\(?\d{{1,7}}[.)]+(?!\d)-?|\(?[a-z]\)(?=\s)|{_BULLET}) *")
# These are markers only where most lines have one, unlike in "-ing", "7 dwarfs" and "E. coli".
_TIGHT_BULLET = re.compile(_MARKER.pattern + r"|^ *(?:[-+–—>]|\*(?![^*]*\*)) *")
_COUNTER = re.compile(r"^ *(?:(\d+)(?: *[-–:] *| +)|([a-zA-Z])[.)] +)(?=\w)")
_GROUP = re.compile(r"^([\w ]{1,40}): *(?=.*,)")  # As in "Fruit: plum, pear, fig".
_RULE = re.compile(r"[-=_*~][-=_*~|:+ ]{2,}$|```\w*$")
_COMMENT = re.compile(r"#(?![,;\t|]\w)|//|sep=.?$|(?:[-*] )?\[[^\[\]]*\]\(#")  # The last is in a Markdown index.
_HEADING = re.compile(
    r"\[[^\[\]]+\]$|([=*]|--|~~)[^\t|;,]*\1$|(?i:week|unit|lesson|level|list|chapter|grade) \d+(?: ?[-–:][^\t|;,]*)?$"
)
_CELL_BREAK = re.compile(r"[\t|]|[,;]\S")


def entry_lines(lines: list[str], report: ReadingReport) -> Iterator[Line]:
    """Each loses only what stands before its entry: a number, a bullet or a group's name."""
    sample = list(islice(_content(lines, 0, ReadingReport()), SAMPLE_ROWS))
    texts = [text for _, text in sample]
    marker = _marker_of(texts, report)
    marked = [marker.sub("", text) for text in texts if marker.match(text)]
    # Where the entries are numbered or bulleted, a line that is neither is text around them, unless it is a row.
    is_marked = len(marked) >= max(sum(not (marker.match(text) or is_prose(text)) for text in texts), len(texts) / 3, 2)
    rows_have = set(map(separators.first, marked)) - {None}
    start = 0
    for _ in range(MOST_TITLE_LINES):
        if is_marked or len(sample) < 2 or not (note := _note_on_first_line(sample, report)):
            break
        start, text = sample.pop(0)
        report.note(note, start, text=excerpt(_bare(text)))
    for number, line in _content(lines, start, report):
        if not line.isalpha() and marker.match(line):
            yield number, marker.sub("", line)
        elif is_marked and "\t" not in line.strip() and separators.first(line) not in rows_have:
            report.note("note.around", number)
        else:
            yield number, line


def words_in(cell: str) -> list[str]:
    """A cell may hold a list, with a word on each line."""
    lines = [line.rstrip(",") for line in cell.split("\n") if line]
    return [_MARKER.sub("", line) for line in (lines if lines[1:] and not any(map(is_prose, lines)) else [cell])]


def _content(lines: list[str], start: int, report: ReadingReport) -> Iterator[Line]:
    for number, line in enumerate(islice(lines, start, None), start + 1):
        if line.isalpha() or (line[:1].isalpha() and line[-1].isalpha() and not _HEADING.match(line)):
            yield number, line
        elif _RULE.match(text := _bare(line)):
            if number > 1 and len(text) >= len(lines[number - 2]) > 0:
                report.note("note.maybe_title", number - 1)
        elif text:
            is_label = text[-1] == ":" and not separators.first(text[:-1])
            if is_label or _COMMENT.match(text) or line.startswith("; ") or _HEADING.match(text):
                report.note("note.comment", number)
            else:
                yield number, line


def _note_on_first_line(sample: list[Line], report: ReadingReport) -> str | None:
    """The note to make if the first line is no entry. That takes two signs, since a first phrase may show one."""
    (number, line), *rest = sample
    text, others = _bare(line), [_bare(other) for _, other in rest]
    if text.lower().removesuffix("s") in WORD_NAMES:
        if others[0][0].isdigit() or (text[0].isupper() and sum(one[0].isupper() for one in others) * 2 < len(others)):
            return "note.header"
        report.note("note.maybe_header", number, text=text)
    below = set(map(separators.first, others))
    if " " not in text or _MARKER.match(text) or _CELL_BREAK.search(text) or separators.first(text) in below - {None}:
        return None
    is_set_apart = None not in below or (rest[0][0] > number + 1 and rest[-1][0] - rest[0][0] < len(rest))
    signs = text[0].isupper() + is_set_apart + len(TITLE_WORDS.intersection(re.findall(r"\w+", text.lower())))
    return "note.title" if signs > 1 else None


def _marker_of(lines: list[str], report: ReadingReport) -> re.Pattern[str]:
    groups = [line for line in lines if (match := _GROUP.match(line)) and name_groups([match[1]])]
    if sum(2 <= line.count(",") >= (line.count(" ") - 1) / 2 for line in groups) * 2 >= len(lines) > 0:
        report.note("note.groups")
        return _GROUP
    counters = [(match[1] or match[2]).lower().lstrip("0") for line in lines if (match := _COUNTER.match(line))]
    if counters[:2] in (["1", "2"], ["a", "b"]) and len(counters) * 2 > len(lines):
        return _COUNTER
    if sum(line.startswith("-") and line[1:2].isalpha() for line in lines) * 2 > len(lines):
        report.note("note.hyphens")
    return _TIGHT_BULLET if sum(bool(_TIGHT_BULLET.match(line)) for line in lines) * 2 > len(lines) else _MARKER


def _bare(line: str) -> str:
    """Without the separators and quotes that a spreadsheet puts round a lone cell."""
    return line.strip(' \t\xa0,;|"').strip()
