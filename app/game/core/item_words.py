"""Plain words for wands, runes, enchantments and shrines, made from their data."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.game.core.actor import Actor, Item
from app.game.core.inventory import is_curse_bound
from app.game.core.item_triggers import own_triggers, rune_triggers
from app.game.core.risks import is_a_cost, unknown_odds
from app.game.core.stat_words import bonus_phrases
from app.game.core.stats import item_bonuses
from app.game.core.trigger_words import describe_effects, describe_trigger
from app.game.core.triggers import trigger_power
from app.game.core.wands import most_charges, turns_per_charge, turns_to_next_charge
from generation.content.effects import Effect
from generation.content.model import Content
from generation.content.runes import RuneDef
from generation.words import counted

_SHAPES = {
    "bolt": "At a creature within {range}",
    "line": "Along a line of {range}",
    "cone": "In a cone of {range}",
    "burst": "All round you, to {radius}",
    "ball": "On a spot within {range}, and {radius} round it",
    "tile": "On a spot within {range}",
    "tunnel": "Straight ahead for {radius}",
    "self": "On you",
}
_TARGETS = {"self": "self", "bolt": "other"}


def describe_unknown(content: Content, viewer: Actor, kind: str) -> list[str]:
    harmful, possible = unknown_odds(content, viewer, kind)
    odds = f"Of the {possible} that it might be, {harmful} would do you harm."
    return [f"You will know this {kind} once you have used one.", *[odds] * (possible > 1)]


def describe_wand(content: Content, item: Item) -> list[str]:
    wand = content.items[item.id]
    where = _SHAPES[wand.shape].format(range=wand.range, radius=wand.radius)
    charges = counted(most_charges(content, item), "charge")
    coming = f" (next in {turns_to_next_charge(content, item)})" * bool(item.charges_used)
    does = describe_effects(content, wand.zap, _TARGETS.get(wand.shape, "foes"), "there")
    return [
        f"{where}: {does}.",
        f"Holds {charges}, and regains one in {turns_per_charge(content, item)} turns{coming}.",
    ]


def describe_curse(content: Content, item: Item) -> list[str]:
    return ["Cursed: once on, it stays on until enchanted."] * is_curse_bound(content, item)


def describe_rune(content: Content, rune: RuneDef) -> str:
    bonuses = [f"{', '.join(bonus_phrases(rune.bonuses)).capitalize()}."] * bool(rune.bonuses)
    return " ".join([*bonuses, *(describe_trigger(content, each) for each in rune.triggers)])


def enchantment_gains(content: Content, viewer: Actor, item: Item) -> list[str]:
    """What one more enchantment would change, in a few words each."""
    better = replace(item, plus=item.plus + 1)
    now, then = item_bonuses(content, item), item_bonuses(content, better)
    gains = ["comes off"] * is_curse_bound(content, item)
    gains += bonus_phrases({stat: amount - now.get(stat, 0) for stat, amount in then.items()})
    if content.items[item.id].zap:
        gains += ["+1 charge", f"every {turns_per_charge(content, better)} turns"]
    triggers = (own_triggers(content, i) + rune_triggers(content, i) for i in (item, better))
    for old, new in zip(*triggers, strict=True):
        if new.chance != old.chance:
            gains.append(f"fires {new.chance}%")
        elif new.power != old.power:
            gains.append(f"rolls {trigger_power(new, viewer.level)}")
    return gains


def describe_bargain(content: Content, effects: Sequence[Effect]) -> tuple[str, str]:
    """A shrine's boon, and its cost."""

    def words(effect: Effect) -> str:
        if effect.kind == "raise" and effect.stat:
            return "".join(bonus_phrases({effect.stat: effect.amount}))
        if effect.kind == "gold" and effect.amount < 0:
            return f"up to {-effect.amount} gold is taken"
        return describe_effects(content, [effect])

    boons = (words(effect) for effect in effects if not is_a_cost(content, effect))
    costs = (words(effect) for effect in effects if is_a_cost(content, effect))
    return ", ".join(boons), ", ".join(costs)
