"""What the `terrain` and `props` stages add to the CPU time of a checked Crawl floor.

python -m tests.benchmarks.bench_terrain_stages
"""

import time
from dataclasses import replace

from generation import load_sources, open_generator

WARM_UP, SEEDS = 40, 120


def with_and_without():
    """Seconds for a floor. The two take turns, so that a busy machine slows both alike."""
    sources = load_sources()
    recipes = {
        name: replace(each, stages=tuple(s for s in each.stages if s not in ("terrain", "props")))
        for name, each in sources.content.recipes.items()
    }
    bare = replace(sources, content=replace(sources.content, recipes=recipes))
    generators, taken = [open_generator("crawl", each) for each in (sources, bare)], [0.0, 0.0]
    for seed in range(WARM_UP + SEEDS):
        for depth in range(1, 12):
            for index in (0, 1) if (seed + depth) % 2 else (1, 0):
                start = time.process_time()
                generators[index].check(generators[index].generate(seed, depth))
                taken[index] += (time.process_time() - start) * (seed >= WARM_UP)
    return [seconds / SEEDS / 11 for seconds in taken]


if __name__ == "__main__":
    full, bare = with_and_without()
    print(f"{1000 * full:.2f} ms against {1000 * bare:.2f} ms: {full / bare - 1:.1%} more")
