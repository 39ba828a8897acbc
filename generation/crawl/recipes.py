"""The recipe for each floor of the Crawl: its tier's, with `[crawl]` and the depth laid over it."""

from dataclasses import replace
from functools import lru_cache

from generation.builder import require_possible
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.schema import BadKey
from generation.content.spans import Span
from generation.crawl.tiers import THRONE, THRONE_DEPTH, Tier, tier_at
from generation.errors import ContentError
from generation.pipeline.rng import stable_hash

_STRAGGLING = (2, 0.7, 0.2)
"""By floor of the tier. Stragglers soften the step down into a new one, then thin out."""
_PRICE_BIAS_PER_FLOOR = 40
"""A tier's first floor leans to the cheap end of its loot, and its last to the dear end."""


def recipe_for(content: Content, seed: str, depth: int) -> Recipe:
    if depth == THRONE_DEPTH:
        return _throne(content)
    return _recipe(content, depth, trader=depth == _trader_depth(seed, tier_at(depth)))


@lru_cache(maxsize=4)
def _throne(content: Content) -> Recipe:
    recipe = content.recipes[THRONE]
    if recipe.layout != "vault":
        problem = 'the last floor is one authored map; write layout = "vault"'
        raise ContentError(str(BadKey(("recipes", THRONE, "layout"), problem)))
    require_possible(recipe)
    return recipe


@lru_cache(maxsize=16)
def _trader_depth(seed: str, tier: Tier) -> int:
    """Never floor 1, where nobody has any gold."""
    depths = [depth for depth in tier.depths if depth > 1]
    return depths[stable_hash(seed, "trader", tier.number) % len(depths)]


@lru_cache(maxsize=64)
def _recipe(content: Content, depth: int, trader: bool) -> Recipe:
    tier, tuned = tier_at(depth), content.crawl
    base = content.recipes[tier.theme]
    require_possible(base)
    loops = Span(tuned.loops - 1, tuned.loops + 1) if tuned.loops else Span(0, 0)
    stragglers = min(tuned.stragglers * _STRAGGLING[depth - tier.depths.start], 100)
    price_bias = _PRICE_BIAS_PER_FLOOR * (depth - tier.depths[-2])
    # The first floor has the tier's lesson, and no mood or darkness to hide it.
    terrain = replace(base.terrain, mood_chance=0, dark_rooms=0) if depth == 1 else base.terrain
    if depth > 1 or not tuned.crowding:
        terrain = replace(terrain, lesson_props=())
    return replace(
        base,
        terrain=terrain,
        tier=tier.number,
        level=depth,
        room_size=tuned.room_size,
        corridors=replace(base.corridors, loops=loops),
        doors=replace(base.doors, locks=tuned.locks, seals=tuned.mechanisms),
        secrets=replace(base.secrets, shortcuts=tuned.shortcuts),
        features=replace(base.features, trader=trader),
        monsters=replace(
            base.monsters, crowding=tuned.crowding, wanderers=tuned.wanderers, stragglers=stragglers
        ),
        loot=replace(base.loot, riches=tuned.riches, price_bias=price_bias),
    )
