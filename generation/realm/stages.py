"""The Realm's two pipelines."""

from generation.content.model import Content
from generation.pipeline.rng import Domain
from generation.pipeline.runner import Pipeline, Stage
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace
from generation.realm import furnish, land, layout, settle
from generation.realm.draft import DungeonDraft
from generation.realm.model import Entrance, Instance, Overworld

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

DUNGEONS: Pipeline[DungeonDraft] = Pipeline(
    Domain.DUNGEON,
    (
        Stage("partition", layout.cut_leaves),
        Stage("rooms", layout.dig_rooms),
        Stage("corridors", layout.dig_corridors, retry_from="partition"),
        Stage("lava", layout.pour_lava),
        Stage("roles", layout.give_roles, retry_from="partition"),
        Stage("puzzle", layout.set_puzzle, retry_from="partition"),
        Stage("secrets", layout.hide_closets),
        Stage("cracks", layout.crack_floors),
        Stage("features", furnish.add_features, retry_from="partition"),
        Stage("traps", furnish.set_traps),
        Stage("enemies", furnish.add_enemies),
        Stage("loot", furnish.add_loot),
        Stage("decor", furnish.scatter_decor),
    ),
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

    def draft() -> DungeonDraft:
        return DungeonDraft(seed, content, library, entrance, level, generation)

    return DUNGEONS.run(draft, seed, entrance.id, trace, key=(generation,)).freeze()
