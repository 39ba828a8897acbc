"""What a bot takes from a trader, a shrine or a row of prizes."""

from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.inventory import has_room_for
from app.game.core.risks import harms_user
from app.game.core.trade import buying_price, service_price, worth
from app.game.grid.ai.pack_management import spare_gear
from app.game.grid.commands import Buy, BuyService, Sell, TakePrize
from app.game.grid.state import items_in
from app.game.grid.view import HeroView
from generation.model.things import Trader

_GAIN_WORTH_BUYING = 0.06
_WORTH_STOCKING = {"heal", "enchant", "raise"}
_PRICE_FOR_A_GAIN = 2000
_RISK_OF_A_SUMMONS = 0.9


def next_trade(view: HeroView, trader: Trader) -> Buy | Sell | BuyService | None:
    content, hero = view.content, view.hero
    for index in spare_gear(view):
        if view.gear_appraiser.gain(hero, hero.pack[index]) < 0:
            return Sell(index)
    for index, item in enumerate(items_in(content, trader)):
        affordable = buying_price(content, hero, item) <= hero.gold
        if affordable and has_room_for(content, hero, item) and _is_worth_buying(view, item):
            return Buy(index)
    return next(filter(lambda each: _can_pay(view, each), _services_wanted(view)), None)


def _is_worth_buying(view: HeroView, item: Item) -> bool:
    kind = view.content.items[item.id]
    if any(effect.kind in _WORTH_STOCKING for effect in kind.effects):
        return not harms_user(view.content, kind)
    return view.gear_appraiser.gain(view.hero, item) > _GAIN_WORTH_BUYING


def _services_wanted(view: HeroView) -> list[BuyService]:
    hero, best = view.hero, view.gear_appraiser.best_to_enchant(view.hero)
    wanted = [BuyService("enchant", best)] if best else []
    wanted += (BuyService("identify", n) for n, i in enumerate(hero.pack) if i.id in hero.disguises)
    return wanted + [
        BuyService("recharge", n) for n, item in enumerate(hero.pack) if item.charges_used
    ]


def _can_pay(view: HeroView, order: BuyService) -> bool:
    price = service_price(view.content, view.hero, order.service, order.place)
    return price is not None and price <= view.hero.gold


def best_prize(view: HeroView) -> TakePrize | None:
    """Of those on offer underfoot, and for which there is room."""
    content, hero = view.content, view.hero

    def value(item: Item) -> float:
        return (
            max(0, view.gear_appraiser.gain(hero, item)) + worth(content, item) / _PRICE_FOR_A_GAIN
        )

    piles = [pile for pile in view.prizes() if has_room_for(content, hero, pile.items[0])]
    best = max(piles, key=lambda pile: value(pile.items[0]), default=None)
    return TakePrize(best.at) if best else None


def blessing_value(view: HeroView, blessing: str) -> float:
    """The hero's rating once it is taken, cost and all."""
    gifts, safety = dict(view.hero.gifts), 1.0
    for effect in view.content.blessings[blessing].effects:
        if stat := effect.stat or ("damage" if effect.kind == "enchant" else None):
            gifts[stat] = gifts.get(stat, 0) + effect.amount
        safety *= _RISK_OF_A_SUMMONS if effect.kind in ("summon", "alarm") else 1
    return safety * view.gear_appraiser.rating(view.refreshed(replace(view.hero, gifts=gifts)))
