"""The Crawl's "over a sweep" figures. To print them for 20,000 floors:

python -m tests.generation.crawl.figures
"""

import sys
from collections import Counter, defaultdict
from statistics import mean

from generation import open_generator
from generation.checks.base import failed
from generation.model.things import Chest, Loot, Monster


def sweep(seeds):
    """Make and check floors 1 to 11 of each seed."""
    crawl = open_generator()
    content = crawl.sources.content
    totals, by_depth = Counter(), defaultdict(lambda: defaultdict(list))
    failures, room_counts, chests = [], Counter(), Counter()
    for seed in seeds:
        for depth in range(1, 12):
            floor = crawl.generate(seed, depth)
            failures += [(seed, depth, name) for name in failed(crawl.check(floor))]
            metrics = crawl.metrics(floor)
            totals.update(
                metrics, floors=1, looped=metrics["loops"] > 0, locked=metrics["locks"] > 0
            )
            totals.update(deep_monsters=metrics["monsters"] * (depth >= 4))
            totals.update(_shapes(floor))
            room_counts[metrics["rooms"]] += 1
            at_depth = by_depth[depth]
            at_depth["crowd"].append(
                (metrics["monsters"] - metrics["wanderers"]) / metrics["rooms"]
            )
            for thing in floor.things:
                if isinstance(thing, Monster):
                    at_depth["strength"].append(content.monsters[thing.id].level)
                elif isinstance(thing, Loot):
                    at_depth["worth"].append(content.items[thing.id].price)
                elif isinstance(thing, Chest):
                    chests[thing.locked, thing.trapped] += 1
                    at_depth["worth"] += (content.items[item].price for item in thing.items)
    return {
        "floors": totals["floors"],
        "failures": failures,
        "corridors with a wanderer": totals["wanderers"] / totals["corridors"],
        "stragglers": totals["stragglers"] / totals["deep_monsters"],
        "corridors that turn": totals["turns"] / totals["corridors"],
        "floors with a loop": totals["looped"] / totals["floors"],
        "floors with a lock": totals["locked"] / totals["floors"],
        "large rooms with a shape": totals["shaped"] / totals["large"],
        "plain rooms with something to use": totals["usable"] / 100 / totals["floors"],
        "floors with a mood": totals["mood"] / totals["floors"],
        "room counts": dict(sorted(room_counts.items())),
        "chests by (locked, trapped)": dict(sorted(chests.items())),
        **{
            name: [round(mean(by_depth[depth][name]), 2) for depth in by_depth]
            for name in ("crowd", "strength", "worth")
        },
    }


def _shapes(floor):
    large = [r.box for r in floor.rooms if not r.vault and min(r.box.width, r.box.height) >= 5]
    shaped = sum(any(floor.glyph_at(at) in "#~" for at in box.tiles()) for box in large)
    return {"large": len(large), "shaped": shaped}


if __name__ == "__main__":
    figures = sweep(range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 1820))
    for name, figure in figures.items():
        print(f"{name}: {figure:.1%}" if isinstance(figure, float) else f"{name}: {figure}")
    sys.exit(bool(figures["failures"]))
