"""Plain words for wands, curses and unknown items, made from their data."""

from app.game.core.actor import Actor, Item
from app.game.core.inventory import binds
from app.game.core.risks import unknown_odds
from app.game.core.trigger_words import describe_effects
from app.game.core.wands import most_charges, turns_per_charge, turns_to_next_charge
from generation.content.model import Content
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


def describe_unknown(content: Content, viewer: Actor, kind: str) -> list[str]:
    harmful, possible = unknown_odds(content, viewer, kind)
    odds = f"Of the {possible} that it might be, {harmful} would do you harm."
    return [f"You will know this {kind} once you have used one.", *[odds] * (possible > 1)]


def describe_wand(content: Content, item: Item) -> list[str]:
    wand = content.items[item.id]
    where = _SHAPES[wand.shape].format(range=wand.range, radius=wand.radius)
    charges = counted(most_charges(content, item), "charge")
    coming = f" (next in {turns_to_next_charge(content, item)})" * bool(item.spent)
    does = describe_effects(content, wand.zap, "self" if wand.shape == "self" else "other")
    return [
        f"{where}: {does}.",
        f"Holds {charges}, and regains one in {turns_per_charge(content, item)} turns{coming}.",
    ]


def describe_curse(content: Content, item: Item) -> list[str]:
    rune = content.runes.get(item.rune)
    lines = [rune.text] if rune and rune.text else []
    return lines + ["Cursed: once on, it stays on until enchanted."] * binds(content, item)
