"""The tables under "The Crawl's floors" in docs/reference/balance.md. To print them:

python -m tests.generation.crawl.figures
"""

import sys
from collections import Counter, defaultdict
from statistics import mean

from generation import open_generator
from generation.checks.base import failed
from generation.model.things import Chest, Loot, Monster

SHARES = {
    "corridors with a wanderer": ("Corridors with a wandering monster", "10%"),
    "stragglers": ("Monsters on floors 4 to 11 that are from the tier before", "about 15%"),
    "corridors that turn": ("Corridors that turn", "a third or more"),
    "floors with a loop": ("Floors with a loop", "two thirds or more"),
    "floors with a lock": ("Floors with a locked door", "a third or more"),
    "large rooms with a shape": ("Plain rooms of 5×5 or more that have a shape", "half or more"),
    "plain rooms with something to use": (
        "Plain rooms with terrain, a prop or gas to use",
        "two thirds or more",
    ),
    "floors with a mood": ("Floors with a mood", "about a quarter"),
}
MEANS = {
    "crowd": ("Monsters in a room", 2),
    "strength": ("A monster's level", 1),
    "worth": ("An item's price", 0),
}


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
        "plain rooms with something to use": totals["usable_terrain"] / 100 / totals["floors"],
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


def tables(figures):
    """That section, from its count of floors on."""
    floors, chests = figures["floors"], figures["chests by (locked, trapped)"]
    counts = [count / floors for count in figures["room counts"].values()]
    kinds = ", ".join(f"{count / sum(chests.values()):.0%}" for count in chests.values())
    yield f"Of {floors:,} floors, {len({f[:2] for f in figures['failures']})} fail a check.\n"
    yield "| Figure | Measured | Aim |\n|---|---|---|"
    for name, (label, aim) in SHARES.items():
        yield f"| {label} | {figures[name]:.1%} | {aim} |"
    spread = f"{min(counts):.0%} to {max(counts):.0%} each"
    yield f"| Floors with each room count from 6 to 12 | {spread} | all occur |"
    yield f"| Chests that are plain, trapped, locked, both | {kinds} | all occur |\n"
    yield f"| Mean, by floor | {' | '.join(map(str, range(1, 12)))} |\n|{'---|' * 12}"
    for name, (label, digits) in MEANS.items():
        yield f"| {label} | {' | '.join(f'{each:.{digits}f}' for each in figures[name])} |"


if __name__ == "__main__":
    figures = sweep(range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 1820))
    print(*tables(figures), *figures["failures"], sep="\n")
    sys.exit(bool(figures["failures"]))
