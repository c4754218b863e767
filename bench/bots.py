"""How often each bot wins alone, with 7 lives, over every word of the English pack: python -m bench.bots"""

from itertools import islice

from bench.games import play
from server.game.rules.bots import SKILLS
from server.words import packs


def main() -> None:
    words = packs.load("english")
    print(f"{len(words):,} words\nlevel    wins  misses a word")
    for level in SKILLS:
        ended = (room.current for room, _ in play(words, [level], lives=7) if room.phase == "lobby")
        rounds = list(islice(ended, len(words)))
        wins = sum(round_.outcome == "won" for round_ in rounds) / len(rounds)
        misses = sum(round_.boards[0].puzzle.wrong_count for round_ in rounds) / len(rounds)
        print(f"{level:6} {wins:6.1%}  {misses:.1f}")


if __name__ == "__main__":
    main()
