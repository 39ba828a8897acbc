"""Runs stages on a partly kept draft until the result passes its checks."""

from collections.abc import Callable, Sequence
from functools import partial

from generation.authored.model import Vault
from generation.checks.base import Fault
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.errors import GenerationError
from generation.model.floor import Floor
from generation.pipeline.request import FloorRequest
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.pipeline.runner import Pipeline, Retry, Stage
from generation.pipeline.seed import Seed
from generation.regenerate.draft import PartlyKeptDraft
from generation.regenerate.kept import KeptPart

NamedStage = tuple[str, Callable[[PartlyKeptDraft, DeterministicRNG], None]]

_MOST_ATTEMPTS = 80
_MOST_TILES_TRIED = 500_000


def run_stages(
    kept: KeptPart,
    named_stages: Sequence[NamedStage],
    recipe: Recipe,
    seed: Seed,
    content: Content,
    vaults: Sequence[Vault] = (),
) -> Floor:
    """A stage that raises `Retry` begins them all again. The commonest cause is reported."""
    old = kept.floor
    new_floor = partial(Floor, kind="dungeon", name=old.name, hook=old.hook)
    request = FloorRequest(recipe, seed, old.depth, content, new_floor, lambda _: vaults)
    stages = [Stage(name, run, retry_from=named_stages[0][0]) for name, run in named_stages]
    attempts = min(_MOST_ATTEMPTS, _MOST_TILES_TRIED // recipe.size.area)
    pipeline = Pipeline(Domain.DUNGEON, stages, attempts)
    try:
        draft = pipeline.run(partial(PartlyKeptDraft, request, kept), seed, 1, key=("regenerate",))
    except GenerationError as failure:
        raise GenerationError(f"it cannot be made anew: {failure.__cause__ or failure}") from None
    return draft.freeze()


def require_kept(kept: KeptPart, floor: Floor) -> None:
    before, after, nothing = (
        kept.floor.terrain.layers(),
        floor.terrain.layers(),
        kept.tiles.grid.empty,
    )
    for name, tiles in before.items():
        if changed := (tiles & kept.tiles) - after.get(name, nothing):
            raise retry_for(Fault("a kept tile would change", tuple(changed)))


def retry_for(fault: Fault) -> Retry:
    place = f" at {fault.tiles[0][0]},{fault.tiles[0][1]}" if fault.tiles else ""
    return Retry(f"{fault.message}{place}", fault.tiles)
