"""The `decor` stage."""

from generation.model.things import Decor
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.terrain import lay_patch
from generation.words import a

_TILES_FOR_A_PIECE = 24


@register_stage("decor")
def scatter_decor(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """One kind to a room, so that each has a character. It lies only on plain floor.

    Decor that looks like terrain is laid as a patch of that terrain.
    """
    kinds = draft.theme_look.decor if draft.recipe.decor is None else draft.recipe.decor
    unavailable = draft.taken | draft.terrain_tiles
    for room in draft.plain_rooms if kinds else ():
        free = room.ground - unavailable
        places = sorted(
            {rng.choice(free) for _ in range(rng.about(len(free) / _TILES_FOR_A_PIECE))}
        )
        if not places:
            continue
        decor = draft.content.decor[rng.choice(kinds)]
        if decor.terrain and draft.content.terrain[decor.terrain].walkable:
            lay_patch(draft, rng, decor.terrain, room)
        else:
            draft.things += (Decor(at, decor.id) for at in places)
            draft.taken |= draft.grid.tiles(places)
            draft.note(f"Dressed room {room.index} with {a(decor.name)}.", places)
