"""The loot tables, which the generator and the rules both roll on."""

from functools import lru_cache

from generation.content.items import ItemDef, Rarity
from generation.content.model import Content
from generation.content.realm import PRIZED, DungeonTemplate
from generation.pipeline.rng import DeterministicRNG

_TEMPLATE_WEIGHT = 14


@lru_cache(maxsize=128)
def _table(content: Content, own: tuple[str, ...], tier: int) -> dict[Rarity, dict[str, int]]:
    """For each rarity, its items and their weights."""
    table: dict[Rarity, dict[str, int]] = {}
    for item in content.loot_table("realm", tier):
        table.setdefault(item.rarity, {})[item.id] = item.weight
    for item in map(content.items.__getitem__, own):
        if tier in item.tiers or not item.tiers:
            table.setdefault(item.rarity, {})[item.id] = _TEMPLATE_WEIGHT
    return table


def roll_loot(content: Content, template: DungeonTemplate, tier: int, rng: DeterministicRNG) -> str:
    """First a rarity, by the tier's weights, and then an item of that rarity."""
    table = _table(content, template.loot, tier)
    odds: dict[Rarity, int] = next(reversed(content.realm.rarity[:tier]), {})
    if not table:
        return rng.choice(template.boss_loot)
    items = table[rng.weighted(list(table), (odds.get(rarity, 0) for rarity in table))]
    return rng.weighted(list(items), items.values())


def roll_boss_loot(
    content: Content, template: DungeonTemplate, tier: int, rng: DeterministicRNG
) -> list[str]:
    """One prize that is Rare or better, whatever in the boss's table is humbler, and a roll on
    the next tier's loot. A prize of a higher tier is held back, unless there is no other.
    """
    table = [content.items[item] for item in template.boss_loot]
    prizes = [item for item in table if item.rarity in PRIZED]
    prize: ItemDef = rng.choice([p for p in prizes if min(p.tiers, default=1) <= tier] or prizes)
    humbler = [item.id for item in table if item.rarity not in PRIZED]
    return [prize.id, *humbler, roll_loot(content, template, tier + 1, rng)]
