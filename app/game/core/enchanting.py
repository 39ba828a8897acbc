"""Enchantments, which wait until their owner picks an item, and runes that are given in play."""

from collections.abc import Iterator

from app.game.core.actor import Actor, Item, Place
from app.game.core.commands import Refusal
from app.game.core.context import RulesContext
from app.game.core.events import Enchanted, EnchantmentGained, RuneGained
from app.game.core.inventory import SLOTS, item_at, item_name
from app.game.core.stats import refresh
from generation.content.fields import Game
from generation.content.items import GEAR_KINDS
from generation.content.model import Content
from generation.content.runes import roll_rune


def can_enchant(content: Content, item: Item) -> bool:
    return content.items[item.id].kind in GEAR_KINDS


def enchantable(content: Content, actor: Actor) -> Iterator[tuple[Place, Item]]:
    """What is worn comes first."""
    yield from ((slot, actor.gear[slot]) for slot in SLOTS if slot in actor.gear)
    yield from ((n, item) for n, item in enumerate(actor.pack) if can_enchant(content, item))


def gain_enchantments(ctx: RulesContext, actor: Actor, count: int) -> None:
    actor.enchantments += count
    ctx.emit(EnchantmentGained(actor.enchantments))


def place_enchantment(ctx: RulesContext, actor: Actor, place: Place) -> None:
    if not actor.enchantments:
        raise Refusal("You have no enchantment to give.")
    enchant(ctx, actor, place)
    actor.enchantments -= 1


def enchant(ctx: RulesContext, actor: Actor, place: Place) -> None:
    """It also lets a cursed item come off."""
    item = item_at(actor, place)
    if not can_enchant(ctx.content, item):
        raise Refusal("Only gear and wands can be enchanted.")
    item.plus, item.curse_lifted = item.plus + 1, bool(item.rune)
    refresh(ctx, actor)
    ctx.emit(Enchanted(item_name(ctx.content, actor, item)))


def inscribe(ctx: RulesContext, actor: Actor, game: Game, *, curse: bool) -> None:
    """Put a rune or a curse on a worn item that has neither."""
    content = ctx.content
    bare = [actor.gear[slot] for slot in SLOTS if slot in actor.gear and not actor.gear[slot].rune]
    for item in ctx.rng.shuffled(bare):
        if rune := roll_rune(content.runes, game, content.items[item.id], ctx.rng, curse):
            was, item.rune = item_name(content, actor, item), rune
            refresh(ctx, actor)
            ctx.emit(RuneGained(was, item_name(content, actor, item), curse))
            return
    ctx.emit(RuneGained("", "", curse))
