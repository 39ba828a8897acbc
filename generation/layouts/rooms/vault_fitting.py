"""Finds where in its leaf each vault can lie, and which way round."""

from generation.authored.model import Vault
from generation.authored.stamp import Stamp, orientations_of, stamp_of
from generation.model.geometry import DIRECTIONS, Box, Direction, Pos
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.routes import longest_leg
from generation.stages.vaults import stamp_vault

Approaches = dict[Direction, TileSet]
"""For each direction, the tiles from which a corridor that sets out that way can find a room."""


def stamp_vaults(draft: FloorDraft, rng: DeterministicRNG) -> None:
    if draft.vaults:
        approaches = _approaches(draft)
        for vault, leaf in zip(draft.vaults, draft.vault_leaves, strict=True):
            stamp, corner = _fit(draft, rng, vault, leaf, approaches)
            stamp_vault(draft, rng, vault, stamp, corner, leaf)
    if len({room.box.area for room in draft.rooms}) < draft.recipe.fewest_sizes:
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
    """Turn and slide it until corridors could come to two of its entrances, or failing that one.

    Return its stamp, and where its top left corner goes.
    """
    grid = draft.grid
    best: tuple[Stamp, TileSet] | None = None
    for orientation in rng.shuffled(orientations_of(vault)):
        stamp = stamp_of(vault.rows, orientation, grid)
        if stamp.width > leaf.width or stamp.height > leaf.height:
            continue
        slack = leaf.width - stamp.width + 1, leaf.height - stamp.height + 1
        corners = grid.box((leaf.x, leaf.y, *slack))
        one_served = two_served = grid.empty
        for facing, (x, y) in stamp.entrances:
            served = approaches[facing].shifted(-x, -y) & corners
            two_served |= one_served & served
            one_served |= served
        if one_served:
            best = stamp, two_served or one_served
            if two_served or len(stamp.entrances) == 1:
                break
    if best is None:
        raise Retry(f"no entrance of {vault.name} faces another room", leaf.tiles())
    return best[0], rng.choice(best[1])
