"""Collecting loot, and using the chests, locked doors, shrines and traders on the way."""

from msgspec import Struct

from app.game.core.inventory import find_kind
from app.game.core.wands import charges_left
from app.game.grid.ai.exploring import can_unlock, loot_tiles, walk
from app.game.grid.ai.pack_management import place_enchantment
from app.game.grid.ai.shopping import best_prize, blessing_value, next_trade
from app.game.grid.commands import GridCommand, Interact, Search, Turn, Zap
from app.game.grid.state import tile_key
from app.game.grid.view import HeroView
from generation.model.geometry import heading, neighbours
from generation.model.things import Chest, Door, Shrine, Thing, Trader
from generation.model.tiles import TileSet

_MOST_TRIES = 30
_SEARCHES_PER_CHEST = 2


class Looter(Struct):
    """Counts its tries at each thing, by `tile_key`, and gives up. Make one for each floor."""

    tries: dict[int, int] = {}
    searches: dict[int, int] = {}

    def choose(
        self, view: HeroView, other_goals: TileSet, avoiding: TileSet | None = None
    ) -> GridCommand | None:
        """Use a wanted thing beside the hero, or step towards the nearest of all the goals."""
        if choice := best_prize(view) or place_enchantment(view):
            return choice
        wanted = {thing.at: thing for thing in self.wanted(view)}
        for at in neighbours(view.hero.at):
            if at in wanted:
                return self._use(view, wanted[at])
        goals = view.grid.tiles(wanted) | loot_tiles(view) | other_goals
        return walk(view, goals - avoiding if avoiding else goals)

    def wanted(self, view: HeroView) -> list[Thing]:
        return [t for t in view.unspent_of((Door, Chest, Shrine, Trader)) if self._wants(view, t)]

    def _wants(self, view: HeroView, thing: Thing) -> bool:
        if isinstance(thing, Door):
            return can_unlock(view, thing)
        usable = isinstance(thing, Shrine | Trader) or (
            isinstance(thing, Chest) and _can_open(view, thing)
        )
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
                return Interact(max(offered, key=lambda b: blessing_value(view, b), default=None))
            case Trader():
                if command := next_trade(view, thing):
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
        if not chest.locked:
            return Interact("open")
        if (wand := _opening_wand(view)) is not None:
            return Zap(wand, chest.at)
        return Interact("pick" if _has_picks(view) else "force")


def _can_open(view: HeroView, chest: Chest) -> bool:
    is_stuck = chest.locked and view.is_jammed(chest.at)
    return not is_stuck or _has_picks(view) or _opening_wand(view) is not None


def _has_picks(view: HeroView) -> bool:
    return find_kind(view.content, view.hero, "lockpick") is not None


def _opening_wand(view: HeroView) -> int | None:
    """The place in the pack of a charged wand that opens locks."""
    for index, item in enumerate(view.hero.pack):
        opens = any(effect.kind == "unlock" for effect in view.content.items[item.id].zap)
        if opens and charges_left(view.content, item):
            return index
    return None
