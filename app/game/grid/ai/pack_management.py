"""Between fights: wear the best, try the unknown, use what lasts, and drop the rest."""

from collections.abc import Hashable

from app.game.core.commands import Drop, Use
from app.game.core.inventory import SLOTS
from app.game.core.trade import worth
from app.game.grid.commands import GridCommand
from app.game.grid.view import HeroView

_LASTING = {"raise", "enchant", "map", "identify"}
_SPARE_ROOM = 3


class PackManager:
    def __init__(self) -> None:
        self._last_checked: Hashable = None

    def choose(self, view: HeroView) -> GridCommand | None:
        """It acts once on any one state of the pack, so a refused command is not repeated."""
        hero = view.hero
        carried = (hero.level, hero.health > 0.8, *((i.id, i.count, i.plus) for i in hero.pack))
        if carried == self._last_checked or hero.statuses:
            return None
        self._last_checked = carried
        return view.gear_appraiser.next_change(hero) or _use_consumable(view) or drop_spare(view)


def _use_consumable(view: HeroView) -> Use | None:
    hero = view.hero
    for index, item in enumerate(hero.pack):
        effects = view.content.items[item.id].effects
        if item.id in hero.disguises:
            # The pack offers a player no way to use an item without effects, either.
            if effects and hero.health > 0.8:
                return Use(index)
        elif any(effect.kind in _LASTING for effect in effects):
            return Use(index)
    return None


def spare_gear(view: HeroView) -> list[int]:
    """Places in the pack of what could be worn and is not, cheapest first."""
    pack, content = view.hero.pack, view.content
    spare = [n for n, item in enumerate(pack) if content.items[item.id].kind in SLOTS]
    return sorted(spare, key=lambda n: worth(content, pack[n]))


def drop_spare(view: HeroView) -> Drop | None:
    pack = view.hero.pack
    if len(pack) <= view.content.tuning.pack_size - _SPARE_ROOM:
        return None
    known = [n for n, item in enumerate(pack) if item.id not in view.hero.disguises]
    cheapest = sorted(known, key=lambda n: worth(view.content, pack[n]) * pack[n].count)
    return next(map(Drop, spare_gear(view) or cheapest), None)
