"""Fires the `approach`, `retreat` and `evade` triggers, and handles the `free_action` effect."""

from app.game.core.context import EffectContext, effect_targets
from app.game.core.triggers import fire
from app.game.grid.state import TURN, Creature, Windup
from app.game.grid.world import World
from generation.content.effects import Effect
from generation.model.geometry import Pos, manhattan


def fire_movement_triggers(
    world: World, monster: Creature, was_at: Pos, due: Windup | None
) -> None:
    """Fire the hero's triggers for a monster's step, or for the attack that was `due` to land."""
    hero = world.hero
    if monster.on_hero_side or not monster.alive or monster in world.state.fallen_monsters:
        return
    before, now = manhattan(was_at, hero.at), manhattan(monster.at, hero.at)
    if now == 1 < before:
        fire(world, "approach", hero, monster)
    elif before == 1 < now:
        fire(world, "retreat", hero, monster)
    if due and not monster.windup and hero.at not in due.tiles and world.perceives(monster):
        fire(world, "evade", hero, monster)


def free_action(world: World, effect: Effect, casting: EffectContext) -> None:
    """Give an action that takes no time. There is one to a tick, or time could stand still."""
    for target in effect_targets(effect, casting):
        if isinstance(target, Creature) and not target.had_free_action:
            target.had_free_action = True
            target.energy += TURN
