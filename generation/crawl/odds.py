"""How likely each monster and item is at each depth."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from generation.content.creatures import MonsterDef
from generation.content.effects import TrapDef
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.crawl.tiers import tier_at
from generation.errors import ContentError
from generation.rng import DeterministicRNG

T = TypeVar("T")


class Table(Generic[T]):
    def __init__(self, entries: Sequence[T], weights: Iterable[float]) -> None:
        self.entries, self._totals = entries, list(accumulate(weights))

    def roll(self, rng: DeterministicRNG) -> T:
        totals = self._totals
        return self.entries[bisect(totals, rng.random() * totals[-1], 0, len(totals) - 1)]


class Odds(NamedTuple):
    monsters: Table[MonsterDef]
    stragglers: Table[MonsterDef]
    """The tier before's, or none."""
    loot: Table[ItemDef]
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
    return Odds(
        _by_strength(monsters, depth),
        _by_strength(content.monster_pool("crawl", tier.number - 1), depth),
        Table(loot, (item.weight * bias for item, bias in zip(loot, tilt, strict=True))),
        frozenset(item.id for item in loot),
        traps,
    )


def _by_strength(monsters: list[MonsterDef], depth: int) -> Table[MonsterDef]:
    """A monster is commonest where it is a fair fight, and rare above that."""
    gaps = (monster.level - depth for monster in monsters)
    rarity = (1 + 2 * gap * gap if gap > 0 else 1 - gap / 2 for gap in gaps)
    return Table(monsters, (m.weight / rare for m, rare in zip(monsters, rarity, strict=True)))
