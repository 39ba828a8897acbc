"""Buying and selling, at prices that follow charm."""

from app.game.core.actor import Actor, Item
from app.game.core.commands import Refusal
from app.game.core.events import ItemHandled
from app.game.core.inventory import has_room_for, identify, item_name, packed, remove_one, stow
from app.game.core.referee import Referee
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
    """What the seller cannot name fetches a flat price, which gives nothing away."""
    value = _UNKNOWN_WORTH if item.id in seller.disguises else worth(content, item)
    return max(1, value * (30 + 4 * min(_MOST_CHARM, seller.stat("charm"))) // 100)


def buy(ref: Referee, buyer: Actor, item: Item) -> None:
    price = buying_price(ref.content, buyer, item)
    if price > buyer.gold:
        raise Refusal(f"That costs {price} gold, and you have {buyer.gold}.")
    if not has_room_for(ref.content, buyer, item):
        raise Refusal("Your pack is full.")
    buyer.gold -= price
    stow(ref.content, buyer, item)
    ref.emit(ItemHandled("buy", ref.content.items[item.id].name, price))
    identify(ref, buyer, item.id)


def sell(ref: Referee, seller: Actor, index: int) -> None:
    price = selling_price(ref.content, seller, packed(seller, index))
    item = remove_one(seller, index)
    seller.gold += price
    ref.emit(ItemHandled("sell", item_name(ref.content, seller, item), price))
