"""Runs many seeds, or tells the story of one."""

import argparse
import gc
import sys
import time

from tests.simulation.runs import world_for
from tests.simulation.world import Broken

REPORT_EVERY = 5_000


def replay(seed):
    world = world_for(seed)
    try:
        world.play()
    except Broken:
        return 1
    finally:
        for ms, what, details in world.story:
            print(f"{ms / 1000:10.3f}  {what}:", *map(_briefly, details))
    return 0


def _briefly(detail):
    if isinstance(detail, list):
        parts = ((event.name, event.type, event.letter, event.word) for event in detail)
        return "[" + ", ".join(" ".join(filter(None, each)) for each in parts) + "]"
    return detail


def run(first, seeds):
    failed = 0
    for done, seed in enumerate(range(first, first + seeds), 1):
        try:
            world_for(seed).play()
        except Broken as error:
            failed += 1
            print(f"seed {seed}: {error}", flush=True)
        if done % REPORT_EVERY == 0 or done == seeds:
            print(f"{done:,} seeds, {failed:,} failed, {time.process_time():.0f} s of CPU", flush=True)
    return 1 if failed else 0


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seeds", type=int, default=1_000, metavar="N", help="how many to run (default: 1000)")
    parser.add_argument("--first", type=int, default=0, metavar="K", help="the seed to begin with (default: 0)")
    parser.add_argument("--replay", type=int, metavar="SEED", help="print all that happens with one seed")
    flags = parser.parse_args()
    gc.freeze()  # or every collection walks all that was imported
    return run(flags.first, flags.seeds) if flags.replay is None else replay(flags.replay)


if __name__ == "__main__":
    sys.exit(main())
