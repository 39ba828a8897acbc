"""Collecting loot, and using the chests, locked doors, shrines and traders on the way."""

from msgspec import Struct
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.inventory import find_kind, has_room_for
from app.game.core.trade import buying_price
from app.game.grid.ai.exploring import can_unlock, loot_tiles, walk
from app.game.grid.ai.pack_management import spare_gear
from app.game.grid.commands import Buy, GridCommand, Interact, Search, Sell, Turn
from app.game.grid.state import tile_key
from app.game.grid.view import HeroView
from generation.model.geometry import heading, neighbours
from generation.model.things import Chest, Door, Shrine, Thing, Trader
from generation.model.tiles import TileSet

_MOST_TRIES = 30
_SEARCHES_PER_CHEST = 2
_GAIN_WORTH_BUYING = 0.06
_WORTH_STOCKING = {"heal", "enchant", "raise"}


class Looter(Struct):
    """Counts its tries at each thing, by `tile_key`, and gives up. Make one for each floor."""

    tries: dict[int, int] = {}
    searches: dict[int, int] = {}

    def choose(
        self, view: HeroView, other_goals: TileSet, avoiding: TileSet | None = None
    ) -> GridCommand | None:
        """Use a wanted thing beside the hero, or step towards the nearest of all the goals."""
        wanted = {thing.at: thing for thing in self.wanted(view)}
        for at in neighbours(view.hero.at):
            if at in wanted:
                return self._use(view, wanted[at])
        goals = view.grid.tiles(wanted) | loot_tiles(view) | other_goals
        return walk(view, goals - avoiding if avoiding else goals)

    def wanted(self, view: HeroView) -> list[Thing]:
        return [thing for thing, spent in view.things() if not spent and self._wants(view, thing)]

    def _wants(self, view: HeroView, thing: Thing) -> bool:
        if isinstance(thing, Door):
            return can_unlock(view, thing)
        usable = isinstance(thing, Chest | Shrine | Trader)
        return usable and self.tries.get(tile_key(thing.at), 0) < _MOST_TRIES

    def _use(self, view: HeroView, thing: Thing) -> GridCommand:
        way, key = heading(view.hero.at, thing.at), tile_key(thing.at)
        if view.hero.facing != way:
            return Turn(way)
        self.tries[key] = self.tries.get(key, 0) + 1
        match thing:
            case Chest():
                return self._open(view, thing)
            case Shrine():
                offered = view.blessings_at(thing.at)
                return Interact(max(offered, key=lambda b: _blessing_value(view, b), default=None))
            case Trader():
                if command := _next_trade(view, thing):
                    return command
                self.tries[key] = _MOST_TRIES
                return Interact()
        return Interact("key")

    def _open(self, view: HeroView, chest: Chest) -> GridCommand:
        if chest.trapped:
            return Interact("disarm")
        key = tile_key(chest.at)
        if (searches := self.searches.get(key, 0)) < _SEARCHES_PER_CHEST:
            self.searches[key] = searches + 1
            return Search()
        picks = find_kind(view.content, view.hero, "lockpick") is not None
        return Interact(("pick" if picks else "force") if chest.locked else "open")


def _blessing_value(view: HeroView, blessing: str) -> float:
    effects = view.content.blessings[blessing].effects
    gifts = dict(view.hero.gifts)
    for effect in effects:
        if stat := effect.stat or ("damage" if effect.kind == "enchant" else None):
            gifts[stat] = gifts.get(stat, 0) + effect.amount
    return view.gear_appraiser.rating(view.refreshed(replace(view.hero, gifts=gifts)))


def _next_trade(view: HeroView, trader: Trader) -> Buy | Sell | None:
    content, hero = view.content, view.hero
    for index in spare_gear(view):
        if view.gear_appraiser.gain(hero, hero.pack[index]) < 0:
            return Sell(index)
    for index, item in enumerate(map(Item, trader.items)):
        useful = any(effect.kind in _WORTH_STOCKING for effect in content.items[item.id].effects)
        affordable = buying_price(content, hero, item) <= hero.gold
        if (
            affordable
            and has_room_for(content, hero, item)
            and (useful or view.gear_appraiser.gain(hero, item) > _GAIN_WORTH_BUYING)
        ):
            return Buy(index)
    return None
