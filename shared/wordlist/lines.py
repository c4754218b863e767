"""Finds the lines that hold entries: no blanks, comments, section headings, numbering or title."""

import re
from collections.abc import Iterator
from itertools import islice

from shared.wordlist.report import Report, excerpt
from shared.wordlist.table import SAMPLE_ROWS
from shared.wordlist.vocabulary import WORD_NAMES

Line = tuple[int, str]

MOST_TITLE_LINES = 10

_MARKER = re.compile(r" *(?:\(?\d{1,7}[.)]+(?!\d)-?|\(?[a-z]\) |[-*+–—][ \t](?:\[[ xX]\] )?|[•◦▪●‣·])\s*")
# The last two are lines of a Markdown file's index.
_COMMENT = re.compile(r"#(?![,;\t|]\w)|//|/\*.*\*/$|sep=.?$|(?:[-*+]|\d+\.) \[[^\[\]]*\]\([^()]*\)$|\[[^\[\]]*\]\(#")
_HEADING = re.compile(r"\[[^\[\]]+\]$|([=*~]|--).*\1$")
_RULE = re.compile(r"[-=_*~][-=_*~|:+ ]{2,}$|:-[-|: ]+$|```\w*$")
_ARRAY = re.compile(r"""\s*(?:[\w ]{1,40}=\s*)?\[(?=\s*["'])""")
_COUNTER = re.compile(r" *(?:(\d+)(?: *[-–:])? +|([a-zA-Z])[.)] +)(?=\w)")
_CELL_BREAK = re.compile(r"[\t|]|[,;]\S")
_SEPARATOR = re.compile(r"[\t|;,:=]| [-–—] ")
_NUMBERED_HEADING = re.compile(
    r"(?=[A-Z])(?i:week|unit|lesson|level|list|chapter|grade) \d+(?:(?::| [-–]) [^\t|;,]*)?$"
)
_TITLE_WORD = re.compile(
    r"\b(?:words|(?:word)?lists?|spellings?|vocab\w*|hangman|week|unit|lesson|grade|chapter|exported|generated"
    r"|list[ae]|palabras|palavras|mots|parole|wörter|wortliste)\b",
    re.IGNORECASE,
)


class Source:
    """`sample` has the first lines with entries, to judge the layout by."""

    def __init__(self, text: str, report: Report) -> None:
        # A list copied from a program, ["like", "this"], loses its brackets.
        if (opening := _ARRAY.match(text)) and (body := text.rstrip().removesuffix(";")).endswith("]"):
            text = "\n" * opening[0].count("\n") + body[opening.end() : -1]
        self.lines = text.splitlines()
        self._report = report
        sample = list(islice(self._content(0), SAMPLE_ROWS))
        self._marker = _COUNTER if _is_counted(sample) else _MARKER
        titles = 0
        while titles < MOST_TITLE_LINES and len(sample) > 1 and _is_title(sample, self.lines, self._marker):
            number, line = sample.pop(0)
            report.note("note.title", number, text=excerpt(_bare(line)))
            titles += 1
        if len(sample) > 1 and _is_lone_header(sample, titles > 0, report):
            del sample[0]
        self.sample = [(number, unmarked(line, self._marker)) for number, line in sample]

    def entries(self, with_numbering: bool = False) -> Iterator[Line]:
        """All the lines that hold entries."""
        lines = self._content(self.sample[0][0] - 1 if self.sample else len(self.lines))
        if with_numbering:
            return lines
        return (line if line[1][:2].isalpha() else (line[0], unmarked(line[1], self._marker)) for line in lines)

    def _content(self, start: int) -> Iterator[Line]:
        after_blank = start == 0 or not _bare(self.lines[start - 1])
        for number, line in enumerate(islice(self.lines, start, None), start + 1):
            text = line
            if not after_blank and line[:1].isalpha() and line[-1].isalpha():
                yield number, line
            elif (text := _bare(line)) and not _RULE.match(text):
                following = self.lines[number] if number < len(self.lines) else ""
                if _COMMENT.match(text) or line.startswith(("; ", ";;; ")) or _is_heading(text, following, after_blank):
                    self._report.note("note.comment", number)
                else:
                    yield number, line
            after_blank = not text


def unmarked(text: str, marker: re.Pattern[str] = _MARKER) -> str:
    """Without its number or bullet, unless that is all there is."""
    match = marker.match(text)
    return (match and text[match.end() :]) or text


def _bare(line: str) -> str:
    """Without the separators and quotes that a spreadsheet puts round a lone cell."""
    return line.strip(' \t\xa0,;|"').strip()


def _is_heading(text: str, following: str, after_blank: bool) -> bool:
    if _HEADING.match(text) or _NUMBERED_HEADING.match(text):
        return True
    if not (after_blank or text[-1] == ":") or _MARKER.match(text) or _SEPARATOR.search(text.removesuffix(":")):
        return False
    if text[-1] == ":":
        # "oboe:" among "word: hint" lines only lacks its hint.
        return not text[0].islower() or (bool(following) and ":" not in following)
    return bool(_MARKER.match(following) or (_RULE.match(following) and len(following) >= len(text)))


def _is_counted(sample: list[Line]) -> bool:
    """ "1 cat" and "a. cat" are numbering only in a run, unlike "7 dwarfs" and "E. coli"."""
    counters = [match[1] or match[2].lower() for _, text in sample if (match := _COUNTER.match(text))]
    start = [counter.lstrip("0") for counter in counters[:2]]
    return start in (["1", "2"], ["a", "b"]) and len(counters) * 2 > len(sample)


def _is_title(sample: list[Line], lines: list[str], marker: re.Pattern[str]) -> bool:
    """A title needs two signs, since any one of them is also seen in the first phrase of a plain list."""
    (number, line), *others = sample
    text = _bare(line)
    if marker.match(text) or _CELL_BREAK.search(text):
        return False
    if len(others) > 1 and all(marker.match(other) for _, other in others):
        return True
    head, *tail = _SEPARATOR.split(text)
    keywords = len(_TITLE_WORD.findall(head))
    words = len(head.split())
    longest = max(len(_SEPARATOR.split(unmarked(other, marker))[0].split()) for _, other in others)
    gap = not _bare(lines[number])
    if keywords and words > 1:
        stands_out = any(map(str.isdigit, head)) or (text[0].isupper() and words > longest)
        return keywords > 1 or gap or (stands_out and not tail)
    if tail or len(others) < 2:
        return False
    apart = gap and others[-1][0] - others[0][0] < len(others)
    if all(_SEPARATOR.search(_bare(other)) for _, other in others):
        return apart or (words > 1 and text[0].isupper() and all(other[0].islower() for _, other in others))
    return apart and words > longest + 1


def note_openers(stands_out: dict[int, bool], report: Report) -> None:
    """By line. A few that stand out, and only ever open a group of lines, may be headings, or just names."""
    few = [number for number, does in stands_out.items() if does]
    if 0 < len(few) * 2 < len(stands_out) and all(number - 1 not in stands_out for number in few):
        report.note("note.maybe_title", *few)


def _is_lone_header(sample: list[Line], titled: bool, report: Report) -> bool:
    """A first line that says only "word" is a word, unless something sets it apart from the rest."""
    number, line = sample[0]
    text = _bare(line)
    if text.lower().removesuffix("s") not in WORD_NAMES:
        return False
    others = [_bare(other) for _, other in sample[1:]]
    alike = sum(other.isupper() if text.isupper() else other[:1].isupper() for other in others)
    header = titled or (text[0].isupper() and alike * 2 < len(others)) or all(other[:1].isdigit() for other in others)
    report.note("note.header" if header else "note.maybe_header", number, text=excerpt(text))
    return header
