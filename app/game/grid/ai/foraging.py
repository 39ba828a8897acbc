"""Going over a floor: what is worth walking to, and what to do on getting there."""

from collections import Counter

from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.inventory import find_kind, has_room_for
from app.game.core.trade import buying_price
from app.game.grid.ai.fighting import walk
from app.game.grid.ai.upkeep import improvement, prowess, spare_gear
from app.game.grid.auto_travel import pickings
from app.game.grid.commands import Buy, GridCommand, Interact, Search, Sell, Turn
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, heading, neighbours
from generation.model.things import Chest, Door, Fountain, Rest, Shrine, Thing, Trader

_THIRSTY = 0.45
_MOST_TRIES = 30
_SEARCHES = 3
_WORTH_BUYING = 1.06
_WORTH_STOCKING = {"heal", "enchant", "raise"}


class Forager:
    """Make one for each floor."""

    def __init__(self) -> None:
        self._tries: Counter[Pos] = Counter()
        self._searches: Counter[Pos] = Counter()

    def choose(self, view: HeroView) -> GridCommand | None:
        """None once nothing is left on the floor that it wants and can reach."""
        wanted = [thing for thing, spent in view.things() if not spent and self._wants(view, thing)]
        goals = view.grid.tiles(thing.at for thing in wanted)
        for at in neighbours(view.hero.at):
            if at in goals and (known := view.thing(at)):
                return self._use(view, known.thing)
        return walk(view, goals | pickings(view) | view.frontier)

    def drink(self, view: HeroView) -> GridCommand | None:
        """Go to a fountain or a rest point, if the need is great and one is known."""
        if view.hero.health >= _THIRSTY:
            return None
        for thing, spent in view.things():
            if isinstance(thing, Fountain | Rest) and not spent:
                if thing.at in neighbours(view.hero.at):
                    return self._use(view, thing)
                if move := walk(view, view.grid.tile(thing.at)):
                    return move
        return None

    def _wants(self, view: HeroView, thing: Thing) -> bool:
        if isinstance(thing, Door):
            return thing.state == "locked" and thing.lock in view.keys
        return isinstance(thing, Chest | Shrine | Trader) and self._tries[thing.at] < _MOST_TRIES

    def _use(self, view: HeroView, thing: Thing) -> GridCommand:
        hero, way = view.hero, heading(view.hero.at, thing.at)
        if hero.facing != way:
            return Turn(way)
        self._tries[thing.at] += 1
        match thing:
            case Chest():
                return self._open(view, thing)
            case Shrine():
                return Interact(
                    max(view.blessings_at(thing.at), key=lambda b: _boon(view, b), default=None)
                )
            case Trader():
                if command := _haggle(view, thing):
                    return command
                self._tries[thing.at] = _MOST_TRIES
                return Interact()
        return Interact({"door": "key", "rest": "rest"}.get(thing.kind, "drink"))

    def _open(self, view: HeroView, chest: Chest) -> GridCommand:
        if chest.trapped:
            return Interact("disarm")
        if self._searches[chest.at] < _SEARCHES - 1:
            self._searches[chest.at] += 1
            return Search()
        picks = find_kind(view.content, view.hero, "lockpick") is not None
        return Interact(("pick" if picks else "force") if chest.locked else "open")


def _boon(view: HeroView, blessing: str) -> float:
    effects = view.content.blessings[blessing].effects
    gifts = dict(view.hero.gifts)
    for effect in effects:
        if stat := effect.stat or ("damage" if effect.kind == "enchant" else None):
            gifts[stat] = gifts.get(stat, 0) + effect.amount
    return prowess(view.content, view.refreshed(replace(view.hero, gifts=gifts)))


def _haggle(view: HeroView, trader: Trader) -> Buy | Sell | None:
    content, hero = view.content, view.hero
    for index in spare_gear(view):
        if improvement(view, hero.pack[index]) < 1:
            return Sell(index)
    for index, item in enumerate(map(Item, trader.items)):
        useful = any(effect.kind in _WORTH_STOCKING for effect in content.items[item.id].effects)
        affordable = buying_price(content, hero, item) <= hero.gold
        if (
            affordable
            and has_room_for(content, hero, item)
            and (useful or improvement(view, item) > _WORTH_BUYING)
        ):
            return Buy(index)
    return None
