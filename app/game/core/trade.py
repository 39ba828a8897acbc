"""Buying and selling, at prices that follow charm."""

from app.game.core.actor import Actor, Item
from app.game.core.commands import Refusal
from app.game.core.context import RulesContext
from app.game.core.events import ItemHandled
from app.game.core.inventory import (
    add_to_pack,
    has_room_for,
    identify,
    item_name,
    pack_item,
    remove_one,
)
from generation.content.model import Content

_PER_ENCHANTMENT = 60
_UNKNOWN_WORTH = 20
_MOST_CHARM = 6


def worth(content: Content, item: Item) -> int:
    return content.items[item.id].price + _PER_ENCHANTMENT * item.plus


def buying_price(content: Content, buyer: Actor, item: Item) -> int:
    percent = 130 - 10 * min(_MOST_CHARM, buyer.stat("charm"))
    return max(1, worth(content, item) * percent // 100)


def selling_price(content: Content, seller: Actor, item: Item) -> int:
    """An unidentified item fetches a flat price, so that the price does not identify it."""
    value = _UNKNOWN_WORTH if item.id in seller.disguises else worth(content, item)
    return max(1, value * (30 + 4 * min(_MOST_CHARM, seller.stat("charm"))) // 100)


def buy(ctx: RulesContext, buyer: Actor, item: Item) -> None:
    price = buying_price(ctx.content, buyer, item)
    if price > buyer.gold:
        raise Refusal(f"That costs {price} gold, and you have {buyer.gold}.")
    if not has_room_for(ctx.content, buyer, item):
        raise Refusal("Your pack is full.")
    buyer.gold -= price
    add_to_pack(ctx.content, buyer, item)
    ctx.emit(ItemHandled("buy", ctx.content.items[item.id].name, price))
    identify(ctx, buyer, item.id)


def sell(ctx: RulesContext, seller: Actor, index: int) -> None:
    price = selling_price(ctx.content, seller, pack_item(seller, index))
    item = remove_one(seller, index)
    seller.gold += price
    ctx.emit(ItemHandled("sell", item_name(ctx.content, seller, item), price))
