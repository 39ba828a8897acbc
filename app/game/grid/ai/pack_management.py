"""Between fights: wear the best, try the unknown, use what lasts, and drop the rest."""

from collections.abc import Hashable

from app.game.core.commands import Drop, Enchant, Use
from app.game.core.conditions import harmful_statuses
from app.game.core.inventory import SLOTS
from app.game.core.risks import harms_user
from app.game.core.trade import worth
from app.game.grid.commands import GridCommand
from app.game.grid.view import HeroView
from generation.content.items import ItemDef

_LASTING = {"raise", "enchant", "map", "identify", "rune"}
_SPARE_ROOM = 3
_FIT_TO_GAMBLE = 0.8


class PackManager:
    def __init__(self) -> None:
        self._last_checked: Hashable = None

    def choose(self, view: HeroView) -> GridCommand | None:
        """It acts once on any one state of the pack, so a refused command is not repeated."""
        hero = view.hero
        items = ((item.id, item.count, item.plus) for item in hero.pack)
        carried = (hero.level, hero.health > _FIT_TO_GAMBLE, hero.enchantments, *items)
        if carried == self._last_checked or harmful_statuses(view.content, hero):
            return None
        self._last_checked = carried
        return (
            view.gear_appraiser.next_change(hero)
            or place_enchantment(view)
            or _use_consumable(view)
            or drop_spare(view)
        )


def place_enchantment(view: HeroView) -> Enchant | None:
    slot = view.gear_appraiser.best_to_enchant(view.hero) if view.hero.enchantments else None
    return Enchant(slot) if slot else None


def _use_consumable(view: HeroView) -> Use | None:
    hero = view.hero
    for index, item in enumerate(hero.pack):
        kind = view.content.items[item.id]
        if item.id in hero.disguises:
            # The pack offers a player no way to use an item without effects, either.
            if kind.effects and hero.health > _FIT_TO_GAMBLE:
                return Use(index)
        elif is_lasting_good(view, kind):
            return Use(index)
    return None


def is_lasting_good(view: HeroView, kind: ItemDef) -> bool:
    lasts = any(effect.kind in _LASTING for effect in kind.effects)
    return lasts and not harms_user(view.content, kind)


def spare_gear(view: HeroView) -> list[int]:
    """Places in the pack of what could be worn and is not, cheapest first."""
    pack, content = view.hero.pack, view.content
    spare = [n for n, item in enumerate(pack) if content.items[item.id].kind in SLOTS]
    return sorted(spare, key=lambda n: worth(content, pack[n]))


def least_wanted(view: HeroView) -> Drop | None:
    pack = view.hero.pack
    known = [n for n, item in enumerate(pack) if item.id not in view.hero.disguises]
    cheapest = sorted(known, key=lambda n: worth(view.content, pack[n]) * pack[n].count)
    return next(map(Drop, spare_gear(view) or cheapest), None)


def drop_spare(view: HeroView) -> Drop | None:
    crowded = len(view.hero.pack) > view.content.tuning.pack_size - _SPARE_ROOM
    return least_wanted(view) if crowded else None
