"""Reads the ordinary lines of a long file with one pattern, several times faster than judging each.

A pattern here may match only lines that the full rules would read the same way, and that need no cleaning.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import count, groupby

from shared.limits import HINT_CHARS, WORD_CHARS
from shared.wordlist.checks import MOST_RAW_CHARS, Entry
from shared.wordlist.columns import Columns

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-ҁḀ-ỿ"
_PART = f"[{_LETTER}][{_LETTER}0-9]{{0,{WORD_CHARS // 2 - 2}}}+"
_WORD = f"{_PART}(?:[ '’-]{_PART})?+"
_BULLET = r"(?:[0-9]{1,7}[.)]|[-•]) "
_BETWEEN = {"\t": "\t", "|": r" ?\| ?", ";": "; ?", ",": ", ?", ":": ": ", "=": " = ", "-": " [-–] "}
_PUNCTUATION = "!#$%&'()*+,-./:;?’–—"

# A bare word above a bullet or an underline may be a heading.
LIST_LINE = rf"(?:{_BULLET}|(?=.*+\n(?:[{_LETTER}][{_LETTER}0-9]|\n))) *+(?P<word>{_WORD})(?P<hint>) *+"


def table_line(columns: Columns, separator: str, header: list[str]) -> str | None:
    if columns.word is None or columns.hint == 0 or separator not in _BETWEEN or columns.width < 2:
        return None
    text, quoted_text = _text(_PUNCTUATION.replace(separator, "")), _text(_PUNCTUATION)
    word = _WORD
    if columns.word < len(header):
        word = rf"(?!{re.escape(header[columns.word].strip())}(?!\w)){word}"
    cells = [f"[{_LETTER}0-9]++", *[text] * (columns.width - 1)]
    if columns.hint:
        cells[columns.hint] = _cell("hint", text, quoted_text, separator)
    cells[columns.word] = _cell("word", word, word, separator) + ("" if columns.hint else "(?P<hint>)")
    return f"(?!.{{{HINT_CHARS}}})(?:{_BULLET})?{_BETWEEN[separator].join(cells)}"


def _text(punctuation: str) -> str:
    char = f"[{_LETTER}0-9{re.escape(punctuation)}]"
    return f"[{_LETTER}0-9]{char}*+(?: {char}++)*+"


def _cell(name: str, bare: str, quoted: str, separator: str) -> str:
    if separator not in "\t;,":
        return f"(?P<{name}>{bare})"
    return f'"?+(?P<{name}>(?<="){quoted}(?=")|(?<!"){bare}(?!"))"?+'


def batches(
    lines: list[str], first: int, start: int, line_pattern: str | None, judge: Callable[[int, int], Iterable[Entry]]
) -> Iterator[Iterable[Entry]]:
    """The entries of `lines[first:]`. `judge(from, to)` reads those before `start` and those the pattern does not."""
    text = "\n".join(lines[start:])
    # Inside a quoted cell that spans lines, no line is what it seems.
    if not (line_pattern and text) or any(line.count('"') % 2 for line in lines if '"' in line):
        yield judge(first, len(lines))
        return
    yield judge(first, start)
    if not text.isascii():
        text = "\n".join([unicodedata.normalize("NFC", x) if len(x) < MOST_RAW_CHARS else x for x in lines[start:]])
    pattern = re.compile(f"{line_pattern}\n|.*+\n")
    parts = pattern.split(text + "\n")
    words, hints = (parts[pattern.groupindex[name] :: 3] for name in ("word", "hint"))
    del text, parts
    at = start
    for matched, group in groupby(words, bool):
        run = list(group)
        stop = at + len(run)
        if matched:
            yield zip(count(at + 1), run, hints[at - start : stop - start], strict=False)
        elif any(lines[at:stop]):
            yield judge(at, stop)
        at = stop
