"""The Spire's weights for rating gear, and its descriptions of items."""

import re

from app.game.core.actor import Actor, Item
from app.game.core.appraisal import GearAppraiser, GearWeights
from app.game.core.context import RulesContext
from app.game.core.describe import compare_item, describe_item, sentence
from app.game.core.effect_words import effect_phrases
from app.game.core.inventory import displaced_by
from app.game.core.stat_words import bonus_phrases
from generation.content.effects import Effect
from generation.content.model import Content

_DISTANCE = re.compile(r" within \d+ of (it|the foe)")
"""A rune shared with the Crawl may have a radius, which means nothing where there are no tiles."""

SPIRE_WEIGHTS = GearWeights(
    foe_armour=lambda level: 8 + level * 2 // 3,
    foe_accuracy=lambda level: 2 + level,
    unavoidable=0.4,
    spell_damage=lambda hero: 5 + 2 * hero.level + hero.stat("power") + hero.max_mana / 8,
    casting=3,
    price_to_double=20_000,
    on_a_grid=False,
)


def appraiser(ctx: RulesContext) -> GearAppraiser:
    return GearAppraiser(ctx, SPIRE_WEIGHTS)


def effect_words(content: Content, effects: tuple[Effect, ...]) -> list[str]:
    """The core's phrases, and those for effects that it leaves to an entry's own text."""
    words = []
    for effect in effects:
        if effect.kind in ("heal", "mana") and effect.percent:
            words.append(
                f"regain {effect.percent}% {'health' if effect.kind == 'heal' else 'mana'}"
            )
        elif effect.kind == "raise" and effect.stat:
            lasting = " for good" * effect.stat.startswith("max_")
            words += [each + lasting for each in bonus_phrases({effect.stat: effect.amount})]
        elif effect.kind == "enchant":
            words.append(f"{effect.amount:+} to your weapon")
        else:
            words += effect_phrases(content, (effect,))
    return words


def description(content: Content, hero: Actor, item: Item) -> list[str]:
    definition = content.items[item.id]
    words = [_DISTANCE.sub("", each) for each in describe_item(content, hero, item)]
    if effects := effect_words(content, definition.effects):
        words.append(sentence(effects + ["to every foe"] * (definition.affects == "foes")))
    return words


def changes(ctx: RulesContext, hero: Actor, item: Item) -> list[tuple[str, str, str, bool]]:
    """Nobody sneaks in the Spire."""
    return [change for change in compare_item(ctx, hero, item) if change[0] != "stealth"]


def item_words(ctx: RulesContext, hero: Actor, item: Item) -> str:
    """What an item is, and what wearing it would change."""
    words = description(ctx.content, hero, item)
    changed = [f"{what} {now}→{then}" for what, now, then, _ in changes(ctx, hero, item)]
    worn = (hero.gear[slot] for slot in displaced_by(ctx.content, hero, ctx.content.items[item.id]))
    lost = (each.rune for each in worn if each.rune and each.rune != item.rune)
    changed += [f"you lose your rune of {ctx.content.runes[rune].name}" for rune in lost]
    if changed:
        words.append(f"Worn: {', '.join(changed)}.")
    return " ".join(words)
