"""An item's triggers and its rune's, which grow with its enchantment."""

from dataclasses import replace
from functools import lru_cache

from app.game.core.actor import Item
from app.game.core.dice import dice
from generation.content.model import Content
from generation.content.triggers import Trigger, Triggers

CHANCE_PER_PLUS = 5


def own_triggers(content: Content, item: Item) -> Triggers:
    triggers = content.items[item.id].triggers
    return _strengthened(triggers, item.plus) if triggers and item.plus > 0 else triggers


def rune_triggers(content: Content, item: Item) -> Triggers:
    """Enchantment does not strengthen a curse."""
    if not item.rune:
        return ()
    rune = content.runes[item.rune]
    grows = item.plus > 0 and not rune.curse
    return _strengthened(rune.triggers, item.plus) if grows else rune.triggers


@lru_cache(maxsize=256)
def _strengthened(triggers: Triggers, plus: int) -> Triggers:
    return tuple(_stronger(trigger, plus) for trigger in triggers)


def _stronger(trigger: Trigger, plus: int) -> Trigger:
    """A trigger with a `chance` fires more often. Any other adds to its `power`."""
    if trigger.chance < 100:
        return replace(trigger, chance=min(100, trigger.chance + CHANCE_PER_PLUS * plus))
    power = dice(trigger.power)
    return replace(trigger, power=str(power.more(plus=plus))) if power.most else trigger
