"""A monster that `keeps_lair` fights only in its own room, and mends while the hero is away."""

from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.model.geometry import manhattan
from generation.model.tiles import TileSet

MENDS_PERCENT = 20
"""Of its health, each turn that it spends at home with the hero outside."""


def lair_of(world: World, monster: Creature) -> TileSet | None:
    """The room that it was placed in, if it keeps to one."""
    if monster.home is None or "keeps_lair" not in world.monster_def(monster).habits:
        return None
    rooms = (room for room in world.floor.rooms if room.holds(monster.home))
    return next((room.area(world.grid) for room in rooms), None)


def is_waiting(world: World, monster: Creature) -> bool:
    """Whether the hero is outside its lair, and not beside it. The doorway counts as inside."""
    lair, hero = lair_of(world, monster), world.hero
    return lair is not None and hero.at not in lair.grown() and manhattan(hero.at, monster.at) > 1
