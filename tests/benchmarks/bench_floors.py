"""Speeds of the Crawl's generator and of the vault library, in CPU time on one core."""

import shutil
import tempfile
import time
from itertools import cycle
from pathlib import Path

from generation import load_sources, open_generator
from generation.vault.library import shipped_files
from generation.vault.validate import validate


def best_of(times, work):
    """The quickest run is the one that the machine disturbed least."""
    taken = []
    for round_ in range(times):
        start = time.process_time()
        work(round_)
        taken.append(time.process_time() - start)
    return min(taken)


def checked_floors_a_second():
    crawl = open_generator()

    def twenty_runs(round_):
        for seed in range(20 * round_, 20 * round_ + 20):
            for depth in range(1, 12):
                assert not any(crawl.check(crawl.generate(seed, depth)).values())

    return 20 * 11 / best_of(15, twenty_runs)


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
    print(f"checked floors a second: {checked_floors_a_second():.0f}")
    print(f"slowest shipped vault to validate: {slowest_validation() * 1000:.1f} ms")
    for count in (0, 450):
        print(f"load and make a run, {count} more vaults: {first_run_with(count) * 1000:.0f} ms")
