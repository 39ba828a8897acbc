"""The `vault` layout: one authored vault, with its own way in, is the whole floor."""

from generation.authored.stamp import stamp_of
from generation.content.recipe import Recipe
from generation.content.schema import BadKey
from generation.errors import VaultError
from generation.model.geometry import Box
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import Layout
from generation.pipeline.rng import DeterministicRNG
from generation.stages.vaults import stamp_vault


def stamp_whole_floor(draft: FloorDraft, rng: DeterministicRNG) -> None:
    vault, size = draft.vaults[0], draft.recipe.size
    if vault.kind != "boss" or (vault.width, vault.height) != size:
        raise VaultError(f'the vault "{vault.id}" is not a boss floor of {size}')
    stamp = stamp_of(vault.rows, 0, draft.grid)
    draft.entry_room = stamp_vault(draft, rng, vault, stamp, (0, 0), Box(0, 0, *size))


def _refuse(recipe: Recipe) -> None:
    if len(recipe.vaults.named) != 1:
        raise BadKey(("vaults",), 'this layout needs one boss vault, such as ["throne"]')
    if "stairs" in recipe.stages:
        raise BadKey(("stages",), 'the vault has its own stairs; list the stages without "stairs"')


LAYOUT = Layout(stages=(("vaults", stamp_whole_floor),), most_rooms=lambda _: 1, refuse=_refuse)
