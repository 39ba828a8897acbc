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

LAYOUTS = [name for name in layout_names() if name not in ("vault", "plan")]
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


def row(layout):
    """For the table: what it is, what was measured, the aim, and whether that holds."""
    floor, small, large, bare_small, bare_large = times_of(layout)
    measured = (
        f"{small:.0f} ms, or {small / floor:.1f} Crawl floors; {large:.0f} ms: {large / small:.1f}×"
        f" (tcod: {bare_small:.1f} and {bare_large:.1f} ms)"
    )
    aim = f"at most {MOST_CRAWL_FLOORS} floors, and {MOST_GROWTH}×"
    holds = small <= MOST_CRAWL_FLOORS * floor and large <= MOST_GROWTH * small
    return f"`{layout}`, 64×64 and 128×128", measured, aim, holds


if __name__ == "__main__":
    collect_less_often()  # as every command does
    rows = [row(layout) for layout in sys.argv[1:] or LAYOUTS]
    for what, measured, _, holds in rows:
        print(f"{what}: {measured}{'' if holds else ', missed'}")
    sys.exit(not all(holds for *_, holds in rows))
