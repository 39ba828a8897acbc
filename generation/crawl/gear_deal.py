"""Which gear may be rolled on which floor.

Each piece is dealt, by a hash of seed and id, to two of the floors whose table holds it, and a
wand or an artifact to one. So no floor needs to know what the others rolled.
"""

from functools import lru_cache

from generation.content.items import ItemDef
from generation.crawl.tiers import THRONE_DEPTH, TIERS
from generation.pipeline.rng import stable_hash

COPIES_IN_A_RUN = 2


def is_dealt(seed: str, depth: int, item: ItemDef) -> bool:
    depths, drawn = list(_depths(item.tiers)), stable_hash(seed, "gear", item.id)
    copies = 1 if item.artifact or item.kind == "wand" else COPIES_IN_A_RUN
    for _ in range(min(len(depths), copies)):
        drawn, place = divmod(drawn, len(depths))
        if depths.pop(place) == depth:
            return True
    return False


@lru_cache(maxsize=64)
def _depths(tiers: tuple[int, ...]) -> tuple[int, ...]:
    """An item of no tier is in a table only because a recipe names it, and may come anywhere."""
    of_tiers = (tier.depths for tier in TIERS if tier.number in tiers or not tiers)
    return tuple(depth for depths in of_tiers for depth in depths if depth != THRONE_DEPTH)
