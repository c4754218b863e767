"""Finds the lines that hold entries: no blanks, comments, section headings, numbering or title."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from shared.wordlist.report import Report, excerpt
from shared.wordlist.vocabulary import WORD_NAMES

Line = tuple[int, str]

_SAMPLE_LINES = 200
_MARKER = re.compile(r" *(?:\(?\d{1,7}[.)]+(?!\d)-?|\(?[a-z]\) |[-*+–—][ \t](?:\[[ xX]\] )?|[•◦▪●‣·])\s*")
_PADDING = ' \t\xa0,;|"'
_COMMENT = re.compile(r"#(?![,;\t|]\w)|//|/\*.*\*/$|sep=.?$")
_HEADING = re.compile(r"\[[^\[\]]+\]$|([=*~]|--).*[^\W_].*\1$")
_RULE = re.compile(r"[-=_*~][-=_*~|:+ ]{2,}$|:-[-|: ]+$")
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


def split_lines(text: str) -> list[str]:
    """A list copied from a program, ["like", "this"], loses its brackets."""
    if (opening := _ARRAY.match(text)) and (body := text.rstrip().removesuffix(";")).endswith("]"):
        text = "\n" * opening[0].count("\n") + body[opening.end() : -1]
    return text.replace("\r\r\n", "\n").splitlines()


def content(lines: list[str], report: Report) -> tuple[list[Line], Iterator[Line]]:
    """The first lines with entries, to judge the layout by, and the rest."""
    rest = _without_comments(lines, report)
    sample = list(islice(rest, _SAMPLE_LINES))
    marker = _COUNTER if _is_counted(sample) else _MARKER
    titled = False
    while len(sample) > 1 and _is_title(sample, lines, marker, report):
        note_title(sample.pop(0), report)
        titled = True
    if len(sample) > 1 and _is_lone_header(sample, titled, report):
        del sample[0]
    return list(_unmarked_lines(sample, marker)), _unmarked_lines(rest, marker)


def unmarked(text: str, marker: re.Pattern[str] = _MARKER) -> str:
    """Without its number or bullet, unless that is all there is."""
    match = marker.match(text)
    return (match and text[match.end() :]) or text


def note_title(line: Line, report: Report) -> None:
    report.note(f'"{excerpt(line[1].strip(_PADDING))}" was taken as a title, not a word.', line[0])


def _unmarked_lines(lines: Iterable[Line], marker: re.Pattern[str]) -> Iterator[Line]:
    return (line if line[1].isalpha() else (line[0], unmarked(line[1], marker)) for line in lines)


def _without_comments(lines: list[str], report: Report) -> Iterator[Line]:
    after_blank = True
    for number, line in enumerate(lines, 1):
        if not after_blank and line[:1].isalpha() and line[-1].isalpha():
            yield number, line
            continue
        text = line.strip(_PADDING).strip()
        if text and not _RULE.match(text):
            following = lines[number] if number < len(lines) else ""
            if _COMMENT.match(text) or line.startswith("; ") or _is_heading(text, following, after_blank):
                report.note("left out as a comment or a section heading.", number)
            else:
                yield number, line
        after_blank = not text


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


def _is_title(sample: list[Line], lines: list[str], marker: re.Pattern[str], report: Report) -> bool:
    """A title needs two signs, since any one of them is also seen in the first phrase of a plain list."""
    (number, line), *others = sample
    text = line.strip(_PADDING).strip()
    if marker.match(text) or _CELL_BREAK.search(text):
        return False
    if len(others) > 1 and all(marker.match(other) for _, other in others):
        return True
    head, *tail = _SEPARATOR.split(text)
    keywords = len(_TITLE_WORD.findall(head))
    words = len(head.split())
    longest = max(len(_SEPARATOR.split(unmarked(other, marker))[0].split()) for _, other in others)
    gap = not lines[number].strip(_PADDING)
    if keywords and words > 1:
        stands_out = any(map(str.isdigit, head)) or (text[0].isupper() and words > longest)
        return keywords > 1 or gap or (stands_out and not tail)
    if not gap or len(others) < 2 or others[-1][0] - others[0][0] >= len(others):
        return False
    if not tail and (words > longest + 1 or all(_SEPARATOR.search(other.strip(_PADDING)) for _, other in others)):
        return True
    report.note(f'"{excerpt(text)}" was kept; if it is a title, put # before it.', number)
    return False


def _is_lone_header(sample: list[Line], titled: bool, report: Report) -> bool:
    """A first line that says only "word" is a word, unless something sets it apart from the rest."""
    number, line = sample[0]
    text = line.strip(_PADDING)
    if text.lower().removesuffix("s") not in WORD_NAMES:
        return False
    others = [other.strip(_PADDING) for _, other in sample[1:]]
    alike = sum(other.isupper() if text.isupper() else other[:1].isupper() for other in others)
    header = titled or (text[0].isupper() and alike * 2 < len(others)) or all(other[:1].isdigit() for other in others)
    verdict = "taken as a header, not as a word" if header else "kept as a word; if it is a header, put # before it"
    report.note(f'"{excerpt(text)}" was {verdict}.', number)
    return header
