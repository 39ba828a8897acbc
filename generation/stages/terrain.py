"""The `terrain` stage: patches of water, grass and the like, in plain rooms."""

from generation.content.terrain import TerrainDef
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG


@register_stage("terrain")
def lay_pools(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Lay each patch that the recipe asks for, where it cuts nothing off."""
    rooms = draft.plain_rooms
    for name, count in sorted(draft.recipe.terrain.pools.items()) if rooms else ():
        for _ in range(count):
            _lay_pool(draft, rng, draft.content.terrain[name], rng.choice(rooms))


def _lay_pool(
    draft: FloorDraft, rng: DeterministicRNG, terrain: TerrainDef, room: DraftRoom
) -> None:
    pool = draft.grid.empty
    size = len(room.ground) // 3 if terrain.walkable else min(6, len(room.ground) // 4 - 4)
    for _ in range(rng.between(size // 2, size)):
        allowed = room.ground - pool if terrain.walkable else room.ground & draft.safe_to_block()
        if at := draft.free_tile(rng, allowed & pool.neighbours() if pool else allowed):
            pool = pool.adding(at)
            draft.lay_terrain(terrain, pool)
    if pool:
        draft.note(f"Laid a patch of {terrain.name.lower()} in room {room.index}.", pool)
