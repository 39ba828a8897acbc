"""What an action would be worth, counted in points of health dealt or saved."""

from collections.abc import Sequence

from app.game.core.combat import attack_stats, hit_chance, is_off_guard, mean_damage
from app.game.core.conditions import is_immune
from app.game.core.damage import after_defences
from app.game.core.dice import NO_DICE, Dice, dice, dice_of
from app.game.grid.aiming import is_affected
from app.game.grid.effects import is_movable
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.content.effects import Effect
from generation.content.statuses import StatusDef
from generation.model.geometry import manhattan

_SAVED_AGAINST = 0.7
_LONGEST_USEFUL = 4
_SHARE_OF_DAMAGE_STOPPED = {
    "allied": 1.8,
    "helpless": 1.0,
    "afraid": 0.6,
    "speed": 0.4,
    "blind": 0.4,
}


class ActionValues:
    """Values the hero's options at one moment of a fight."""

    def __init__(self, view: HeroView, foes: Sequence[Creature]) -> None:
        self._content, self._hero = view.content, view.hero
        self._weapon = attack_stats(view.content, view.hero)
        self._hunters = [foe for foe in foes if foe.aware]
        self.incoming = sum(map(self.damage_per_turn, self._hunters))
        """The health that the hero would lose each turn if every aware foe attacked."""
        turns = sum(foe.hp / max(1, self.blow(foe)) for foe in self._hunters)
        self.risk = self.incoming * turns * (0.6 if len(self._hunters) > 1 else 1) / view.hero.hp
        """The share of the hero's present health that plain blows would cost."""

    def damage_per_turn(self, foe: Creature) -> float:
        theirs = attack_stats(self._content, foe)
        return hit_chance(theirs, self._hero) * mean_damage(theirs, self._hero) + foe.level / 6

    def blow(self, foe: Creature, extra: Dice = NO_DICE, hidden: bool = False) -> float:
        weapon, backstab = self._weapon, self._hero.stat("sneak") * 3.5
        wound = weapon.damage.mean + extra.mean
        if hidden or is_off_guard(self._hero, foe):
            wound += weapon.damage.mean - weapon.damage.plus + backstab
            return after_defences(foe, wound, weapon.element)
        wound += backstab * (foe.has("helpless") or foe.has("blind"))
        return hit_chance(weapon, foe) * after_defences(foe, wound, weapon.element)

    def worth(
        self,
        effects: Sequence[Effect],
        caught: Sequence[Creature],
        power: Dice = NO_DICE,
        bonus: int = 0,
    ) -> float:
        total = 0.0
        hidden = any(
            e.status and "unseen" in self._content.statuses[e.status].bonuses for e in effects
        )
        for effect in effects:
            rolled = dice_of(effect, power)
            for target in [self._hero] if effect.on == "self" else caught:
                if effect.kind == "strike":
                    total += min(target.hp, self.blow(target, rolled, hidden))
                elif target.hero:
                    total += self._to_hero(effect, rolled.mean + bonus)
                else:
                    total += self._to_foe(effect, target, rolled.mean + bonus)
        return total

    def _to_foe(self, effect: Effect, foe: Creature, amount: float) -> float:
        odds = effect.chance / 100 * (_SAVED_AGAINST if effect.save else 1)
        if effect.kind == "damage":
            return odds * min(foe.hp + 1, after_defences(foe, amount, effect.element))
        if effect.kind == "push" and is_movable(self._content, foe):
            return self.damage_per_turn(foe) * (manhattan(foe.at, self._hero.at) == 1) * 0.7
        if effect.status:
            return odds * self._condition(self._content.statuses[effect.status], effect.turns, foe)
        if effect.cloud:
            return 2 * self.worth(self._content.clouds[effect.cloud].effects, [foe])
        return -amount if effect.kind == "heal" else 0

    def _condition(self, status: StatusDef, turns: int, foe: Creature) -> float:
        if not status.harmful or is_immune(foe, status) or foe.status(status.id):
            return 0
        if "allied" in status.bonuses and len(self._hunters) < 2:
            return 0
        turns = min(turns, _LONGEST_USEFUL, 1 + int(foe.hp / max(1, self.blow(foe))))
        if status.damage:
            return 0.5 * turns * dice(status.damage).mean
        share = max(_SHARE_OF_DAMAGE_STOPPED.get(stat, 0.3) for stat in status.bonuses or ["speed"])
        opens = "helpless" in status.bonuses or "blind" in status.bonuses
        return (
            turns * share * self.damage_per_turn(foe)
            + (turns - 1) * opens * self._hero.stat("sneak") * 2.5
        )

    def _to_hero(self, effect: Effect, amount: float) -> float:
        hero = self._hero
        if effect.kind == "heal":
            healed = min(hero.max_hp - hero.hp, hero.max_hp * effect.percent / 100 or amount)
            return healed * (2 if hero.health < 0.4 else 1 if hero.health < 0.6 else 0)
        if effect.kind == "mana":
            return (hero.max_mana - hero.mana) * (hero.mana < 3)
        if effect.kind == "teleport":
            return 3 * self.incoming * (hero.health < 0.3)
        if effect.status and not hero.status(effect.status):
            return self._own_condition(self._content.statuses[effect.status])
        if effect.cloud:
            cloud = self._content.clouds[effect.cloud]
            return -10 * bool(cloud.effects and is_affected(cloud.affects, True, hero))
        return -2 * amount if effect.kind == "damage" else 0

    def _own_condition(self, status: StatusDef) -> float:
        if status.harmful:
            return -self.incoming
        if "unseen" in status.bonuses:
            beside = [foe for foe in self._hunters if manhattan(foe.at, self._hero.at) == 1]
            gains = [min(f.hp, self.blow(f, hidden=True)) - self.blow(f) for f in beside]
            return max(gains) + self.incoming if gains else 0
        fights = {"armour", "damage", "speed"} & set(status.bonuses) or (
            "regeneration" in status.bonuses and self._hero.health < 0.6
        )
        return 2.5 * self.incoming * bool(fights) * (self.risk > 0.45)
