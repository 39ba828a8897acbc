"""What the hero's triggers would add to a skill, for the aiming preview and the bots."""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.core.dice import Dice
from app.game.core.skills import skill_power
from app.game.core.triggers import expected_triggers, find_targets, trigger_power
from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.content.effects import Effect, SkillDef
from generation.content.triggers import Trigger
from generation.model.geometry import Pos


class FollowUp(NamedTuple):
    name: str
    effects: tuple[Effect, ...]
    power: Dice
    caught: list[Creature]
    tiles: Sequence[Pos]
    chance: int


def follow_ups(world: World, skill: SkillDef, foes: Sequence[Creature]) -> list[FollowUp]:
    """Those that are due if the skill reaches these foes, with everyone where they now stand."""
    moments = [("skill_hit", foe) for foe in foes] + [("skill", next(iter(foes), None))]
    return [
        _follow_up(world, name, trigger, foe)
        for when, foe in moments
        for name, trigger in expected_triggers(world, when, world.hero, foe, (skill.id,))
    ]


def _follow_up(world: World, name: str, trigger: Trigger, foe: Creature | None) -> FollowUp:
    hero, targets = world.hero, find_targets(world, trigger, world.hero, foe)
    effects, power = list[Effect](), trigger_power(trigger, hero.level)
    for effect in trigger.then:
        if effect.kind == "cast":
            skill = world.content.skills[effect.skill or ""]
            effects, power = [*effects, *skill.effects], skill_power(hero, skill)
        else:
            effects.append(effect)
    caught = [c for c in targets.actors if isinstance(c, Creature) and world.perceives(c)]
    return FollowUp(name, tuple(effects), power, caught, targets.tiles, trigger.chance)
