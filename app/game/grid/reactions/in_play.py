"""Carries a chain out in a `World`: its changes, its events, and its effects on creatures."""

from collections.abc import Sequence

from app.game.core.conditions import end_statuses_by
from app.game.core.context import EffectContext
from app.game.grid.events import Noted, Reacted
from app.game.grid.falls import fall_if_over_gap
from app.game.grid.noticing import make_noise
from app.game.grid.reactions import chain
from app.game.grid.reactions.describe import power_at
from app.game.grid.reactions.surroundings import Surroundings
from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.content.effects import Effect
from generation.content.fields import Stimulus
from generation.model.geometry import Pos
from generation.model.tiles import TileSet

_HEARD_AFAR = 5
"""The noise from which a reaction out of sight is heard."""


def set_off(world: World, stimuli: Sequence[Stimulus], tiles: TileSet) -> None:
    if _may_react(world, stimuli, tiles):
        before = world.surroundings()
        carry_out(world, before, chain.set_off(before, stimuli, tiles))


def set_off_effect(world: World, effect: Effect, tiles: TileSet, from_hero: bool) -> None:
    if effect.cloud or _may_react(world, chain.effect_stimuli(effect), tiles):
        before = world.surroundings()
        carry_out(world, before, chain.set_off_effects(before, [effect], tiles, from_hero))


def pass_turn(world: World) -> None:
    if any(not cloud.dormant for cloud in world.state.clouds.values()):
        before = world.surroundings()
        carry_out(world, before, chain.pass_turn(before), spreading=True)


def _may_react(world: World, stimuli: Sequence[Stimulus], tiles: TileSet) -> bool:
    """Most blows fall on bare floor, and this spares them the chain."""
    if "blast" in stimuli or any(at in tiles for at in world.props):
        return True
    in_cloud = any(cloud.at in tiles for cloud in world.state.clouds.values())
    return in_cloud or any(world.terrain.reacting_to(each).overlaps(tiles) for each in stimuli)


def carry_out(
    world: World, before: Surroundings, frame: chain.Frame, spreading: bool = False
) -> None:
    """The floor changes first, so that a creature which is thrown lands on what is left."""
    after, watched = frame.after, world.visible
    changes = {
        at: name
        for name, tiles in after.terrain.items()
        for at in tiles - before.terrain.get(name, world.grid.empty)
    }
    if changes:
        world.change_terrain(changes)
    for at in sorted(world.props.keys() - after.props.keys()):
        world.remove_prop(at)
    world.set_clouds(after.clouds)
    world.look()
    # The hero sees a blast, and what it does, before its own smoke hides the place.
    watched |= world.visible
    world.memory.remember(watched)
    for step in frame.steps:
        world.visible |= watched
        _tell(world, step, watched, spreading)
        _strike_creatures(world, step)
    for creature in (world.hero, *world.state.monsters) if changes else ():
        fall_if_over_gap(world, creature)
    world.look()


def _tell(world: World, step: chain.Step, watched: TileSet, spreading: bool) -> None:
    reaction = step.reaction
    quiet = (spreading and not (reaction.spreads or reaction.radius)) or _is_trampling(step)
    if seen := step.area & watched:
        name = step.source.name.lower()
        world.emit(Reacted(name, reaction.verb, reaction.colour, tuple(seen), quiet))
    elif reaction.noise >= _HEARD_AFAR:
        world.emit(Noted("boom"))
    if reaction.noise:
        make_noise(world, step.tiles[0], reaction.noise)


def _is_trampling(step: chain.Step) -> bool:
    return step.reaction is step.source.reacts.get("leave")


def _strike_creatures(world: World, step: chain.Step) -> None:
    reaction = step.reaction
    caught: list[Creature] = [c for c in (world.hero, *world.state.monsters) if step.catches(c)]
    for creature in caught:
        for stimulus in reaction.emits:
            end_statuses_by(world, creature, stimulus)
    if caught and reaction.effects:
        centre: Pos = step.tiles[0]
        casting = EffectContext(
            cause=step.source.name.lower(),
            targets=caught,
            power=power_at(reaction.power, world.floor.tier),
            dc=world.dc(world.content.tuning.trap_dc),
            centre=centre,
            tiles=list(step.area),
            by="terrain",
        )
        world.apply(reaction.effects, casting)
