"""Finds the lines that hold entries: no blanks, comments, section headings, numbering or title."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from shared.wordlist.report import Report, excerpt

Line = tuple[int, str]

SAMPLE_LINES = 200
MARKER = re.compile(r" *(?:\(?\d{1,7}(?:[.):]+(?!\d)-?| +[-–] )|\(?[a-z]\) |[-*+–—][ \t](?:\[[ xX]\] )?|[•◦▪●‣·])\s*")

_PADDING = ' \t\xa0,;|"'
_COMMENT = re.compile(r"#(?![,;\t|]\w)|//|/\*.*\*/$|sep=.?$")
_HEADING = re.compile(r"\[[^\[\]]+\]$|([=*~]|--).*[^\W_].*\1$")
_RULE = re.compile(r"[-=_*~][-=_*~|:+ ]{2,}$|:-[-|: ]+$")
_ARRAY = re.compile(r"""\s*(?:[\w ]{1,40}=\s*)?\[(?=\s*["'])""")
_COUNTER = re.compile(r" *(?:(\d+) +|([a-zA-Z])[.)] +)(?=\w)")
_TITLE_WORD = re.compile(
    r"\b(?:words|(?:word)?lists?|spellings?|vocab\w*|hangman|week|unit|lesson|grade|chapter|exported|generated"
    r"|list[ae]|palabras|palavras|mots|parole|wörter|wortliste)\b",
    re.IGNORECASE,
)


def split_lines(text: str) -> list[str]:
    """A list copied from a program, ["like", "this"], loses its brackets."""
    if (opening := _ARRAY.match(text)) and (body := text.rstrip().removesuffix(";")).endswith("]"):
        text = "\n" * opening[0].count("\n") + body[opening.end() : -1]
    return text.replace("\r\r\n", "\n").splitlines()


def content(lines: list[str], report: Report) -> tuple[list[Line], Iterator[Line]]:
    """The first lines with entries, to judge the layout by, and the rest."""
    rest = _without_comments(lines, report)
    sample = list(islice(rest, SAMPLE_LINES))
    if _is_counted(sample):
        rest = (
            (number, _COUNTER.sub("- ", text, count=1) if _COUNTER.match(text) else text)
            for number, text in chain(sample, rest)
        )
        sample = list(islice(rest, SAMPLE_LINES))
    while len(sample) > 1 and _is_title(sample, lines):
        note_title(sample.pop(0), report)
    return [(number, unmarked(text)) for number, text in sample], ((number, unmarked(text)) for number, text in rest)


def unmarked(text: str) -> str:
    marker = MARKER.match(text)
    return (marker and text[marker.end() :]) or text


def note_title(line: Line, report: Report) -> None:
    report.note(f'"{excerpt(line[1].strip(_PADDING))}" was taken as a title, not a word.', line[0])


def _without_comments(lines: list[str], report: Report) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        if line[:1].isalpha() and line[-1].isalpha():
            yield number, line
        elif (text := line.strip(_PADDING).strip()) and not _RULE.match(text):
            if _COMMENT.match(text) or _HEADING.match(text) or _is_label(text, lines[number : number + 1]):
                report.note("left out as a comment or a section heading.", number)
            else:
                yield number, line


def _is_label(text: str, following: list[str]) -> bool:
    """ "Animals:" heads a section, but "oboe:" among other "word: hint" lines only lacks its hint."""
    if not text.endswith(":") or re.search(r"[\t|;,:]", text[:-1]) or MARKER.match(text):
        return False
    return not text[0].islower() or any(line and ":" not in line for line in following)


def _is_counted(sample: list[Line]) -> bool:
    """ "1 cat" and "a. cat" are numbering only in a run, unlike "7 dwarfs" and "E. coli"."""
    counters = [match[1] or match[2].lower() for _, text in sample if (match := _COUNTER.match(text))]
    start = [counter.lstrip("0") for counter in counters[:2]]
    return start in (["1", "2"], ["a", "b"]) and len(counters) * 2 > len(sample)


def _is_title(sample: list[Line], lines: list[str]) -> bool:
    (number, line), *others = sample
    text = line.strip(_PADDING)
    if MARKER.match(text) or re.search(r"[\t|]|[,;]\S", text):
        return False
    if _RULE.match(lines[number]) or (len(others) > 1 and all(MARKER.match(other) for _, other in others)):
        return True
    words = len(text.split())
    stands_apart = others[0][0] > number + 1 and not lines[number].strip(_PADDING)
    if re.search(r"[,;:=]| [-–—] ", text) and not stands_apart:
        return bool(re.match(r"\w+ ", text) and len(_TITLE_WORD.findall(re.split(r"[,;:=]| [-–—] ", text)[0])) > 1)
    longest = max(len(re.split(r"[\t|;,:]", unmarked(other))[0].split()) for _, other in others)
    if keywords := len(_TITLE_WORD.findall(text)):
        numbered = any(map(str.isdigit, text))
        return words > 1 and (keywords > 1 or stands_apart or numbered or (text[0].isupper() and words > longest))
    unbroken = len(others) > 1 and others[-1][0] - others[0][0] == len(others) - 1
    return stands_apart and unbroken and words > longest + 1
