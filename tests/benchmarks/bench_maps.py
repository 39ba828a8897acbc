"""What a map costs to read, check and make anew, beside generating its floor.

Run it on a quiet machine: `python -m tests.benchmarks.bench_maps [SEEDS]`. For each layout and
size it also counts how often a floor could be made anew round two of its rooms.
"""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import median

from generation.authored.maps.check import check_map
from generation.authored.reader import parse_vault
from generation.authored.writer import write_vault
from generation.content.recipe_file import load_recipe
from generation.errors import GenerationError
from generation.export.map import editable_map
from generation.generator import load_sources, open_generator
from generation.regenerate.maps import regenerate_map

LAYOUTS = ("rooms", "caves", "accretion", "maze")
SIZES = ("40x30", "128x128")


def measure(sources, seeds):
    times, refused = defaultdict(list), 0

    def timed(name, work, *arguments):
        began = time.process_time()
        result = work(*arguments)
        times[name].append(time.process_time() - began)
        return result

    for seed in range(seeds):
        floor = timed("generate", open_generator("dungeon", sources).generate, seed, 1)
        vault = timed("read", parse_vault, write_vault(editable_map(floor, sources)), "map").vault
        assert timed("check", check_map, vault, sources.content) == []
        rooms = Random(seed).sample(floor.rooms, 2)
        kept = floor.grid.union(floor.grid.box(room.box.grown()) for room in rooms)
        try:
            new = timed("regenerate", regenerate_map, vault, sources, "again", kept)
        except GenerationError:
            refused += 1
        else:
            assert check_map(new, sources.content) == []
    costs = ", ".join(f"{name} {1000 * median(each):.0f} ms" for name, each in times.items())
    return f"{costs}; {refused} of {seeds} refused"


if __name__ == "__main__":
    shipped = load_sources()
    for layout in LAYOUTS:
        for size in SIZES:
            recipe = load_recipe(None, shipped.content, layout=layout, size=size)
            result = measure(replace(shipped, recipe=recipe), int((sys.argv[1:] or [20])[0]))
            print(f"{layout} {size}: {result}", flush=True)
