"""What happens to a creature that comes onto a tile: pits, traps, plates, terrain and clouds."""

from app.game.core.conditions import end_statuses_by
from app.game.core.context import EffectContext
from app.game.core.damage import hurt
from app.game.core.dice import dice
from app.game.grid.aiming import Reach, area, caught_in, is_affected
from app.game.grid.events import Collapsed, Fell, TrapFired
from app.game.grid.falls import fall_if_over_gap
from app.game.grid.layout import holds_secret, trap_of
from app.game.grid.noticing import reveal
from app.game.grid.reactions.describe import power_at
from app.game.grid.reactions.in_play import set_off
from app.game.grid.state import LOUD_TURNS, Cloud, Creature, Fixture, tile_at_key, tile_key
from app.game.grid.terrain import harms, touches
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
    _tread(world, creature, left)
    if creature.hero and isinstance(world.thing(left), Collapsing):
        world.change(Pit(left, hidden=False))
        world.emit(Collapsed(left))
    fixture = world.fixture(at)
    if fixture is None or fixture.spent or careful or creature.at != at:
        return
    if isinstance(fixture.thing, Pit):
        _fall(world, creature, fixture)
    elif trap := trap_of(fixture.thing):
        fixture.spent = True
        reveal(world, fixture)
        fire_trap(world, world.content.traps[trap], creature)


def _tread(world: World, creature: Creature, left: Pos) -> None:
    """What a step does to the terrain on both sides of it, and what that does in return."""
    behind, ahead = world.terrain.at(left), world.terrain.at(creature.at)
    if "leave" in behind.reacts and touches(behind, creature):
        set_off(world, ["leave"], world.grid.tile(left))
    if touches(ahead, creature):
        if ahead.loud:
            creature.loud_turns = LOUD_TURNS
        if "enter" in ahead.reacts:
            set_off(world, ["enter"], world.grid.tile(creature.at))
    if ahead.emits:
        end_statuses_by(world, creature, ahead.emits)
    fall_if_over_gap(world, creature)


def _fall(world: World, creature: Creature, pit: Fixture) -> None:
    if holds_secret(pit) and world.in_sight(creature.at):
        reveal(world, pit)
    world.emit(Fell(world.who(creature)))
    drop = power_at(world.content.tuning.pit_damage, world.floor.tier)
    hurt(world, creature, drop.roll(world.rng), "blunt", "Pit", by="terrain")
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
        by="trap",
    )
    world.apply(trap.effects, casting)


def apply_tile_effects(world: World, creature: Creature) -> None:
    """As a creature's turn ends."""
    creature.loud_turns = max(0, creature.loud_turns - 1)
    if creature.at in world.terrain.harmful:
        _apply_terrain(world, creature)
    cloud = world.state.clouds.get(tile_key(creature.at))
    if cloud and cloud_harms(world, cloud, creature) and not cloud.dormant:
        _apply_cloud(world, cloud, creature)
    if creature.statuses:
        _exchange_stimuli(world, creature)
    fall_if_over_gap(world, creature)


def cloud_harms(world: World, cloud: Cloud, creature: Creature) -> bool:
    kind = world.content.clouds[cloud.id]
    return bool(kind.effects) and is_affected(kind.affects, cloud.from_hero, creature)


def remember_clouds(world: World) -> None:
    """As the hero's turn ends. Without it, a route would swing back to a cloud just left."""
    state = world.state
    if not (state.clouds or state.remembered_clouds):
        return
    state.remembered_clouds = {
        key: turns - 1
        for key, turns in state.remembered_clouds.items()
        if turns > 1 and not world.in_sight(tile_at_key(key))
    } | {
        key: cloud.turns
        for key, cloud in state.clouds.items()
        if world.in_sight(cloud.at) and cloud_harms(world, cloud, world.hero)
    }


def _apply_cloud(world: World, cloud: Cloud, creature: Creature) -> None:
    """One that harms only its maker's foes is its maker's weapon, and any other is terrain."""
    kind = world.content.clouds[cloud.id]
    casting = EffectContext(
        cause=kind.name,
        targets=[creature],
        power=power_at(kind.power, world.floor.tier),
        dc=world.dc(world.content.tuning.trap_dc),
        by="terrain" if kind.affects == "all" else None,
    )
    world.apply(kind.effects, casting)


def _exchange_stimuli(world: World, creature: Creature) -> None:
    """Water puts out a burning creature, and one that still burns lights what it stands in."""
    if (emitted := world.terrain.at(creature.at).emits) and not creature.has("flying"):
        end_statuses_by(world, creature, emitted)
    kinds = (world.content.statuses[status.id] for status in creature.statuses)
    if stimuli := [kind.emits for kind in kinds if kind.emits]:
        set_off(world, stimuli, world.grid.tile(creature.at))


def _apply_terrain(world: World, creature: Creature) -> None:
    at, terrain = creature.at, world.terrain.at(creature.at)
    if not harms(terrain, creature):
        return
    cause = terrain.name.lower()
    if terrain.damage:
        amount = dice(terrain.damage).roll(world.rng)
        hurt(world, creature, amount, terrain.element, cause, by="terrain")
    if terrain.effects and creature.alive:
        dc = world.dc(world.content.tuning.trap_dc)
        casting = EffectContext(
            cause=cause, targets=[creature], dc=dc, centre=at, tiles=[at], by="terrain"
        )
        world.apply(terrain.effects, casting)
