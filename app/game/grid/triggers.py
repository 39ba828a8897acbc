"""What triggers mean on a map: whom they reach, what they can ask, and when a fight is on."""

from app.game.core.actor import Actor
from app.game.core.trigger_conditions import register_test
from app.game.core.triggers import (
    Targets,
    begin_fight,
    end_fight,
    find_targets,
    reset_spent_triggers,
)
from app.game.grid.sight import FURTHEST, disc
from app.game.grid.state import Creature, tile_key
from app.game.grid.world import World
from generation.content.triggers import AROUND_OWNER, Trigger
from generation.model.geometry import Pos, heading, manhattan, neighbours, step, within


def track_fight(world: World, creature: Creature) -> None:
    """As a turn passes. A fight lasts while a foe that has met the hero can still track them."""
    if not creature.moments:
        return
    if creature.hero:
        hunters = [m for m in world.state.monsters if m.aware and not m.on_hero_side]
        met = bool(hunters) and any(foe.aware for foe in world.foes_of(creature))
        fighting = met or (creature.fighting and any(hunter.scent for hunter in hunters))
    else:
        fighting = creature.aware and (creature.fighting or bool(world.foes_of(creature)))
    was_fighting, creature.fighting = creature.fighting, fighting
    if fighting != was_fighting:
        (begin_fight if fighting else end_fight)(world, creature)
    elif not fighting:
        reset_spent_triggers(creature, "fight")


@find_targets.register
def _(world: World, trigger: Trigger, owner: Actor, other: Actor | None) -> Targets:
    assert isinstance(owner, Creature)
    if trigger.to in AROUND_OWNER:
        return _around_owner(world, trigger, owner)
    if not isinstance(other, Creature):
        return Targets([])
    if trigger.to == "other":
        return Targets([other], other.at, [other.at])
    if trigger.to == "area":
        tiles = _tiles_near(world, other.at, trigger.radius)
        return Targets([c for at in tiles if (c := world.creature(at))], other.at, tiles)
    foes = [foe for foe in world.foes_of(owner) if foe is not other]
    if trigger.to == "behind":
        return _those([f for f in foes if f.at == step(other.at, heading(owner.at, other.at))])
    if trigger.to == "next_nearest":
        return _those(_near(world, foes, owner.at, trigger.radius)[:1])
    near = _near(world, foes, other.at, trigger.radius)
    return _those(near[:1] if trigger.to == "nearest_to_other" else near)


def _around_owner(world: World, trigger: Trigger, owner: Creature) -> Targets:
    tiles = _tiles_near(world, owner.at, trigger.radius)
    if trigger.to == "self":
        return Targets([owner], owner.at, tiles)
    side = world.allies_of(owner) if trigger.to == "allies" else world.foes_of(owner)
    near = _near(world, side, owner.at, trigger.radius)
    if trigger.to == "nearest" or not trigger.radius:
        return _those(near[:1] if trigger.to == "nearest" else near)
    return Targets(near, owner.at, [at for at in tiles if at != owner.at])


def _those(creatures: list[Creature]) -> Targets:
    return Targets(creatures, None, [creature.at for creature in creatures])


def _tiles_near(world: World, at: Pos, radius: int) -> list[Pos]:
    return list(world.lines_from(at) & world.air & disc(world.grid, at, radius)) if radius else [at]


def _near(world: World, creatures: list[Creature], at: Pos, radius: int) -> list[Creature]:
    """Nearest first."""
    lines = world.lines_from(at)
    near = (c for c in creatures if within(at, c.at, radius or FURTHEST) and c.at in lines)
    return sorted(near, key=lambda creature: manhattan(at, creature.at))


def _is_in(world: World, creature: Creature, terrain_id: str) -> bool:
    return world.terrain.at(creature.at).id == terrain_id and not creature.has("flying")


def _is_wet(world: World, creature: Creature, _: str) -> bool:
    return world.terrain.at(creature.at).emits == "water" and not creature.has("flying")


def _is_in_cloud(world: World, creature: Creature, cloud_id: str) -> bool:
    cloud = world.state.clouds.get(tile_key(creature.at))
    return cloud is not None and cloud.id == cloud_id


def _is_in_cover(world: World, creature: Creature, _: str) -> bool:
    at = creature.at
    return at in world.terrain.hiding or at in world.dark or at not in world.clear


def _is_by_wall(world: World, creature: Creature, _: str) -> bool:
    return any(at not in world.terrain.airy for at in neighbours(creature.at))


def _is_beside(world: World, creature: Creature, count: str) -> bool:
    return sum(within(creature.at, foe.at, 1) for foe in world.foes_of(creature)) >= int(count)


def _is_apart(world: World, creature: Creature, tiles: str) -> bool:
    """From its nearest foe."""
    return all(manhattan(creature.at, foe.at) >= int(tiles) for foe in world.foes_of(creature))


register_test("in", _is_in, World)
register_test("wet", _is_wet, World)
register_test("in_cloud", _is_in_cloud, World)
register_test("in_cover", _is_in_cover, World)
register_test("by_wall", _is_by_wall, World)
register_test("beside", _is_beside, World)
register_test("adjacent", lambda world, creature, _: _is_beside(world, creature, "1"), World)
register_test("apart", _is_apart, World)
