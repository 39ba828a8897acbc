"""What a dungeon's enemies and its boss drop."""

from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.realm import PRIZED, DungeonTemplate
from generation.pipeline.rng import DeterministicRNG
from generation.realm.templates import loot_of
from generation.stages.odds import loot_table


def roll_loot(content: Content, template: DungeonTemplate, tier: int, rng: DeterministicRNG) -> str:
    return loot_table(content, "realm", tier, loot_of(template, content.realm)).roll(rng).id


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
