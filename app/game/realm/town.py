"""The town's inn, market, smith and masons."""

from app.game.core import trade
from app.game.core.actor import Item
from app.game.core.commands import Refusal
from app.game.core.conditions import cure
from app.game.core.inventory import add_to_pack, has_room_for, item_name, remove_one
from app.game.core.stats import refresh
from app.game.grid import turns
from app.game.grid.commands import Buy, Sell, Wait
from app.game.grid.state import TURN
from app.game.realm.buildings import (
    has_service,
    masons_rate,
    price_of,
    repair_offer,
    unbuilt,
    wares_of,
)
from app.game.realm.commands import AddRune, Build, Craft, Repair, Sleep, TownCommand, UpgradeGear
from app.game.realm.events import Built, Crafted, Remark, Repaired, RuneAdded, Slept
from app.game.realm.gear import held, lacking
from app.game.realm.runeforge import forge_work
from app.game.realm.state import TOWN_HEALTH, State
from app.game.realm.worlds import OutdoorWorld
from generation.words import listed

_TURNS_ASLEEP = 2


def use_town(town: OutdoorWorld, state: State, seed: str, command: TownCommand) -> None:
    """Each command takes a turn."""
    hero, wares, tick = town.hero, wares_of(town.content, state.age), state.tick
    match command:
        case Buy(index) if not 0 <= index < len(wares):
            raise Refusal("The market has no such thing.")
        case Buy(index):
            trade.buy(town, hero, Item(wares[index]))
        case Sell(index):
            trade.sell(town, hero, index)
        case Craft(item):
            _craft(town, item, tick)
        case Build(building):
            _build(town, state, building)
        case Repair():
            _repair(town, state)
        case AddRune() | UpgradeGear():
            _use_forge(town, state, seed, command)
        case Sleep():
            cure(town, hero)
            hero.hp, hero.mana = hero.max_hp, hero.max_mana
            hero.energy -= _TURNS_ASLEEP * TURN
            state.tally.idle += _TURNS_ASLEEP + 1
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


def _build(town: OutdoorWorld, state: State, building_id: str) -> None:
    content, hero, age = town.content, town.hero, state.age
    building = next((each for each in unbuilt(content, age) if each.id == building_id), None)
    if building is None:
        raise Refusal("The town cannot build that.")
    price = price_of(content, age, building)
    _pay(town, price)
    age.buildings.append(building.id)
    hero.skills += [skill for skill in building.skills if skill not in hero.skills]
    refresh(town, hero)
    if state.orders.building == building.id:
        state.orders.building = None
    town.emit(Built(state.tick, building.id, building.name, price, building.text))


def _repair(town: OutdoorWorld, state: State) -> None:
    age = state.age
    if age.town_health == TOWN_HEALTH:
        raise Refusal("The town needs no repair.")
    points, price = repair_offer(age, town.hero.gold)
    _pay(town, price or masons_rate(age))
    age.town_health, age.repairs = age.town_health + points, age.repairs + 1
    town.emit(Repaired(state.tick, age.town_health, price))


def _use_forge(town: OutdoorWorld, state: State, seed: str, command: AddRune | UpgradeGear) -> None:
    content, hero = town.content, town.hero
    if not has_service(content, state.age, "runes"):
        raise Refusal("The town has no runeforge.")
    work = next((w for w in forge_work(content, hero, seed) if w.command == command), None)
    if work is None:
        raise Refusal("The runeforge does not offer that.")
    _pay(town, work.price)
    item = hero.gear[command.slot]
    if isinstance(command, AddRune):
        item.rune = command.rune
        town.emit(
            RuneAdded(state.tick, command.rune, work.name, item.id, content.items[item.id].name)
        )
    else:
        item.plus += 1
        town.emit(Remark(f"The forge hands back the {item_name(content, hero, item)}.", "good"))
    refresh(town, hero)


def _pay(town: OutdoorWorld, price: int) -> None:
    if price > town.hero.gold:
        raise Refusal(f"That costs {price} gold, and you have {town.hero.gold}.")
    town.hero.gold -= price
