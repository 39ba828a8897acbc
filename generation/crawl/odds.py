"""How likely each monster and item is at each depth."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import Generic, TypeVar

from msgspec import Struct

from generation.content.creatures import MonsterDef
from generation.content.effects import TrapDef
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.crawl.tiers import tier_at
from generation.errors import ContentError
from generation.pipeline.rng import DeterministicRNG

T = TypeVar("T")

_STRAGGLING = (2, 0.7, 0.2)
"""By floor of the tier. Stragglers soften the step down into a new one, then thin out."""


class Table(Generic[T]):
    def __init__(self, entries: Sequence[T], weights: Iterable[float]) -> None:
        *totals, total = accumulate(weights)
        self._entries, self._cuts = entries, [each / total for each in totals]

    def roll(self, rng: DeterministicRNG) -> T:
        return self._entries[bisect(self._cuts, rng.random())]

    def best_of_three(self, rng: DeterministicRNG) -> T:
        """Of three rolls, the one that comes last in the table."""
        return self._entries[bisect(self._cuts, max(rng.random(), rng.random(), rng.random()))]


class Odds(Struct, frozen=True):
    monsters: Table[MonsterDef]
    """Stragglers from the tier before included."""
    monster_tiers: dict[str, int]
    """By id, for all that may be met here, even if only a vault names them."""
    loot: Table[ItemDef]
    """From cheapest to dearest."""
    loot_ids: frozenset[str]
    traps: list[TrapDef]


@lru_cache(maxsize=64)
def odds_at(content: Content, depth: int) -> Odds:
    tier = tier_at(depth)
    monsters = content.monster_pool("crawl", tier.number)
    loot = sorted(content.loot_table("crawl", tier.number), key=lambda item: item.price)
    traps = content.trap_pool("crawl", tier.number)
    for table, found in (("monsters", monsters), ("items", loot), ("traps", traps)):
        if not found:
            raise ContentError(
                f"[{table}] has nothing for tier {tier.number} of the Crawl; add some"
            )
    # A tier's first floor leans to the cheap end of its table, and its last to the dear end.
    lean = 0.4 * (depth - tier.depths[-2])
    tilt = (1 + lean * (2 * rank / len(loot) - 1) for rank in range(len(loot)))
    stragglers = content.monster_pool("crawl", tier.number - 1)
    straggling = _STRAGGLING[min(max(depth - tier.depths.start, 0), len(_STRAGGLING) - 1)]
    share = min(content.crawl.stragglers * straggling / 100, 1) if stragglers else 0
    weights = _by_strength(monsters, depth, 1 - share) + _by_strength(stragglers, depth, share)
    return Odds(
        Table(monsters + stragglers, weights),
        {
            each.id: each.tier
            for each in content.monsters.values()
            if not each.boss and tier.number - each.tier in (0, 1)
        },
        Table(loot, (item.weight * bias for item, bias in zip(loot, tilt, strict=True))),
        frozenset(item.id for item in loot),
        traps,
    )


def _by_strength(monsters: list[MonsterDef], depth: int, total: float) -> list[float]:
    """A monster is commonest where it is a fair fight, and rare above that."""
    gaps = (monster.level - depth for monster in monsters)
    rarity = (1 + 2 * gap * gap if gap > 0 else 1 - gap / 2 for gap in gaps)
    weights = [monster.weight / rare for monster, rare in zip(monsters, rarity, strict=True)]
    return [total * weight / fsum(weights) for weight in weights]
