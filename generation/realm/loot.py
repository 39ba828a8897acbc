"""What a dungeon's enemies and its boss drop."""

from collections.abc import Sequence

from generation.content.model import Content
from generation.content.realm import PRIZED, DungeonTemplate
from generation.pipeline.rng import DeterministicRNG
from generation.realm.templates import loot_of
from generation.stages.odds import loot_table


def roll_loot(content: Content, template: DungeonTemplate, tier: int, rng: DeterministicRNG) -> str:
    return loot_table(content, "realm", tier, loot_of(template, content.realm)).roll(rng).id


def prizes_of(content: Content, template: DungeonTemplate) -> list[str]:
    """The items of a boss's table that are Rare or better."""
    table = dict.fromkeys(template.boss_loot)
    return [item for item in table if content.items[item].rarity in PRIZED]


def prizes_due(content: Content, template: DungeonTemplate, given: Sequence[str]) -> list[str]:
    """Those not yet `given`. Once all have been, any but the last, if there is another."""
    prizes = prizes_of(content, template)
    unused = [item for item in prizes if item not in given]
    return unused or [item for item in prizes if item != given[-1]] or prizes


def roll_boss_loot(
    content: Content,
    template: DungeonTemplate,
    tier: int,
    rng: DeterministicRNG,
    given: Sequence[str] = (),
) -> list[str]:
    """One of the prizes due, whatever in the boss's table is humbler, and a roll on the next
    tier's loot. A prize of a higher tier is held back until the others have been given.
    """
    due = prizes_due(content, template, given)
    tiers = {item: max(tier, min(content.items[item].tiers, default=1)) for item in due}
    prize = rng.choice([item for item in due if tiers[item] == min(tiers.values())])
    humbler = [item for item in template.boss_loot if content.items[item].rarity not in PRIZED]
    return [prize, *humbler, roll_loot(content, template, tier + 1, rng)]
