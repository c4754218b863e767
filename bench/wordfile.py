"""Time and peak memory to read a word file, and to make it ready to play: python -m bench.wordfile

Each figure is the median of three fresh processes. Memory is the process's peak, the interpreter included.
"""

import multiprocessing
import resource
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from server.game.spelling.dictionary import Dictionary
from shared.wordlist import read_file

SIZES = (10_000, 100_000, 500_000, 1_000_000)
LETTERS = "abcdefghijklmnopqrstuvwxyz"
# The letters, and the form of a line. A million of each stay under the limit on a file's size.
KINDS = {
    "plain": (LETTERS, "{}\n"),
    "hints": (LETTERS, "{},a short hint for it\n"),
    "accents": (LETTERS + "éèêàçñöüß", "{}\n"),
}


def write(path: Path, kind: str, size: int) -> None:
    letters, form = KINDS[kind]
    rng = Random(0)
    words: dict[str, None] = {}
    while len(words) < size:
        words["".join(rng.choices(letters, k=rng.randint(4, 12)))] = None
    path.write_text("".join(map(form.format, words)), encoding="utf-8")


def read(path: Path) -> int:
    return len(read_file(path).entries)


def deal(path: Path) -> int:
    dictionary = Dictionary.load(path)
    dictionary.pick(Random(0))
    return len(dictionary)


def measure(path: Path, size: int, to_play: bool) -> tuple[float, float, float]:
    start, cpu_start = time.perf_counter(), time.process_time()
    count = deal(path) if to_play else read(path)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    if count != size:
        raise RuntimeError(f"{count:,} of {size:,} words were read")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, cpu_seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    print(
        f"{'kind':8}{'words':>10}{'file MB':>9}"
        + "".join(f"{s:>9}{'CPU s':>7}{'MB':>6}" for s in ("read s", "ready s"))
    )
    with TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        path = Path(folder, "words.txt")
        for kind in KINDS:
            for size in SIZES:
                pool.apply(write, (path, kind, size))
                row = f"{kind:8}{size:>10,}{path.stat().st_size / 2**20:>9.1f}"
                for to_play in (False, True):
                    runs = [pool.apply(measure, (path, size, to_play)) for _ in range(3)]
                    row += "{:>9.2f}{:>7.2f}{:>6.0f}".format(*map(median, zip(*runs, strict=True)))
                print(row, flush=True)


if __name__ == "__main__":
    main()
