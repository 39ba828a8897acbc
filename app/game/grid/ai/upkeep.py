"""Between fights: wear the best, try the unknown, use what lasts, and drop the rest."""

from collections.abc import Hashable

from app.game.core.actor import Actor, Item
from app.game.core.combat import arms
from app.game.core.commands import Drop, Equip, Use
from app.game.core.conditions import ailments
from app.game.core.dice import odds
from app.game.core.inventory import SLOTS
from app.game.core.skills import active_skills, hindrance
from app.game.core.trade import worth
from app.game.grid.commands import Cast, GridCommand, Wait
from app.game.grid.view import HeroView
from generation.content.model import Content

_LASTING = {"raise", "enchant", "map", "identify"}
_WORTH_CHANGING = 1.005
_SPARE_ROOM = 3


def prowess(content: Content, hero: Actor) -> float:
    """How hard a hero hits, times how long they last, against a foe of their own level."""
    weapon, level = arms(content, hero), hero.level
    blow = weapon.damage.mean * (1 + 0.12 * (weapon.pattern != "single") + 0.1 * len(weapon.on_hit))
    offence = odds(weapon.accuracy, 11 + level // 2) * blow + hero.stat("sneak") * 0.8
    if "bow" in hero.gear:
        offence += 0.15 * arms(content, hero, "bow").damage.mean
    calling = content.classes[hero.kind]
    spells = min(0.8, 2.2 * (calling.mana / calling.hp) ** 2)
    offence += spells * (4 + level + 1.5 * hero.stat("power") + hero.max_mana / 5 - offence)
    staying = hero.max_hp / (0.25 + odds(3 + level, hero.stat("armour")))
    worn = sum(worth(content, item) for item in hero.gear.values())
    return offence * staying * (1 + worn / 5000 + hero.stat("stealth") * hero.stat("sneak") / 400)


def improvement(view: HeroView, item: Item) -> float:
    """Above 1, the item is better than what is worn."""
    double = view.dressed_in(item)
    return prowess(view.content, double) / prowess(view.content, view.hero) if double else 0


class Quartermaster:
    def __init__(self) -> None:
        self._settled: Hashable = None

    def choose(self, view: HeroView) -> GridCommand | None:
        hero = view.hero
        kit = (hero.level, hero.health > 0.8, *((item.id, item.count) for item in hero.pack))
        if kit == self._settled or hero.statuses:
            return None
        command = _wear_best(view) or _use_up(view) or _lighten(view)
        self._settled = None if command else kit
        return command


def _wear_best(view: HeroView) -> Equip | None:
    gains = [(improvement(view, item), index) for index, item in enumerate(view.hero.pack)]
    gain, index = max(gains, default=(0, 0))
    crowded = len(view.hero.pack) >= view.content.tuning.pack_size
    return Equip(index) if gain > _WORTH_CHANGING and not crowded else None


def _use_up(view: HeroView) -> Use | None:
    hero = view.hero
    for index, item in enumerate(hero.pack):
        if item.id in hero.disguises:
            if hero.health > 0.8:
                return Use(index)
        elif any(effect.kind in _LASTING for effect in view.content.items[item.id].effects):
            return Use(index)
    return None


def spare_gear(view: HeroView) -> list[int]:
    """Places in the pack of what could be worn and is not, cheapest first."""
    pack, content = view.hero.pack, view.content
    spare = [n for n, item in enumerate(pack) if content.items[item.id].kind in SLOTS]
    return sorted(spare, key=lambda n: worth(content, pack[n]))


def _lighten(view: HeroView) -> Drop | None:
    pack = view.hero.pack
    if len(pack) <= view.content.tuning.pack_size - _SPARE_ROOM:
        return None
    known = [n for n, item in enumerate(pack) if item.id not in view.hero.disguises]
    cheapest = sorted(known, key=lambda n: worth(view.content, pack[n]) * pack[n].count)
    return next(map(Drop, spare_gear(view) or cheapest), None)


def recuperate(view: HeroView, below: float) -> GridCommand | None:
    """Heal by a skill if one is ready, or else rest, while health or mana is under `below`."""
    hero = view.hero
    if hero.health < below - 0.15:
        for skill in active_skills(view.content, hero):
            heals = skill.shape == "self" and any(e.kind == "heal" for e in skill.effects)
            if heals and not hindrance(hero, skill):
                return Cast(skill.id)
    drained = hero.mana < below * hero.max_mana
    return Wait() if hero.health < below or drained or ailments(view.content, hero) else None
