"""Estimates, in words, of what the hero's skills and bow would do to a monster."""

from math import ceil

from app.game.core.combat import attack_stats, hit_chance, mean_damage
from app.game.core.context import EffectContext
from app.game.core.damage import after_defences
from app.game.core.effects import effect_dice
from app.game.core.skills import active_skills, skill_power, why_unusable
from app.game.grid.state import Creature
from generation.content.effects import Effect, SkillDef
from generation.content.model import Content
from generation.words import counted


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


def describe_best_skill(content: Content, hero: Creature, monster: Creature) -> str:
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


def describe_shot(content: Content, hero: Creature, monster: Creature) -> str:
    """Empty if the hero has no bow in use."""
    if "bow" not in hero.gear:
        return ""
    bow = attack_stats(content, hero, "bow")
    chance = hit_chance(bow, monster)
    return f"A shot hits {chance:.0%} of the time, for about {mean_damage(bow, monster)}."
