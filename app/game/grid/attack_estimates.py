"""How a fight with a monster would go, by blows, skills and the bow, in figures and in words."""

from math import ceil
from typing import Literal, NamedTuple

from app.game.core.combat import attack_stats, hit_chance, is_off_guard, mean_damage
from app.game.core.context import EffectContext
from app.game.core.damage import after_defences
from app.game.core.effects import effect_dice
from app.game.core.skills import active_skills, skill_power, why_unusable
from app.game.core.trigger_estimates import mean_added, most_added
from app.game.grid.noticing import chance_to_notice
from app.game.grid.state import TURN, Creature
from generation.content.effects import Effect, SkillDef
from generation.content.model import Content
from generation.words import counted

Threat = Literal["trivial", "easy", "fair", "dangerous", "deadly"]

_THREATS: tuple[tuple[float, Threat], ...] = (
    (0.06, "trivial"), (0.2, "easy"), (0.45, "fair"), (0.85, "dangerous"),
)  # fmt: skip


class Forecast(NamedTuple):
    """A toe-to-toe fight with plain blows, as things stand."""

    turns: int
    wounds: float
    threat: Threat


def _attack(content: Content, attacker: Creature, target: Creature) -> tuple[float, float]:
    """The mean damage of one plain attack, to its target and back to the attacker."""
    weapon = attack_stats(content, attacker)
    chance, blow = hit_chance(weapon, target), mean_damage(weapon, target)
    dealt = blow + mean_added(content, attacker, "hit", target, blow)
    return chance * dealt, chance * mean_added(content, target, "struck", attacker, blow)


def forecast(content: Content, hero: Creature, monster: Creature) -> Forecast:
    dealt, suffered = _attack(content, hero, monster)
    per_turn, repaid = _attack(content, monster, hero)
    pace = max(25, TURN + monster.stat("speed")) / max(25, TURN + hero.stat("speed"))
    turns = ceil(monster.hp / max(0.1, dealt + pace * repaid))
    for skill in active_skills(content, monster):
        if not skill.windup and any(effect.kind == "damage" for effect in skill.effects):
            per_turn += skill_power(monster, skill).mean / (2 * max(1, skill.cooldown))
    wounds = turns * (pace * per_turn + suffered)
    share = wounds / max(1, hero.hp)
    return Forecast(
        turns, wounds, next((word for most, word in _THREATS if share < most), "deadly")
    )


def describe_odds(content: Content, hero: Creature, monster: Creature) -> list[str]:
    mine, theirs, fight = (
        attack_stats(content, hero),
        attack_stats(content, monster),
        forecast(content, hero, monster),
    )
    worst = after_defences(hero, theirs.damage.most, theirs.element)
    worst += most_added(content, monster, "hit", hero, worst)
    blows = ceil(hero.hp / worst) if worst else 0
    turns = counted(fight.turns, "turn")
    cost = f"about {turns} and {round(fight.wounds)} of your {hero.hp} health"
    if round(fight.wounds) > hero.hp and fight.turns > 1:
        lasts = max(1, int(fight.turns * hero.hp / fight.wounds))
        cost = f"you need about {turns} and would last {lasts}"
    lines = [
        f"{fight.threat.capitalize()}: toe to toe, {cost}.",
        f"It hits you {hit_chance(theirs, hero):.0%} of the time, "
        f"for about {mean_damage(theirs, hero)}"
        + (f", and could kill you in {counted(blows, 'blow')}." if blows else "."),
        _describe_best_skill(content, hero, monster),
        f"You hit it {hit_chance(mine, monster):.0%} of the time, "
        f"for about {mean_damage(mine, monster)}.",
        _describe_shot(content, hero, monster),
    ]
    if is_off_guard(hero, monster):
        risk = (
            ""
            if monster.aware
            else f" Its chance to notice you is {chance_to_notice(monster, hero):.0%} a turn."
        )
        lines.append(f"It is off guard: your next attack cannot miss, and rolls double dice.{risk}")
    return lines


def _wounding(skill: SkillDef) -> list[Effect]:
    effects = () if skill.affects == "allies" else skill.effects
    return [effect for effect in effects if effect.kind == "damage" and effect.on == "target"]


def skill_wound(user: Creature, skill: SkillDef, target: Creature) -> float:
    """The mean of a skill's own damage, on a target that fails to save."""
    casting = EffectContext(
        cause=user.name, targets=(), power=skill_power(user, skill), bonus=user.stat("power")
    )
    return sum(
        after_defences(target, effect_dice(effect, casting).mean, effect.element)
        * effect.chance
        / 100
        for effect in _wounding(skill)
    )


def _describe_best_skill(content: Content, hero: Creature, monster: Creature) -> str:
    """How soon the hardest-hitting ready skill would kill it. Empty if none would hurt it."""
    ready = (skill for skill in active_skills(content, hero) if not why_unusable(hero, skill))
    skill = max(ready, key=lambda s: (skill_wound(hero, s, monster), -s.cost), default=None)
    if skill is None or not (wound := skill_wound(hero, skill, monster)):
        return ""
    uses = ceil(monster.hp / wound)
    saves = ", or half if it saves" * any(effect.save for effect in _wounding(skill))
    said = f"{skill.name} kills it in about {counted(uses, 'use')}, at {round(wound)} each{saves}."
    if uses * skill.cost > hero.mana:
        return f"{said} You have mana for {hero.mana // skill.cost}."
    return said


def _describe_shot(content: Content, hero: Creature, monster: Creature) -> str:
    """Empty if the hero has no bow in use."""
    if "bow" not in hero.gear:
        return ""
    bow = attack_stats(content, hero, "bow")
    chance = hit_chance(bow, monster)
    return f"A shot hits {chance:.0%} of the time, for about {mean_damage(bow, monster)}."
