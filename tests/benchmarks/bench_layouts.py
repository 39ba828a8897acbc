"""Each layout at 64x64 and 128x128, checked, beside a Crawl floor and python-tcod's bare map.

python -m tests.benchmarks.bench_layouts [LAYOUT...]
"""

import sys
import time
from functools import partial
from statistics import median

from app.jobs.garbage_collection import collect_less_often
from generation.checks.base import failed
from generation.pipeline.registry import layout_names
from tests.benchmarks.bare_bsp import bare_floor
from tests.generation.helpers import crawl, dungeon

MOST_CRAWL_FLOORS = 25
MOST_GROWTH = 6
_ROUNDS, _WARMING = 12, 3


def milliseconds(make, seeds):
    start = time.process_time()
    for seed in seeds:
        make(seed)
    return 1000 * (time.process_time() - start) / len(seeds)


def checked(generator, seed):
    depth = 1 + seed % 11 if generator.game == "crawl" else 1
    assert not failed(generator.check(generator.generate(seed, depth)))


def times_of(layout):
    """A Crawl floor's, the two sizes' and tcod's two, in turns, so that all are disturbed alike."""
    work = [(partial(checked, crawl()), 22)]
    work += [(partial(checked, dungeon(layout=layout, size=[n, n])), 256 // n) for n in (64, 128)]
    work += [(partial(bare_floor, side=side), 20) for side in (64, 128)]
    rounds = [
        [milliseconds(make, range(turn * count, (turn + 1) * count)) for make, count in work]
        for turn in range(_ROUNDS)
    ]
    return map(median, zip(*rounds[_WARMING:], strict=True))


if __name__ == "__main__":
    collect_less_often()  # as every command does
    missed = False
    for name in sys.argv[1:] or [n for n in layout_names() if n not in ("vault", "plan")]:
        floor, small, large, bare_small, bare_large = times_of(name)
        holds = small <= MOST_CRAWL_FLOORS * floor and large <= MOST_GROWTH * small
        missed |= not holds
        print(
            f"| {name} | 64×64: {small:.1f} ms, {small / floor:.1f} Crawl floors"
            f" (tcod {bare_small:.2f} ms) | 128×128: {large:.1f} ms, {large / small:.1f}×"
            f" (tcod {bare_large:.2f} ms) | {'holds' if holds else 'missed'} |"
        )
    sys.exit(missed)
