"""What happens to a creature that comes onto a tile: pits, traps, plates, terrain and clouds."""

from app.game.core.context import EffectContext
from app.game.core.damage import hurt
from app.game.core.dice import dice
from app.game.grid.aiming import Reach, area, caught_in, is_affected
from app.game.grid.events import Collapsed, Fell, TrapFired
from app.game.grid.layout import holds_secret, trap_of
from app.game.grid.noticing import reveal
from app.game.grid.state import Creature, Fixture, tile_key
from app.game.grid.terrain import harms
from app.game.grid.world import World
from generation.content.effects import TrapDef
from generation.model.geometry import Pos
from generation.model.things import Collapsing, Pit


def place(world: World, creature: Creature, at: Pos, *, careful: bool = False) -> None:
    """Move a creature. A `careful` one edges past whatever is there."""
    left, creature.at = creature.at, at
    if creature.hero:
        world.look()
    if creature.has("flying"):
        return
    if creature.hero and isinstance(world.thing(left), Collapsing):
        world.change(Pit(left, hidden=False))
        world.emit(Collapsed(left))
    fixture = world.fixture(at)
    if fixture is None or fixture.spent or careful:
        return
    if isinstance(fixture.thing, Pit):
        _fall(world, creature, fixture)
    elif trap := trap_of(fixture.thing):
        fixture.spent = True
        reveal(world, fixture)
        fire_trap(world, world.content.traps[trap], creature)


def _fall(world: World, creature: Creature, pit: Fixture) -> None:
    if holds_secret(pit) and world.in_sight(creature.at):
        reveal(world, pit)
    world.emit(Fell(world.who(creature)))
    drop = dice(world.content.tuning.pit_damage)
    hurt(
        world, creature, sum(drop.roll(world.rng) for _ in range(world.floor.tier)), "blunt", "Pit"
    )
    creature.energy -= 0 if creature.hero else 100


def fire_trap(world: World, trap: TrapDef, victim: Creature) -> None:
    tiles = area(world, victim.at, Reach("burst", radius=trap.radius), victim.at, ())
    world.emit(TrapFired(world.who(victim), trap.text, trap.colour, tuple(tiles)))
    casting = EffectContext(
        cause=trap.name.capitalize(),
        targets=caught_in(world, victim, "ball", "all", tiles),
        dc=world.dc(world.content.tuning.trap_dc),
        centre=victim.at,
        tiles=tiles,
    )
    world.apply(trap.effects, casting)


def apply_tile_effects(world: World, creature: Creature) -> None:
    """As a creature's turn ends."""
    if creature.at in world.terrain.harmful:
        _apply_terrain(world, creature)
    if cloud := world.state.clouds.get(tile_key(creature.at)):
        kind = world.content.clouds[cloud.id]
        if is_affected(kind.affects, cloud.from_hero, creature):
            dc = world.dc(world.content.tuning.trap_dc)
            world.apply(kind.effects, EffectContext(cause=kind.name, targets=[creature], dc=dc))


def _apply_terrain(world: World, creature: Creature) -> None:
    at, terrain = creature.at, world.terrain.at(creature.at)
    if not harms(terrain, creature):
        return
    cause = terrain.name.lower()
    if terrain.damage:
        hurt(world, creature, dice(terrain.damage).roll(world.rng), terrain.element, cause)
    if terrain.effects and creature.alive:
        dc = world.dc(world.content.tuning.trap_dc)
        casting = EffectContext(cause=cause, targets=[creature], dc=dc, centre=at, tiles=[at])
        world.apply(terrain.effects, casting)


def age_clouds(world: World) -> None:
    for key, cloud in list(world.state.clouds.items()):
        cloud.turns -= 1
        if cloud.turns <= 0:
            del world.state.clouds[key]
            if world.content.clouds[cloud.id].opaque:
                world.touch(cloud.at)
