"""Sets vaults down in open rock, for layouts that then work round them."""

from generation.authored.model import Vault
from generation.authored.stamp import Stamp
from generation.layouts.vault_orientation import orient_vault
from generation.model.geometry import DIRECTIONS, Box, Pos, step
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.vaults import stamp_vault

_APPROACH = 4
"""The rock that an entrance needs in front of it, and that lies between two vaults."""
_LEAST_USEFUL_STRIP = 8


def scatter_vaults(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The largest first, each turned so that as many entrances as possible face open rock."""
    free = draft.grid.everything
    for vault in sorted(draft.vaults, key=lambda vault: -vault.width * vault.height):
        stamp, corner = _find_place(draft, rng, vault, free)
        outline = Box(*corner, stamp.width, stamp.height)
        stamp_vault(draft, rng, vault, stamp, corner, outline)
        free -= draft.grid.box(outline.grown(_APPROACH))


def _find_place(
    draft: FloorDraft, rng: DeterministicRNG, vault: Vault, free: TileSet
) -> tuple[Stamp, Pos]:
    def corners_for(stamp: Stamp) -> TileSet:
        return free.corners_of(stamp.width, stamp.height) & _wasting_little(draft, stamp)

    rock = draft.grid.interior - draft.footprints
    approaches = {way: rock.shifted(*step((0, 0), way, -_APPROACH)) for way in DIRECTIONS}
    if (found := orient_vault(rng, draft.grid, vault, corners_for, approaches)) is None:
        raise Retry(f"there is no place for {vault.name} with rock before an entrance")
    return found


def _wasting_little(draft: FloorDraft, stamp: Stamp) -> TileSet:
    """A vault that would leave only a thin strip on each side keeps to one edge."""
    grid, corners = draft.grid, draft.grid.everything
    if (spare := grid.width - stamp.width) < 2 * _LEAST_USEFUL_STRIP:
        corners -= grid.box((1, 0, spare - 1, grid.height))
    if (spare := grid.height - stamp.height) < 2 * _LEAST_USEFUL_STRIP:
        corners -= grid.box((0, 1, grid.width, spare - 1))
    return corners
