"""Monsters on the hero's side: whom they fight, who fights them, and when they fade."""

from app.game.core.stats import refresh
from app.game.grid.events import Shifted
from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.model.geometry import Pos, manhattan, within

_FIGHTS_WITHIN = 6


def call_ally(world: World, kind: str, at: Pos, turns: int) -> None:
    ally = world.spawn(kind, at, "wander")
    ally.aware = ally.summoned = True
    ally.gifts["allied"], ally.fades_in = 1, turns
    refresh(world, ally)
    world.emit(Shifted(world.who(ally), "summoned"))


def fade_allies(world: World) -> None:
    """As the hero's turn ends."""
    for ally in [monster for monster in world.state.monsters if monster.fades_in]:
        ally.fades_in -= 1
        if not ally.fades_in and ally.alive:
            world.emit(Shifted(world.who(ally), "faded"))
            world.state.monsters.remove(ally)


def nearest_rival(world: World, monster: Creature) -> Creature | None:
    """The nearest waking monster of the other side that this one can see."""
    side = monster.on_hero_side
    rivals = [
        other
        for other in world.state.monsters
        if other.on_hero_side != side and other.alive and other.aware
        if within(monster.at, other.at, _FIGHTS_WITHIN) and other.at in world.lines_from(monster.at)
    ]
    return min(rivals, key=lambda other: manhattan(monster.at, other.at), default=None)
