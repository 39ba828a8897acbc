"""What becomes of a creature that finds itself over a chasm."""

from app.game.core.damage import hurt
from app.game.core.events import Died
from app.game.grid.events import FellIntoChasm, Shifted
from app.game.grid.reactions.describe import power_at
from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.model.geometry import Pos


def can_fall(world: World, creature: Creature) -> bool:
    """A boss must stay to be fought, and the hero needs a floor to land on."""
    return world.has_floor_below if creature.hero else not world.monster_def(creature).boss


def fall_if_over_gap(world: World, creature: Creature) -> None:
    if creature.at not in world.terrain.gaps or creature.has("flying") or not creature.alive:
        return
    if not can_fall(world, creature):
        creature.at = nearest_footing(world, creature.at)
        world.emit(Shifted(world.who(creature), "scrambled"))
        return
    if creature.hero and world.hero_is_falling:
        return
    name = world.terrain.at(creature.at).name.lower()
    world.emit(FellIntoChasm(world.who(creature), name))
    if not world.has_floor_below:
        creature.hp = 0
        world.emit(Died(world.who(creature), "fall", "terrain"))
        return
    drop = power_at(world.content.tuning.fall_damage, world.floor.tier)
    hurt(world, creature, drop.roll(world.rng), "blunt", "fall", by="terrain")
    if creature.hero:
        world.hero_is_falling = creature.alive
    elif creature.alive and creature in world.state.monsters:
        world.state.monsters.remove(creature)
        world.state.fallen_monsters.append(creature)


def nearest_footing(world: World, at: Pos) -> Pos:
    """The nearest free tile from which the way in can be reached, or else any free one."""
    grid, vacant = world.grid, world.vacant
    ground = world.terrain.passable - world.terrain.harmful
    joined = grid.tile(world.floor.entry).flood(ground) & vacant
    for spots in (joined, vacant):
        for wave in grid.tile(at).waves(world.air):
            if found := wave & spots:
                return found[0]
    return world.floor.entry
