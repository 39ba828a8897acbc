"""Buying, selling and a trader's services, at prices that follow charm."""

from typing import Literal

from msgspec.structs import replace

from app.game.core.actor import Actor, Item, Place
from app.game.core.commands import Refusal
from app.game.core.context import RulesContext
from app.game.core.enchanting import can_enchant, enchant
from app.game.core.events import ItemHandled, ServicePaid
from app.game.core.inventory import (
    add_to_pack,
    has_room_for,
    identify,
    item_at,
    item_name,
    pack_item,
    remove_one,
)
from app.game.core.wands import refill
from generation.content.model import Content

_PER_ENCHANTMENT = 60
_UNKNOWN_WORTH = 20
_MOST_CHARM = 6
_FIRST_ENCHANTMENT = 150
_EACH_ENCHANTMENT_AFTER = 100
_IDENTIFYING = 15
_A_CHARGE = 20

Service = Literal["enchant", "identify", "recharge"]


def worth(content: Content, item: Item) -> int:
    rune = content.runes[item.rune].price if item.rune else 0
    return max(0, content.items[item.id].price + _PER_ENCHANTMENT * item.plus + rune)


def _asking_price(buyer: Actor, value: int) -> int:
    return max(1, value * (130 - 10 * min(_MOST_CHARM, buyer.stat("charm"))) // 100)


def buying_price(content: Content, buyer: Actor, item: Item) -> int:
    return _asking_price(buyer, worth(content, item))


def selling_price(content: Content, seller: Actor, item: Item) -> int:
    """An unidentified item fetches a flat price, so that the price does not identify it."""
    value = _UNKNOWN_WORTH if item.id in seller.disguises else worth(content, item)
    return max(1, value * (30 + 4 * min(_MOST_CHARM, seller.stat("charm"))) // 100)


def _require_gold(buyer: Actor, price: int) -> None:
    if price > buyer.gold:
        raise Refusal(f"That costs {price} gold, and you have {buyer.gold}.")


def buy(ctx: RulesContext, buyer: Actor, item: Item) -> None:
    price = buying_price(ctx.content, buyer, item)
    _require_gold(buyer, price)
    if not has_room_for(ctx.content, buyer, item):
        raise Refusal("Your pack is full.")
    buyer.gold -= price
    add_to_pack(ctx.content, buyer, item)
    labelled = item_name(ctx.content, replace(buyer, disguises={}), item)
    ctx.emit(ItemHandled("buy", labelled, price))
    identify(ctx, buyer, item.id)


def sell(ctx: RulesContext, seller: Actor, index: int) -> None:
    price = selling_price(ctx.content, seller, pack_item(seller, index))
    item = remove_one(seller, index)
    seller.gold += price
    ctx.emit(ItemHandled("sell", item_name(ctx.content, seller, item), price))


def service_price(content: Content, buyer: Actor, service: Service, place: Place) -> int | None:
    """None if the item has no use for it. Each enchantment bought makes the next dearer."""
    item = item_at(buyer, place)
    enchanting = _FIRST_ENCHANTMENT + _EACH_ENCHANTMENT_AFTER * buyer.enchantments_bought
    value = {
        "enchant": enchanting * can_enchant(content, item),
        "identify": _IDENTIFYING * (item.id in buyer.disguises),
        "recharge": _A_CHARGE * item.charges_used,
    }[service]
    return _asking_price(buyer, value) if value else None


def buy_service(ctx: RulesContext, buyer: Actor, service: Service, place: Place) -> None:
    if (price := service_price(ctx.content, buyer, service, place)) is None:
        raise Refusal(f"The trader cannot {service} that.")
    _require_gold(buyer, price)
    buyer.gold -= price
    ctx.emit(ServicePaid(price))
    if service == "enchant":
        buyer.enchantments_bought += 1
        enchant(ctx, buyer, place)
    elif service == "identify":
        identify(ctx, buyer, item_at(buyer, place).id)
    else:
        refill(ctx, item_at(buyer, place))
