"""The gear rating that dungeons ask for, and what can be done with the pack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from app.game.core.actor import Actor, Item, Slot
from app.game.core.appraisal import GearAppraiser
from app.game.core.commands import Equip, Unequip
from app.game.core.stats import refresh
from app.game.core.trade import buying_price
from generation.content.model import Content
from generation.content.realm import GRADES

RATED: tuple[Slot, ...] = ("weapon", "armour", "shield", "helm", "boots")
BEST_GEAR = len(RATED) * GRADES[-1]
_POTIONS_BOUGHT = 2
_POTIONS_KEPT = 3


def grade_of(content: Content, item: str) -> int:
    """A crafted item has its recipe's grade. A found one is a grade below its first loot tier."""
    if recipe := content.realm.recipes.get(item):
        return recipe.grade
    definition = content.items[item]
    if definition.kind not in RATED or not definition.tiers:
        return 0
    return max(GRADES[0], min(GRADES[-1], min(definition.tiers) - 1))


def gear_rating(content: Content, hero: Actor) -> int:
    """The sum of five grades. No dungeon holds a shield, so only the smith can complete it."""
    return sum(grade_of(content, hero.gear[slot].id) for slot in RATED if slot in hero.gear)


def held(hero: Actor) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in hero.pack:
        counts[item.id] += item.count
    return counts


def lacking(content: Content, item: str, stock: Mapping[str, int]) -> Counter[str]:
    """What a recipe needs beyond this stock."""
    return Counter(content.realm.recipes[item].needs) - Counter(stock)


class UpgradeFinder:
    """For one hero in one set of gear. Appraisal is slow, so each item is judged only once."""

    def __init__(self, appraiser: GearAppraiser, hero: Actor) -> None:
        content = appraiser.ctx.content
        self._appraiser = replace(appraiser, grade=lambda item: grade_of(content, item.id))
        self._hero = structs.replace(hero, statuses=[], gear=dict(hero.gear))
        refresh(appraiser.ctx, self._hero)
        self._is_upgrade: dict[tuple[str, int, str], bool] = {}

    def next_change(self, pack: list[Item]) -> Equip | Unequip | None:
        for item in pack:
            if (key := (item.id, item.plus, item.rune)) not in self._is_upgrade:
                self._is_upgrade[key] = self._change([item]) is not None
            if self._is_upgrade[key]:
                return self._change(pack)
        return None

    def _change(self, pack: list[Item]) -> Equip | Unequip | None:
        return self._appraiser.next_change(structs.replace(self._hero, pack=pack))


class PackReport(NamedTuple):
    """What the hero could wear, craft, sell and buy."""

    gear: int
    change: Equip | Unequip | None
    """The next step towards wearing the best."""
    craftable: list[str]
    gear_if_crafted: int
    missing: Counter[str]
    """The materials still to find, for the lowest grade that is unfinished."""
    spare: list[int]
    """Places in the pack of what is of no more use, cheapest first."""
    potions: int
    to_buy: int | None
    """A place among the town's wares."""


def report_on_pack(
    content: Content, upgrades: UpgradeFinder, hero: Actor, for_sale: Sequence[str]
) -> PackReport:
    grades = {
        slot: grade_of(content, hero.gear[slot].id) if slot in hero.gear else 0 for slot in RATED
    }
    gear, missing = sum(grades.values()), _missing(content, hero, grades)
    craftable = _plan_crafting(content, hero, grades)
    potions = sum(item.count for item in hero.pack if content.items[item.id].kind == "potion")
    wares = [
        (price, index)
        for index, ware in enumerate(for_sale)
        if content.items[ware].kind == "potion" and potions < _POTIONS_BOUGHT
        if (price := buying_price(content, hero, Item(ware))) <= hero.gold
    ]
    return PackReport(
        gear=gear,
        change=upgrades.next_change(hero.pack),
        craftable=craftable,
        gear_if_crafted=sum(grades.values()),
        missing=missing,
        spare=_spare(content, hero, gear, potions),
        potions=potions,
        to_buy=max(wares)[1] if wares else None,
    )


@lru_cache(maxsize=64)
def _recipes_for(content: Content, slot: Slot, above: int) -> Sequence[str]:
    """The best first."""
    recipes = content.realm.recipes
    fitting = [item for item in recipes if content.items[item].kind == slot]
    return sorted((i for i in fitting if recipes[i].grade > above), key=lambda i: -recipes[i].grade)


def _plan_crafting(content: Content, hero: Actor, grades: dict[Slot, int]) -> list[str]:
    """Spend the pack's materials slot by slot, and raise `grades` to match."""
    stock, made = held(hero), []
    for slot in RATED:
        for item in _recipes_for(content, slot, grades[slot]):
            needs = content.realm.recipes[item].needs
            if all(stock[material] >= count for material, count in needs.items()):
                stock -= Counter(needs)
                grades[slot] = grade_of(content, item)
                made.append(item)
                break
    return made


def _missing(content: Content, hero: Actor, grades: dict[Slot, int]) -> Counter[str]:
    lowest, needs = min(grades.values()), Counter[str]()
    for slot in RATED:
        if grades[slot] == lowest and (recipes := _recipes_for(content, slot, lowest)):
            needs.update(content.realm.recipes[recipes[-1]].needs)
    return needs - held(hero)


def _spare(content: Content, hero: Actor, gear: int, potions: int) -> list[int]:
    def is_spare(item: Item) -> bool:
        kind = content.items[item.id].kind
        if kind == "potion":
            return potions > _POTIONS_KEPT
        return gear >= BEST_GEAR if kind == "material" else True

    places = (index for index, item in enumerate(hero.pack) if is_spare(item))
    return sorted(places, key=lambda index: content.items[hero.pack[index].id].price)
