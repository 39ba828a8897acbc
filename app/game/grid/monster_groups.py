"""How the members of a group look after each other."""

from app.game.grid.noticing import is_in_group_with, sees_hero
from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.model.geometry import Pos, heading, manhattan, step


def shielding_position(world: World, monster: Creature) -> Pos | None:
    """Where one that `shields` should stand: before the one of its group that hangs back.

    None if there is nobody to shield, or the hero is already past it.
    """
    if "shields" not in world.monster_def(monster).habits:
        return None
    hero = world.hero
    for ward in world.state.monsters:
        shy = {"keeps_distance", "stationary"} & set(world.monster_def(ward).habits)
        if shy and ward.alive and is_in_group_with(monster, ward) and sees_hero(world, ward):
            post = step(ward.at, heading(ward.at, hero.at))
            if manhattan(ward.at, hero.at) > 1 and (post == monster.at or post in world.vacant):
                return post
    return None
