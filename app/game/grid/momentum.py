"""Momentum: a bonus to experience that grows with each fight begun without a rest."""

from app.game.grid.events import MomentumChanged
from app.game.grid.world import World

MOST_MOMENTUM = 4
_SAME_FIGHT_TURNS = 8
_REST_DRAINS = 10
"""A turn of rest counts as this many, so that a short wait in ambush costs little."""


def xp_bonus(world: World) -> int:
    """In percent."""
    return world.hero.momentum * world.content.tuning.momentum_xp.get(world.game, 0)


def count_kill(world: World) -> None:
    hero, tuning = world.hero, world.content.tuning
    if not tuning.momentum_xp.get(world.game):
        return
    in_new_fight = 0 < hero.momentum_turns <= tuning.momentum_turns - _SAME_FIGHT_TURNS
    hero.momentum_turns = tuning.momentum_turns
    if in_new_fight and hero.momentum < MOST_MOMENTUM:
        hero.momentum += 1
        world.emit(MomentumChanged(hero.momentum, xp_bonus(world)))


def count_wait(world: World) -> None:
    """It is a rest if there is something to regain, and no foe in sight."""
    hero = world.hero
    recovering = hero.hp < hero.max_hp or hero.mana < hero.max_mana
    if hero.momentum_turns and recovering and not world.foes_of(hero):
        drain_momentum(world, _REST_DRAINS - 1)


def drain_momentum(world: World, turns: int = 1) -> None:
    hero = world.hero
    hero.momentum_turns = max(0, hero.momentum_turns - turns)
    if hero.momentum and not hero.momentum_turns:
        hero.momentum = 0
        world.emit(MomentumChanged(0, 0))
