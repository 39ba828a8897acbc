"""The town's inn, market and smith."""

from app.game.core import trade
from app.game.core.actor import Item
from app.game.core.commands import Refusal
from app.game.core.conditions import cure
from app.game.core.inventory import add_to_pack, has_room_for, remove_one
from app.game.grid import turns
from app.game.grid.commands import Buy, Sell, Wait
from app.game.grid.state import TURN
from app.game.realm.commands import Craft, Sleep
from app.game.realm.events import Crafted, Slept
from app.game.realm.gear import held, lacking
from app.game.realm.worlds import OutdoorWorld
from generation.words import listed

_TURNS_ASLEEP = 6


def use_town(town: OutdoorWorld, command: Buy | Sell | Craft | Sleep, tick: int) -> None:
    """Each command takes a turn."""
    hero, wares = town.hero, town.content.realm.wares
    match command:
        case Buy(index) if not 0 <= index < len(wares):
            raise Refusal("The market has no such thing.")
        case Buy(index):
            trade.buy(town, hero, Item(wares[index]))
        case Sell(index):
            trade.sell(town, hero, index)
        case Craft(item):
            _craft(town, item, tick)
        case Sleep():
            cure(town, hero)
            hero.hp, hero.mana = hero.max_hp, hero.max_mana
            hero.energy -= _TURNS_ASLEEP * TURN
            town.emit(Slept())
    turns.act(town, Wait())


def _craft(town: OutdoorWorld, item: str, tick: int) -> None:
    content, hero = town.content, town.hero
    if (recipe := content.realm.recipes.get(item)) is None:
        raise Refusal("The smith cannot make that.")
    if short := lacking(content, item, held(hero)):
        wanted = (f"{count} more {content.items[part].name}" for part, count in short.items())
        raise Refusal(f"The smith needs {listed(wanted)}.")
    if not has_room_for(content, hero, Item(item)):
        raise Refusal("Your pack is full.")
    for part, count in recipe.needs.items():
        for _ in range(count):
            remove_one(hero, next(n for n, stack in enumerate(hero.pack) if stack.id == part))
    add_to_pack(content, hero, Item(item))
    town.emit(Crafted(tick, item, recipe.grade, content.items[item].name))
