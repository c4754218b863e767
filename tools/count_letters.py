"""Rebuilds shared/languages.counts.json from Debian's unicode-cldr-core: python -m tools.count_letters

It counts the letters, and pairs of letters, in the distinct words of each language's emoji names and keywords. Those
are everyday words in their base forms, like the ones that people play.
"""

import json
import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import log
from pathlib import Path
from xml.etree import ElementTree

from shared import languages
from shared.languages import EDGE, PER

ANNOTATIONS = Path("/usr/share/unicode/cldr/common/annotations")
COUNTS = Path(languages.__file__).with_name("languages.counts.json")
MOST_CHARS = 600
MOST_PAIRS = 500


def words_of(code: str) -> list[str]:
    text = " ".join(each.text or "" for each in ElementTree.parse(ANNOTATIONS / f"{code}.xml").iter("annotation"))
    words = {languages.without_symbols(languages.written(word)) for word in re.split(r"[\s|-]+", text)}
    return sorted(words - {""})


def count(words: list[str]) -> dict[str, object]:
    chars = Counter("".join(words))
    # A character seen once is as likely a foreign name's as the language's own.
    frequency = {char: round(n * PER / chars.total()) for char, n in chars.most_common(MOST_CHARS) if n > 1}
    seen = Counter(pair for word in words for pair in pairwise(EDGE + word + EDGE))
    chars[EDGE] = len(words)
    total, common = chars.total(), [EDGE, *list(frequency)[:80]]
    expected = {(one, other): chars[one] * chars[other] / total for one in common for other in common}
    pairs = defaultdict(list)
    for pair in sorted(sorted(expected, key=lambda pair: -abs(seen[pair] - expected[pair]))[:MOST_PAIRS]):
        if lift := round(log((seen[pair] + 1) / (expected[pair] + 1))):
            pairs[lift].append("".join(pair))
    return {"frequency": frequency, "pairs": {lift: " ".join(pairs[lift]) for lift in sorted(pairs)}}


def main() -> None:
    rows = (f'"{code}": {json.dumps(count(words_of(code)), ensure_ascii=False)}' for code in languages.codes())
    COUNTS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
