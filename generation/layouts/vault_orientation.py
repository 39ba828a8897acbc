"""Turns and slides a vault until corridors could come to its entrances."""

from collections.abc import Callable, Mapping

from generation.authored.model import Vault
from generation.authored.stamp import Stamp, orientations_of, stamp_of
from generation.model.geometry import Direction, Pos
from generation.model.tiles import Grid, TileSet
from generation.pipeline.rng import DeterministicRNG

Approaches = Mapping[Direction, TileSet]
"""For each direction, the tiles on which an entrance that faces that way would be of use."""


def orient_vault(
    rng: DeterministicRNG,
    grid: Grid,
    vault: Vault,
    corners_for: Callable[[Stamp], TileSet],
    approaches: Approaches,
) -> tuple[Stamp, Pos] | None:
    """Its stamp and its top left corner, with two entrances of use, or failing that one."""
    best: tuple[Stamp, TileSet] | None = None
    for orientation in rng.shuffled(orientations_of(vault)):
        stamp = stamp_of(vault.rows, orientation, grid)
        if not (corners := corners_for(stamp)):
            continue
        one_served = two_served = grid.empty
        for facing, (x, y) in stamp.entrances:
            served = approaches[facing].shifted(-x, -y) & corners
            two_served |= one_served & served
            one_served |= served
        if one_served:
            best = stamp, two_served or one_served
            if two_served or len(stamp.entrances) == 1:
                break
    return (best[0], rng.choice(best[1])) if best else None
