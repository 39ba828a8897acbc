"""Speeds of the Crawl's generator and of the vault library, in CPU time on one core."""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, product
from pathlib import Path
from statistics import median

from app.jobs.garbage_collection import collect_less_often
from generation import load_sources, open_generator
from generation.authored.library import shipped_files
from generation.authored.validate import validate
from generation.checks.base import failed
from tests.benchmarks.bare_bsp import bare_floor

FIRST_RELEASE = "6f815e9"
ITS_ROUNDS = """
import sys, time
from app.jobs.collector import collect_less_often
from generation import open_generator
collect_less_often()
crawl = open_generator()
for first in map(int, sys.stdin):
    start = time.process_time()
    wanted = [(crawl.accept(first + n), depth) for n in range(4) for depth in range(1, 12)]
    crawl.check_all(crawl.build_all(wanted))
    print(time.process_time() - start, flush=True)
"""
"""0.1.0 at its quickest: it takes a whole round through each stage together."""


def best_of(times, work):
    """The quickest run is the one that the machine disturbed least."""
    taken = []
    for round_ in range(times):
        start = time.process_time()
        work(round_)
        taken.append(time.process_time() - start)
    return min(taken)


def floors_a_second():
    """Ours, 0.1.0's and python-tcod's, in turns, so that a busy machine slows all alike.

    No seed is used twice. The first rounds fill the caches of room shapes, and are not counted.
    """
    crawl, rounds = open_generator(), []

    def checked(seeds):
        for seed, depth in product(seeds, range(1, 12)):
            assert not failed(crawl.check(crawl.generate(seed, depth)))

    with first_release() as its_time_for:
        for first in range(0, 400, 4):
            ours = best_of(1, lambda _, first=first: checked(range(first, first + 4)))
            bare = best_of(1, lambda _: [bare_floor(seed) for seed in range(500)])
            rounds.append((4 * 11 / ours, 4 * 11 / its_time_for(first), 500 / bare))
    return tuple(map(median, zip(*rounds[50:], strict=True)))


@contextmanager
def first_release():
    """Runs 0.1.0, from this repository's history, and times a round of its floors on request."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, FIRST_RELEASE], check=True)
        shutil.unpack_archive(archive, folder)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", ITS_ROUNDS], cwd=folder, **pipes) as child:

            def time_for(first_seed):
                print(first_seed, file=child.stdin, flush=True)
                return float(child.stdout.readline())

            yield time_for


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
    collect_less_often()  # as every command does
    ours, released, bare = floors_a_second()
    print(f"checked floors a second: {ours:.0f}")
    print(f"0.1.0's: {released:.0f}, so ours is {ours / released:.2f}x")
    print(f"bare BSP floors a second: {bare:.0f}, so ours is {ours / bare:.3f}x")
    print(f"slowest shipped vault to validate: {slowest_validation() * 1000:.1f} ms")
    for count in (0, 450):
        print(f"load and make a run, {count} more vaults: {first_run_with(count) * 1000:.0f} ms")
