"""Makes the Realm's overworld, and each of its dungeons."""

from collections import Counter
from functools import partial
from typing import cast

from generation.builder import build_floor
from generation.content.model import Content
from generation.pipeline.request import FloorRequest
from generation.pipeline.rng import Domain
from generation.pipeline.runner import Pipeline, Stage
from generation.pipeline.seed import Reroll, Seed
from generation.pipeline.trace import Trace
from generation.realm import land, settle
from generation.realm.model import VERSION, Entrance, Instance, Overworld, difficulty_of
from generation.realm.templates import recipe_of

OVERWORLD: Pipeline[land.Land] = Pipeline(
    Domain.OVERWORLD,
    (
        Stage("land", land.raise_land),
        Stage("cover", land.grow_cover),
        Stage("rivers", land.run_rivers, retry_from="land"),
        Stage("town", settle.found_town, retry_from="land"),
        Stage("entrances", settle.open_entrances, retry_from="town"),
        Stage("roads", settle.lay_roads),
        Stage("camps", settle.pitch_camps, retry_from="town"),
    ),
    most_attempts=200,
)


def make_overworld(
    seed: Seed, content: Content, library: str = "", trace: Trace[Overworld] | None = None
) -> Overworld:
    return OVERWORLD.run(lambda: land.Land(seed, content, library), seed, 0, trace).freeze()


def make_dungeon(
    seed: Seed,
    content: Content,
    entrance: Entrance,
    level: int,
    generation: int,
    library: str = "",
    trace: Trace[Instance] | None = None,
) -> Instance:
    """The streams are keyed on the seed, the entrance and the generation, and never the level."""
    template = content.realm.templates[entrance.template]
    difficulty = difficulty_of(entrance, level, generation, content.realm)
    new_floor = partial(
        Instance,
        name=template.name,
        generator=VERSION,
        library=library,
        entrance=entrance.id,
        template=template.id,
        level=level,
        generation=generation,
        difficulty=difficulty,
    )
    recipe = recipe_of(template, content.realm, entrance.tier, difficulty)
    streams = seed if template.layout == "rooms" else _without_a_partition(seed, entrance.id)
    request = FloorRequest(recipe, seed, entrance.id, content, new_floor, stream_seed=streams)
    return cast(Instance, build_floor(request, Domain.DUNGEON, trace, key=(generation,)))


def _without_a_partition(seed: Seed, depth: int) -> Seed:
    """A seed may reroll any dungeon from the stages of `rooms`. The next stage stands in."""
    stand_ins = {"partition": "rooms", "vaults": "corridors"}
    times: Counter[str] = Counter()
    for stage, count in seed.rerolls_on(depth).items():
        times[stand_ins.get(stage, stage)] += count
    return Seed(seed.base, tuple(Reroll(depth, stage, count) for stage, count in times.items()))
