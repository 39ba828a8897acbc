"""A wand's charges, which come back with time."""

from app.game.core.actor import Actor, Item
from app.game.core.context import RulesContext
from app.game.core.events import Recharged
from generation.content.model import Content

_QUICKER_PERCENT = 25
"""How much faster a wand recharges for each enchantment."""


def most_charges(content: Content, wand: Item) -> int:
    return max(1, content.items[wand.id].charges + wand.plus)


def charges_left(content: Content, wand: Item) -> int:
    return max(0, most_charges(content, wand) - wand.charges_used)


def turns_per_charge(content: Content, wand: Item) -> int:
    speed = 100 + _QUICKER_PERCENT * max(0, wand.plus)
    return max(1, content.items[wand.id].recharge * 100 // speed)


def turns_to_next_charge(content: Content, wand: Item) -> int:
    return max(1, turns_per_charge(content, wand) - wand.recharge_turns)


def recharge_wands(ctx: RulesContext, actor: Actor, turns: int = 1) -> None:
    """Let so many turns pass for every wand in the pack."""
    for wand in (item for item in actor.pack if item.charges_used):
        was_empty = not charges_left(ctx.content, wand)
        gained, wand.recharge_turns = divmod(
            wand.recharge_turns + turns, turns_per_charge(ctx.content, wand)
        )
        wand.charges_used = max(0, wand.charges_used - gained)
        if not wand.charges_used:
            wand.recharge_turns = 0
        if gained and was_empty:
            ctx.emit(Recharged(ctx.content.items[wand.id].name))


def refill(ctx: RulesContext, wand: Item) -> None:
    if wand.charges_used:
        wand.charges_used = wand.recharge_turns = 0
        ctx.emit(Recharged(ctx.content.items[wand.id].name))
