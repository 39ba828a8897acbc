"""Dealing with the trader whom the hero faces."""

from msgspec.structs import replace

from app.game.core import trade
from app.game.core.commands import Refusal
from app.game.grid.commands import Buy, BuyService, Sell
from app.game.grid.fixtures import faced
from app.game.grid.state import items_in
from app.game.grid.world import World
from generation.model.things import Trader


def trade_with(world: World, command: Buy | BuyService | Sell) -> None:
    fixture = faced(world)
    if fixture is None or not isinstance(fixture.thing, Trader):
        raise Refusal("There is nobody there to trade with.")
    match command:
        case Buy(index):
            _buy(world, fixture.thing, index)
        case BuyService(service, place):
            trade.buy_service(world, world.hero, service, place)
        case Sell(index):
            trade.sell(world, world.hero, index)


def _buy(world: World, trader: Trader, index: int) -> None:
    if not 0 <= index < len(trader.items):
        raise Refusal("The trader has no such thing.")
    trade.buy(world, world.hero, items_in(world.content, trader)[index])
    left = trader.items[:index] + trader.items[index + 1 :]
    sold = world.change(replace(trader, items=left)).sold_rows
    sold.append([row for row in range(len(trader.items) + len(sold)) if row not in sold][index])
