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
    copies = 1 if item.artifact or item.kind == "wand" else COPIES_IN_A_RUN
    return depth in _dealt_to(seed, item.id, item.tiers, copies)


@lru_cache(maxsize=256)
def _dealt_to(seed: str, item_id: str, tiers: tuple[int, ...], copies: int) -> list[int]:
    """Every floor of a run asks about much the same gear."""
    depths, drawn, dealt = list(_depths(tiers)), stable_hash(seed, "gear", item_id), []
    for _ in range(min(len(depths), copies)):
        drawn, place = divmod(drawn, len(depths))
        dealt.append(depths.pop(place))
    return dealt


@lru_cache(maxsize=64)
def _depths(tiers: tuple[int, ...]) -> tuple[int, ...]:
    """An item of no tier is in a table only because a recipe names it, and may come anywhere."""
    of_tiers = (tier.depths for tier in TIERS if tier.number in tiers or not tiers)
    return tuple(depth for depths in of_tiers for depth in depths if depth != THRONE_DEPTH)
