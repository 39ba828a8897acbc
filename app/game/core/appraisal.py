"""Rates gear for every game: how much an item would help a hero, and what to put on next."""

from collections.abc import Callable

from msgspec.structs import replace

from app.game.core.actor import Actor, Item, Slot
from app.game.core.combat import attack_stats
from app.game.core.commands import Equip, Unequip
from app.game.core.context import RulesContext
from app.game.core.dice import odds
from app.game.core.inventory import SLOTS, copy_wearing, displaced_by, is_curse_bound
from app.game.core.item_triggers import own_triggers, rune_triggers
from app.game.core.stats import refresh
from app.game.core.trade import worth
from app.game.core.trigger_appraisal import triggers_worth, typical_blow
from generation.frozen import Frozen

_MOST_CASTING = 0.8
_BOW_SHARE = 0.15
_LEAST_LEFT_BY_CURSES = 0.2
_PRICE_OF_BINDING = 0.06
"""The gain that makes up for not being able to take a cursed item off."""


class GearWeights(Frozen):
    """What a game's fights are like, as far as the choice of gear goes."""

    foe_armour: Callable[[int], int]
    """Of a typical foe, given the hero's level."""
    foe_accuracy: Callable[[int], int]
    unavoidable: float
    """The damage that armour does not stop, as a share of what ordinary blows could do."""
    spell_damage: Callable[[Actor], float]
    casting: float
    """How quickly a class turns to spells as its mana grows beside its health."""
    price_to_double: int
    """Price stands in for what the rating does not model. Gear worth this much doubles it."""
    on_a_grid: bool
    """Whether bows, sweeping weapons, effects on a hit and sneaking count."""
    least_gain: float = 0
    """A smaller gain is not worth changing for."""


GRID_WEIGHTS = GearWeights(
    foe_armour=lambda level: 11 + level // 2,
    foe_accuracy=lambda level: 3 + level,
    unavoidable=0.25,
    spell_damage=lambda hero: 4 + hero.level + 1.5 * hero.stat("power") + hero.max_mana / 5,
    casting=2.2,
    price_to_double=5000,
    on_a_grid=True,
    least_gain=0.005,
)
"""For the Crawl and the Realm."""


class GearAppraiser(Frozen, kw_only=False):
    """It changes nothing and rolls no dice, so a bot may be given one."""

    ctx: RulesContext
    weights: GearWeights = GRID_WEIGHTS
    grade: Callable[[Item], int] = lambda item: 0
    """A game's own ranking of items. The sum of the grades worn comes before the rating."""

    def rating(self, hero: Actor) -> float:
        """How hard the hero hits, times how long they last, against a foe of their own level."""
        weights = self.weights
        hit = odds(weights.foe_accuracy(hero.level), hero.stat("armour"))
        staying = hero.max_hp / (weights.unavoidable + hit)
        price = sum(worth(self.ctx.content, item) for item in hero.gear.values())
        stealth = hero.stat("stealth") * hero.stat("sneak") / 400 if weights.on_a_grid else 0
        extras = max(_LEAST_LEFT_BY_CURSES, 1 + self._special_worth(hero))
        return (
            self._offence(hero) * staying * extras * (1 + price / weights.price_to_double + stealth)
        )

    def _special_worth(self, hero: Actor) -> float:
        """What runes, artifacts and the rarer bonuses add, as a share of a typical blow."""
        content, blow = self.ctx.content, typical_blow(hero.level)
        points = 0.9 * hero.stat("soak") + blow * (
            hero.stat("leech") / 150 + hero.stat("critical") / 30
        )
        for slot, item in hero.gear.items():
            if triggers := own_triggers(content, item) + rune_triggers(content, item):
                share = _BOW_SHARE if slot == "bow" else 1
                points += share * triggers_worth(content, triggers, hero.level)
        return points / blow

    def best_to_enchant(self, hero: Actor) -> Slot | None:
        """The worn item on which an enchantment would do most."""

        def rating_with(slot: Slot) -> float:
            better = replace(hero.gear[slot], plus=hero.gear[slot].plus + 1)
            copy = replace(hero, gear={**hero.gear, slot: better})
            refresh(self.ctx, copy)
            return self.rating(copy)

        return max((slot for slot in SLOTS if slot in hero.gear), key=rating_with, default=None)

    def gain(self, hero: Actor, item: Item) -> float:
        """The share by which wearing the item would raise the rating; 0 if it cannot be worn."""
        return self._change(hero, hero, item)[1]

    def best_upgrade(self, hero: Actor) -> int | None:
        """The index in the pack of the item that is most worth putting on, if any is."""
        changes = [self._change(hero, hero, item) for item in hero.pack]
        best = max(changes, default=(0, 0))
        return changes.index(best) if best > (0, self.weights.least_gain) else None

    def next_change(self, hero: Actor) -> Equip | Unequip | None:
        """One step towards wearing the best of the pack. It needs a free place in the pack."""
        if len(hero.pack) >= self.ctx.content.tuning.pack_size:
            return None
        if self._second_ring_should_go(hero):
            return Unequip("ring2")
        index = self.best_upgrade(hero)
        return None if index is None else Equip(index)

    def _second_ring_should_go(self, hero: Actor) -> bool:
        """`Equip` replaces the first ring, so the second has to be taken off beforehand."""
        rings = [item for item in hero.pack if self.ctx.content.items[item.id].kind == "ring"]
        if not (rings and "ring" in hero.gear and "ring2" in hero.gear):
            return False
        bare = replace(hero, gear={s: item for s, item in hero.gear.items() if s != "ring2"})
        refresh(self.ctx, bare)
        for item in rings:
            as_second, as_first = self._change(hero, bare, item), self._change(hero, hero, item)
            if as_second > max(as_first, (0, self.weights.least_gain)):
                return True
        return False

    def _change(self, hero: Actor, start: Actor, item: Item) -> tuple[int, float]:
        """How much better than `hero` is `start` with the item on: in grades, and as a share."""
        content = self.ctx.content
        displaced = (start.gear[s] for s in displaced_by(content, start, content.items[item.id]))
        dressed = copy_wearing(self.ctx, start, item)
        if dressed is None or any(is_curse_bound(content, worn) for worn in displaced):
            return 0, 0
        old, new = (sum(map(self.grade, each.gear.values())) for each in (hero, dressed))
        rating = self.rating(hero)
        gain = (self.rating(dressed) - rating) / max(abs(rating), 1e-9)
        return new - old, gain - _PRICE_OF_BINDING * is_curse_bound(content, item)

    def _offence(self, hero: Actor) -> float:
        content, weights = self.ctx.content, self.weights
        weapon, hero_class = attack_stats(content, hero), content.classes[hero.kind]
        blow = odds(weapon.accuracy, weights.foe_armour(hero.level)) * weapon.damage.mean
        if weights.on_a_grid:
            blow *= 1 + 0.12 * (weapon.pattern != "single") + 0.1 * len(weapon.on_hit)
            blow += 0.8 * hero.stat("sneak")
            if "bow" in hero.gear:
                blow += _BOW_SHARE * attack_stats(content, hero, "bow").damage.mean
        casting = min(_MOST_CASTING, weights.casting * (hero_class.mana / hero_class.hp) ** 2)
        return blow + casting * (weights.spell_damage(hero) - blow)
