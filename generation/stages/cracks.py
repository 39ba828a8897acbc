"""The `cracks` stage: floor that gives way behind whoever crosses it."""

from generation.model.things import Collapsing
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG

_TRIES_FOR_A_STRETCH = 4
_IN_A_CORRIDOR = 0.4


@register_stage("cracks")
def crack_floors(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Only where there is another way round, so the floor that falls shuts nobody in."""
    cracked = draft.grid.empty
    halls = draft.passages - draft.footprints
    floors = draft.ground_with_role(None, "trap", "enemies", "puzzle")
    for _ in range(draft.recipe.cracks):
        for _ in range(_TRIES_FOR_A_STRETCH):
            where = halls if rng.chance(_IN_A_CORRIDOR) else floors
            if (first := draft.free_tile(rng, where)) is None:
                continue
            stretch = draft.grid.tile(first)
            for _ in range(rng.below(3)):
                if at := draft.free_tile(rng, (stretch.neighbours() & where) - stretch):
                    stretch = stretch.adding(at)
            if draft.is_all_within_reach(avoiding=cracked | stretch):
                cracked |= stretch
                for at in stretch:
                    draft.place(Collapsing(at), "Cracked the floor, where there is a way round.")
                break
