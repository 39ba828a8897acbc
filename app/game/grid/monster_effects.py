"""Effects and tests by which a monster uses its room: charging, and setting props down."""

from app.game.core.context import EffectContext, Handler
from app.game.core.trigger_conditions import register_test
from app.game.core.triggers import fire
from app.game.grid.events import PropPlaced, Shifted
from app.game.grid.hazards import place
from app.game.grid.knowledge import obstacle_name
from app.game.grid.lairs import lair_of
from app.game.grid.reactions.in_play import set_off
from app.game.grid.state import Creature, tile_key
from app.game.grid.world import World
from generation.content.effects import Effect, EffectKind
from generation.model.geometry import Pos, heading, manhattan, step, within
from generation.model.terrain import FLOOR_ID
from generation.model.things import Prop

_NEAR = 12
"""As far as one tile of the largest vault is from another."""
_MOST_PROPS = 4


def _charge(world: World, effect: Effect, casting: EffectContext) -> None:
    """Run down the covered tiles. Meeting a prop, or a wall that a blast breaks, is a crash."""
    runner = casting.source
    if not (isinstance(runner, Creature) and casting.tiles) or runner.has("rooted"):
        return
    way, end = heading(runner.at, casting.tiles[0]), runner.at
    free = world.safe - world.occupied
    if (lair := lair_of(world, runner)) and runner.at in lair:
        free &= lair
    while (ahead := step(end, way)) in free and ahead in casting.tiles:
        end = ahead
    if end != runner.at:
        place(world, runner, end)
    blast = None if ahead in world.air else world.terrain.at(ahead).reacts.get("blast")
    ruin = blast.becomes if blast else None
    if not runner.alive or not (ruin or ahead in world.props):
        return
    world.emit(Shifted(world.who(runner), "crashed", obstacle_name(world, ahead)))
    if ruin:
        # It falls where it stood, and so harms nobody who has stepped off the marked tiles.
        world.change_terrain({ahead: ruin})
        world.look()
    else:
        set_off(world, ["hit"], world.grid.tile(ahead))
    fire(world, "crash", runner)


def places_for_a_prop(world: World, prop_id: str, near: Pos) -> list[Pos]:
    """Nearest first. It goes on bare floor, clear of doorways, and a few of a kind at most."""
    if len(_props_near(world, near, prop_id)) >= _MOST_PROPS:
        return []
    special = [tiles for terrain, tiles in world.terrain.layers() if terrain.id != FLOOR_ID]
    narrow = world.open & world.open.inverse().flanked()
    bare = world.vacant - narrow - narrow.neighbours() - world.grid.union(special)
    state, area = world.state, world.grid.tile(near).grown().grown() & world.lines_from(near)
    spots = (at for at in bare & area if tile_key(at) not in state.fixtures.keys() | state.piles)
    return sorted(spots, key=lambda at: manhattan(at, near))


def _set_prop(world: World, effect: Effect, casting: EffectContext) -> None:
    assert effect.prop
    setter = casting.source if isinstance(casting.source, Creature) else None
    near = casting.centre or (setter or world.hero).at
    for _ in range(effect.amount):
        if not (spots := places_for_a_prop(world, effect.prop, near)):
            return
        # Of the nearest, one on the setter's side, so that it can be shoved straight back.
        at = min(spots[:4], key=lambda at: manhattan(at, setter.at if setter else near))
        world.change(Prop(at, effect.prop))
        world.look()
        if world.in_sight(at):
            world.emit(PropPlaced(at, world.content.props[effect.prop].name))


def _props_near(world: World, at: Pos, prop_id: str) -> list[Pos]:
    return [spot for spot, id in world.props.items() if id == prop_id and within(at, spot, _NEAR)]


MONSTER_HANDLERS: dict[EffectKind, Handler] = {"charge": _charge, "prop": _set_prop}

register_test("near", lambda world, who, prop_id: _props_near(world, who.at, prop_id), World)
