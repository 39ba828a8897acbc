"""Finds where in its leaf each vault can lie, and which way round."""

from generation.authored.model import Vault
from generation.authored.stamp import Stamp
from generation.layouts.vault_orientation import Approaches, orient_vault
from generation.model.geometry import DIRECTIONS, Box, Pos
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.routes import longest_leg
from generation.stages.vaults import stamp_vault


def stamp_vaults(draft: FloorDraft, rng: DeterministicRNG) -> None:
    if draft.vaults:
        approaches = _approaches(draft)
        for vault, leaf in zip(draft.vaults, draft.vault_leaves, strict=True):
            stamp, corner = _fit(draft, rng, vault, leaf, approaches)
            stamp_vault(draft, rng, vault, stamp, corner, leaf)
    if len({room.box.area for room in draft.rooms}) < draft.recipe.fewest_room_sizes:
        raise Retry("the rooms are too alike in size")


def _approaches(draft: FloorDraft) -> Approaches:
    """They are found backwards: straight out from the rooms' openings, then round one corner."""
    grid, length = draft.grid, longest_leg(draft)
    rock = grid.interior - draft.footprints
    openings = grid.union(room.openings for room in draft.rooms)
    first_legs = grid.union(openings.rays(way, rock, length) for way in DIRECTIONS)
    turns = (openings | first_legs) - grid.union(map(grid.box, draft.vault_leaves))
    return {(dx, dy): turns | turns.rays((-dx, -dy), rock, length) for dx, dy in DIRECTIONS}


def _fit(
    draft: FloorDraft, rng: DeterministicRNG, vault: Vault, leaf: Box, approaches: Approaches
) -> tuple[Stamp, Pos]:
    def corners_in_leaf(stamp: Stamp) -> TileSet:
        slack = leaf.width - stamp.width + 1, leaf.height - stamp.height + 1
        return draft.grid.box((leaf.x, leaf.y, *slack))

    if (found := orient_vault(rng, draft.grid, vault, corners_in_leaf, approaches)) is None:
        raise Retry(f"no entrance of {vault.name} faces another room", leaf.tiles())
    return found
