"""The `plan` layout on Edgar's graphs and on the largest plans, and `cyclic`, in CPU time.

An argument of N takes every Nth graph.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

from generation import UndercroftError
from generation.checks.base import failed
from tests.generation.helpers import dungeon
from tests.generation.plans.graphs import random_planar_links

EDGAR = Path(__file__).parents[3] / "shared" / "data" / "edgar" / "graphs.jsonl"


def lay_out(title, recipes):
    """For each that passes its checks: its seconds, and its corridors' share of open tiles."""
    times, shares = [], []
    for seed, recipe in enumerate(recipes):
        generator, start = dungeon(**recipe), time.process_time()
        try:
            floor = generator.generate(seed, 1)
        except UndercroftError as error:
            print(f"{title}, number {seed}: {error}")
            continue
        if faults := failed(generator.check(floor)):
            print(f"{title}, number {seed}: fails {faults}")
            continue
        times.append(time.process_time() - start)
        open_tiles = sum(len(row) - row.count("#") for row in floor.rows)
        shares.append(sum(len(corridor.path) for corridor in floor.corridors) / open_tiles)
    return times, shares


def report(title, recipes):
    times, shares = lay_out(title, recipes)
    print(f"{title}: {len(times)} of {len(recipes)} laid out and checked")
    if times:
        print(f"  median {median(times):.3f} s, slowest {max(times):.3f} s")
        print(f"  corridors: median {median(shares):.0%} of open tiles, most {max(shares):.0%}")


def plans(graphs):
    return [{"layout": "plan", "plan": {"links": links}} for links in graphs]


def usual_plans():
    """One of each size that Edgar's graphs have, with up to five loops."""
    return plans(random_planar_links(rooms, rooms, rooms % 6) for rooms in range(10, 50))


def largest_plans(every):
    return plans(random_planar_links(seed, 64, 15) for seed in range(0, 40, every))


if __name__ == "__main__":
    every = int(sys.argv[1]) if sys.argv[1:] else 1
    if EDGAR.exists():
        lines = EDGAR.read_text().splitlines()[::every]
        report("Edgar's graphs", plans(json.loads(line)["links"] for line in lines))
    else:
        print("Edgar's graphs are absent: skipped")
    report("64 rooms, 15 loops", largest_plans(every))
    for size in ("64x64", "128x128"):
        report(f"cyclic {size}", [{"layout": "cyclic", "size": size}] * max(40 // every, 5))
