"""Speeds of the Crawl's generator and of the vault library, in CPU time on one core."""

import shutil
import tempfile
import time
from itertools import cycle, product
from pathlib import Path
from statistics import median

from app.jobs.garbage_collection import collect_less_often
from generation import load_sources, open_generator
from generation.authored.library import shipped_files
from generation.authored.validate import validate
from generation.checks.base import failed
from tests.benchmarks.bare_bsp import bare_floor


def best_of(times, work):
    """The quickest run is the one that the machine disturbed least."""
    taken = []
    for round_ in range(times):
        start = time.process_time()
        work(round_)
        taken.append(time.process_time() - start)
    return min(taken)


def floors_a_second():
    """Ours and the yardstick's, in turns, so that a busy machine slows both alike.

    No seed is used twice. The first rounds fill the caches of room shapes, and are not counted.
    """
    collect_less_often()  # as every command does
    crawl, rounds = open_generator(), []

    def checked(seeds):
        floors = crawl.build_all(product(map(crawl.accept, seeds), range(1, 12)))
        assert not any(map(failed, crawl.check_all(floors)))

    for first in range(0, 400, 4):
        ours = best_of(1, lambda _, first=first: checked(range(first, first + 4)))
        bare = best_of(1, lambda _: [bare_floor(seed) for seed in range(500)])
        rounds.append((4 * 11 / ours, 500 / bare))
    ours, bare = zip(*rounds[50:], strict=True)
    return median(ours), median(bare)


def slowest_validation():
    sources = load_sources()
    vaults = sources.library.usable()
    return max(best_of(20, lambda _, v=v: validate(v, sources.content)) for v in vaults)


def first_run_with(extra_vaults):
    rooms = cycle(file for file in shipped_files() if file.stem != "throne")
    with tempfile.TemporaryDirectory() as folder:
        for number in range(extra_vaults):
            shutil.copy(next(rooms), Path(folder) / f"copy{number}.toml")
        return best_of(5, lambda seed: open_generator("crawl", load_sources([folder])).run(seed))


if __name__ == "__main__":
    ours, bare = floors_a_second()
    print(f"checked floors a second: {ours:.0f}")
    print(f"bare BSP floors a second: {bare:.0f}, so ours is {ours / bare:.3f}x (aim: 0.10x)")
    print(f"slowest shipped vault to validate: {slowest_validation() * 1000:.1f} ms")
    for count in (0, 450):
        print(f"load and make a run, {count} more vaults: {first_run_with(count) * 1000:.0f} ms")
