"""Finds where in its leaf a vault can lie, and which way round."""

from generation.authored.model import Vault
from generation.authored.stamp import Stamp, orientations_of, stamp_of
from generation.crawl.draft import CrawlDraft
from generation.grid.bits import Mask
from generation.grid.rays import RayCaster
from generation.grid.sieve import any_index
from generation.model.geometry import Box
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

Approaches = tuple[Mask, Mask, Mask, Mask]
"""For each of `DIRECTIONS`, the tiles from which a corridor setting out that way finds a room."""


def approaches_to(draft: CrawlDraft) -> Approaches:
    """They are found backwards: straight out from the rooms' openings, then round one corner."""
    grid = draft.grid
    caster = RayCaster(grid, grid.interior & ~draft.footprints)
    north, east, south, west = caster.cast(sum([site.openings for site in draft.sites]))
    corners = (north | east | south | west) & ~sum(map(grid.box, draft.vault_leaves))
    north, east, south, west = caster.cast(corners)
    return south, west, north, east


def fit_vault(
    draft: CrawlDraft, rng: DeterministicRNG, vault: Vault, leaf: Box, approaches: Approaches
) -> tuple[Stamp, int]:
    """Turn and slide it until corridors could come to two of its entrances, or failing that one.

    Return the index of its top left corner too.
    """
    grid, (x, y, width, height) = draft.grid, leaf
    untried, best, places = list(orientations_of(vault)), None, 0
    while untried:
        stamp = stamp_of(vault.rows, untried.pop(rng.below(len(untried))), grid)
        if stamp.width > width or stamp.height > height:
            continue
        corners = grid.box((x, y, width - stamp.width + 1, height - stamp.height + 1))
        once = twice = 0
        for side, entrance in stamp.entrances:
            served = approaches[side] >> entrance & corners
            once, twice = once | served, twice | once & served
        if once:
            best, places = stamp, twice or once
            if twice or len(stamp.entrances) == 1:
                break
    if best is None:
        raise Retry(f"no entrance of {vault.name} faces another room", leaf.tiles())
    return best, any_index(places, rng)
