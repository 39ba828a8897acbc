"""Makes floors of one layout from random recipes, and puts each through every check.

python -m tests.generation.dungeon.soak caves 2000 [--first 0] [--bot] [--largest 128]
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace

from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from generation import DeterministicRNG, Domain, UndercroftError
from generation.adventure.story import Story
from generation.content.plan import MOST_ROOMS
from generation.content.recipe import Recipe
from generation.content.spans import Size
from generation.pipeline.registry import layout_named
from tests.generation.helpers import crawl, dungeon
from tests.generation.plans.graphs import random_planar_links

_UNKILLABLE = 100_000
_DEADLY = {"accuracy": 100, "damage": 1000}
_AREA_FOR_A_PLANNED_ROOM = 110


def random_recipe(layout, number, largest=128):
    """Small floors are the likeliest to fail, so they are drawn more often."""
    rng = DeterministicRNG(layout, Domain.DUNGEON, "soak", number)
    size = Size(*(16 + int((largest - 15) * rng.random() ** 2) for _ in "xy"))
    most = layout_named(layout).most_rooms(Recipe(layout=layout, size=size))
    recipe = {"layout": layout, "size": list(size), "tier": rng.between(1, 4)}
    if layout == "plan":
        return with_random_plan(recipe, rng)
    choices = {
        "rooms": rng.between(2, most),
        "corridors": {
            "width": rng.between(1, 3 if min(size) > 30 else 1),
            "loops": rng.between(0, 12),
            "straight": rng.chance(0.2),
        },
        "doors": {"density": rng.below(101), "locks": rng.below(101), "seals": rng.below(101)},
        "secrets": {"shortcuts": rng.below(101)},
        "vaults": rng.between(0, min(size.area // 900, most // 6, 6)),
        "caves": {"openness": rng.below(101)},
        "accretion": {"mirrored": True},
        "maze": {"winding": rng.below(101)},
        "terrain": {"mood": rng.choice(sorted(crawl().sources.content.moods))},
    }
    if layout == "cyclic":
        choices = {key: choices[key] for key in ("rooms", "doors", "secrets", "vaults", "terrain")}
    recipe |= {key: value for key, value in choices.items() if rng.chance(0.45)}
    if "rooms" in recipe and "vaults" in recipe:
        recipe["rooms"] = max(min(recipe["rooms"], most // 2), 2 + 2 * recipe["vaults"])
    return recipe


def with_random_plan(recipe, rng):
    """Half leave their size out. Some dead ends are locked or hidden, and some become vaults."""
    most = min(Size(*recipe["size"]).area // _AREA_FOR_A_PLANNED_ROOM, MOST_ROOMS)
    if rng.chance(0.5):
        most = MOST_ROOMS
        del recipe["size"]
    count = rng.between(2, max(most, 2))
    links = random_planar_links(rng.below(1 << 30), count, rng.between(0, min(count // 3, 15)))
    degrees, keys = Counter(room for link in links for room in link), []
    for index, (a, b) in enumerate(links[1:], 1):
        if degrees[b] == 1 and len(keys) < 3 and rng.chance(0.2):
            keys.append(f"lock-{index}")
            links[index] = {"from": a, "to": b, "lock": keys[-1]}
        elif degrees[b] == 1 and rng.chance(0.1):
            links[index] = {"from": a, "to": b, "door": "secret"}
    plan = {"links": links, "rooms": {"0": {"key": keys}}}
    return recipe | {"plan": plan, "vaults": rng.between(0, min(count // 8, 2))}


def faults_of(recipe, seed, bot=False):
    """A recipe that is refused at once is no fault, but one that runs out of attempts is."""
    try:
        generator = dungeon(**recipe)
    except UndercroftError:
        return None
    try:
        floor = generator.generate(seed, 1)
    except UndercroftError as error:
        return [str(error)]
    verdict = generator.check(floor)
    faults = [f"{name}: {fault.message}" for name in verdict for fault in verdict[name]]
    if bot and (outcome := bot_outcome(floor, generator.sources.content)) not in ("won", "exited"):
        faults.append(f"the bot ended {outcome}")
    return faults


def bot_outcome(floor, content):
    """The hero cannot die and kills at a blow, so that only the floor can stop them."""
    name, calling = next(iter(content.playable("crawl").items()))
    calling = replace(calling, hp=_UNKILLABLE, bonuses=_DEADLY)
    content = replace(content, classes={**content.classes, name: calling})
    setup = Setup(seed=floor.seed, calling=name, floors=(floor,), content=content, story=Story())
    game = Crawl(setup)
    return play_out(game.do, game)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layout")
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first floor's number")
    parser.add_argument("--largest", type=int, default=128, help="the longest side")
    parser.add_argument("--bot", action="store_true", help="have the bot finish each floor")
    options, failures, refused = parser.parse_args(), 0, 0
    for number in range(options.first, options.first + options.count):
        recipe = random_recipe(options.layout, number, options.largest)
        faults = faults_of(recipe, number, options.bot)
        refused += faults is None
        if faults:
            failures += 1
            print(number, recipe, *dict.fromkeys(faults), sep="\n  ", flush=True)
    print(f"{options.layout}: {options.count} recipes, {refused} refused, {failures} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
