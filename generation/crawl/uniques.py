"""Which unique turns up on which floor. As with vaults, a hash ranks them, so none comes twice."""

from functools import lru_cache

from generation.content.model import Content
from generation.crawl.tiers import Tier, tier_at
from generation.pipeline.rng import stable_hash


def unique_for(content: Content, seed: str, depth: int) -> str | None:
    return _deal(content, seed, tier_at(depth)).get(depth)


@lru_cache(maxsize=16)
def _deal(content: Content, seed: str, tier: Tier) -> dict[int, str]:
    """None is on floor 1, or on a floor that has a lair."""
    deck = sorted(_of_tier(content, tier), key=lambda name: stable_hash(seed, "unique", name))
    dealt, rolls = {}, stable_hash(seed, "uniques", tier.number)
    for depth in tier.depths:
        rolls, roll = divmod(rolls, 100)
        if deck and depth not in (1, tier.lair_depth) and roll < content.crawl.uniques:
            dealt[depth] = deck.pop(0)
    return dealt


@lru_cache(maxsize=16)
def _of_tier(content: Content, tier: Tier) -> list[str]:
    return [
        kind.id
        for kind in content.monsters.values()
        if kind.unique and kind.weight and kind.tier == tier.number and "crawl" in kind.games
    ]
