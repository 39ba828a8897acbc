"""Makes and checks the floor that a recipe asks for."""

from functools import lru_cache, partial
from typing import Any

import generation.checks.standard
import generation.stages.standard  # noqa: F401
from generation.checks.registry import CHECKS
from generation.checks.structure import is_too_solid, must_use_space
from generation.content.recipe import Recipe
from generation.content.schema import BadKey
from generation.errors import ContentError, suggest
from generation.model.floor import Floor
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import STAGES, StageFunction, layout_named, layout_names
from generation.pipeline.request import FloorRequest
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.pipeline.runner import Pipeline, Retry, Stage
from generation.pipeline.trace import Trace
from generation.stages.deal import deal_vaults

_MOST_ATTEMPTS = 1000
_MOST_TILES_TRIED = 1_500_000
"""A large floor gets fewer attempts, so that a hopeless recipe fails in seconds at any size."""


def build_floor(
    request: FloorRequest,
    domain: Domain,
    trace: Trace[Any] | None = None,
    key: tuple[str | int, ...] = (),
) -> Floor:
    """`key` is whatever the random streams depend on besides the seed and the depth."""
    recipe = request.recipe
    attempts = min(_MOST_ATTEMPTS, _MOST_TILES_TRIED // recipe.size.area)
    stages = _retrying(_stages_of(recipe), redeal=not request.has_fixed_vaults)
    pipeline = Pipeline(domain, stages, attempts)
    new_draft = partial(FloorDraft, request)
    seed = request.stream_seed or request.seed
    return pipeline.run(new_draft, seed, request.depth, trace, key).freeze()


def stage_names(recipe: Recipe) -> tuple[str, ...]:
    return tuple(name for name, _ in _stages_of(recipe))


def _stages_of(recipe: Recipe) -> tuple[tuple[str, StageFunction], ...]:
    after_layout = ((name, STAGES[name]) for name in recipe.stages + recipe.add_stages)
    return ("deal", deal_vaults), *layout_named(recipe.layout).stages, *after_layout


@lru_cache(maxsize=64)
def _retrying(
    stages: tuple[tuple[str, StageFunction], ...], redeal: bool
) -> list[Stage[FloorDraft]]:
    """Any stage that fails goes back to the deal, or to the layout if the vaults are fixed."""
    checked = list(stages)
    checked[-1] = stages[-1][0], partial(_then_require_space, stages[-1][1])
    return [Stage(name, run, retry_from=stages[0 if redeal else 1][0]) for name, run in checked]


def _then_require_space(stage: StageFunction, draft: FloorDraft, rng: DeterministicRNG) -> None:
    stage(draft, rng)
    if must_use_space(draft.recipe) and is_too_solid(draft.ground):
        cure = "ask for a smaller size, or for more rooms"
        raise Retry("less than a fifth of the floor is open", key="size", cure=cure)


def require_possible(recipe: Recipe) -> None:
    """Refuse a recipe that cannot be met, in one line with its file, the key and a cure."""
    try:
        _find_fault(recipe)
    except BadKey as fault:
        raise recipe_error(recipe, fault) from None


def origin_of(recipe: Recipe) -> str:
    return recipe.source or (f'the recipe "{recipe.id}"' if recipe.id else "the recipe")


def recipe_error(recipe: Recipe, fault: BadKey) -> ContentError:
    return ContentError(f"{origin_of(recipe)}: {fault}")


def _find_fault(recipe: Recipe) -> None:
    for key, names, known in (
        ("layout", (recipe.layout,), layout_names()),
        ("stages", recipe.stages, STAGES),
        ("add_stages", recipe.add_stages, STAGES),
        ("checks", recipe.checks or (), CHECKS),
    ):
        for name in names:
            if name not in known:
                cure = suggest(name, known) or f"; use one of {', '.join(known)}"
                raise BadKey((key,), f'there is no "{name}"{cure}')
    names = stage_names(recipe)
    if repeated := [name for name in names if names.count(name) > 1]:
        raise BadKey(("stages",), f'"{repeated[0]}" would run twice; take it out')
    if recipe.layout != "vault":
        _require_way_in(recipe)
    if "puzzle" in names and "roles" not in names[: names.index("puzzle")]:
        raise BadKey(("stages",), '"puzzle" needs "roles" before it')
    layout = layout_named(recipe.layout)
    layout.refuse(recipe)
    if not layout.takes_vaults and recipe.vaults.count and recipe.vaults.count.high:
        raise BadKey(("vaults",), f'the layout "{recipe.layout}" places none; leave the key out')
    most = layout.most_rooms(recipe)
    if recipe.rooms and recipe.rooms.low > most and not recipe.fits_size:
        raise BadKey(
            ("rooms",),
            f"{recipe.rooms.low} do not fit in {recipe.size};"
            f" ask for {most} at most, or for a larger size",
        )


def _require_way_in(recipe: Recipe) -> None:
    if ("stairs" in recipe.stages) == ("roles" in recipe.stages):
        raise BadKey(("stages",), 'a floor needs one way in; list either "stairs" or "roles"')
    fewest = 2 + (recipe.vaults.count.high if recipe.vaults.count else 0)
    if recipe.rooms and recipe.rooms.low < fewest:
        problem = "each of the two stairs, and each vault, needs a room of its own"
        raise BadKey(("rooms",), f"{problem}; ask for {fewest} or more")
