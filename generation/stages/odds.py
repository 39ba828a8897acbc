"""How likely each monster, item and trap is on a floor."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import Generic, TypeVar

from generation.content.creatures import MonsterDef
from generation.content.effects import TrapDef
from generation.content.fields import Game
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.recipe import LootSettings, MonsterSettings, Recipe
from generation.errors import ContentError
from generation.pipeline.rng import DeterministicRNG

T = TypeVar("T")

_ADDED_ITEM_WEIGHT = 14


class Table(Generic[T]):
    """Entries to roll for, each by its weight. If none has any weight, all are alike."""

    def __init__(self, entries: Sequence[T], weights: Iterable[float]) -> None:
        self.entries, totals = entries, list(accumulate(weights))
        self._totals = totals if totals[-1] else list(range(1, len(totals) + 1))

    def roll(self, rng: DeterministicRNG, best_of: int = 1) -> T:
        """Of several rolls, the one that comes last in the table wins."""
        drawn = max([rng.random() for _ in range(best_of)]) if best_of > 1 else rng.random()
        return self.entries[bisect(self._totals, drawn * self._totals[-1])]


def _require(found: Sequence[object], table: str, game: Game, tier: int) -> None:
    if not found:
        raise ContentError(f"[{table}] has nothing for tier {tier} of the {game.title()}; add some")


def monster_table(content: Content, recipe: Recipe) -> Table[MonsterDef]:
    return _monster_table(content, recipe.game, recipe.tier, recipe.challenge, recipe.monsters)


@lru_cache(maxsize=64)
def _monster_table(
    content: Content, game: Game, tier: int, level: int, settings: MonsterSettings
) -> Table[MonsterDef]:
    if settings.pool:
        return Table([content.monsters[name] for name in settings.pool], [1] * len(settings.pool))
    own, stragglers = content.monster_pool(game, tier), content.monster_pool(game, tier - 1)
    _require(own, "monsters", game, tier)
    share = settings.stragglers / 100 if stragglers else 0
    weights = _by_strength(own, level, 1 - share) + _by_strength(stragglers, level, share)
    return Table(own + stragglers, weights)


def _by_strength(monsters: list[MonsterDef], level: int, total: float) -> list[float]:
    """A monster is commonest where it is a fair fight, and rare where it is too strong."""
    gaps = (monster.level - level for monster in monsters)
    rarity = (1 + 2 * gap * gap if gap > 0 else 1 - gap / 2 for gap in gaps)
    weights = [monster.weight / rare for monster, rare in zip(monsters, rarity, strict=True)]
    return [total * weight / fsum(weights) for weight in weights]


@lru_cache(maxsize=128)
def loot_table(content: Content, game: Game, tier: int, settings: LootSettings) -> Table[ItemDef]:
    """From the cheapest item to the dearest."""
    weights: dict[str, float] = {name: settings.pool.count(name) for name in settings.pool}
    weights = weights or {item.id: item.weight for item in content.loot_table(game, tier)}
    for item in (content.items[name] for name in settings.add_to_pool):
        if tier in item.tiers or not item.tiers:
            weights[item.id] = _ADDED_ITEM_WEIGHT
    weights = weights or dict.fromkeys(settings.fallback, 1)
    items = sorted((content.items[name] for name in weights), key=lambda item: item.price)
    _require(items, "items", game, tier)
    for rarity, share in settings.rarity[:tier][-1] if settings.rarity else ():
        alike = [item.id for item in items if item.rarity == rarity]
        total = fsum(weights[name] for name in alike)
        weights |= {name: share * weights[name] / total for name in alike}
    tilt = (
        1 + settings.price_bias / 100 * (2 * rank / len(items) - 1) for rank in range(len(items))
    )
    return Table(items, (weights[item.id] * bias for item, bias in zip(items, tilt, strict=True)))


@lru_cache(maxsize=128)
def ids_in(table: Table[ItemDef]) -> frozenset[str]:
    return frozenset(item.id for item in table.entries)


def trap_pool(content: Content, recipe: Recipe) -> list[TrapDef]:
    """Of those that the recipe names, the ones of its tier are preferred."""
    return _trap_pool(content, recipe.game, recipe.tier, recipe.traps.pool)


@lru_cache(maxsize=64)
def _trap_pool(content: Content, game: Game, tier: int, pool: tuple[str, ...]) -> list[TrapDef]:
    named = [content.traps[name] for name in pool]
    traps = [trap for trap in named if tier in trap.tiers] or named or content.trap_pool(game, tier)
    _require(traps, "traps", game, tier)
    return traps
