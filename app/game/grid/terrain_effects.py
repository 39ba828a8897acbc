"""The effects that change the floor itself. None of them can close a way for good."""

from collections.abc import Iterable

from msgspec.structs import replace

from app.game.core.context import EffectContext, effect_targets
from app.game.grid.events import DoorMoved, Noted, TerrainChanged
from app.game.grid.noticing import reveal
from app.game.grid.state import Creature, tile_at_key, tile_key
from app.game.grid.world import World
from generation.content.effects import Effect
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID
from generation.model.things import Chest, Door, Secret
from generation.model.tiles import Grid, TileSet


def inside_outer_wall(grid: Grid) -> TileSet:
    return grid.box((1, 1, grid.width - 2, grid.height - 2))


def dig(world: World, effect: Effect, casting: EffectContext) -> None:
    """Rock turns to floor, and a secret wall to a doorway. Doors are left as they are."""
    tiles = world.grid.tiles(casting.tiles) & inside_outer_wall(world.grid)
    secrets, rock = tiles & world.layout.secrets, tiles - world.terrain.airy
    for fixture in filter(None, map(world.fixture, secrets)):
        if isinstance(fixture.thing, Secret):
            reveal(world, fixture)
    if (dug := rock | secrets) and FLOOR_ID in world.terrain.definitions:
        world.change_terrain(dict.fromkeys(rock, FLOOR_ID))
        world.look()
        world.emit(TerrainChanged("dug", "rock", tuple(dug)))


def is_lasting(effect: Effect, terrain: TerrainDef) -> bool:
    """Laid terrain is permanent only if it is safe to walk, and the effect gives no `turns`."""
    return effect.turns == 1 and terrain.walkable and not (terrain.harmful or terrain.fragile)


def tiles_to_cover(world: World, terrain: TerrainDef, tiles: Iterable[Pos]) -> TileSet:
    """Bare floor. What cannot be walked is not laid under anyone."""
    state, grid = world.state, world.grid
    held = [fixture.thing.at for fixture in state.fixtures.values()]
    held += (pile.at for pile in state.piles.values())
    bare = (grid.tiles(tiles) & world.terrain.tiles_of(FLOOR_ID)) - grid.tiles(held)
    return bare if terrain.walkable else bare - world.occupied


def lay_terrain(world: World, effect: Effect, casting: EffectContext) -> None:
    if (terrain := world.terrain.definitions.get(effect.terrain or "")) is None:
        return
    under = [each.at for each in effect_targets(effect, casting) if isinstance(each, Creature)]
    covered = under if effect.on == "self" else casting.tiles or under
    if not (tiles := tiles_to_cover(world, terrain, covered)):
        return
    seen = tiles & world.visible
    world.change_terrain(dict.fromkeys(tiles, terrain.id))
    if not is_lasting(effect, terrain):
        world.state.temporary_terrain |= {tile_key(at): effect.turns for at in tiles}
    world.memory.remember(seen)
    world.look()
    world.emit(TerrainChanged("laid", terrain.name.lower(), tuple(seen)))


def age_temporary_terrain(world: World) -> None:
    """Call it as the hero's turn ends. Expired terrain leaves their map too, even out of sight."""
    before = world.state.temporary_terrain
    world.state.temporary_terrain = {key: turns - 1 for key, turns in before.items() if turns > 1}
    if gone := [tile_at_key(key) for key, turns in before.items() if turns <= 1]:
        left = [at for at in gone if world.terrain.at(at).id != FLOOR_ID]
        names = sorted({world.terrain.at(at).name.lower() for at in left if world.in_sight(at)})
        world.change_terrain(dict.fromkeys(left, FLOOR_ID))
        world.memory.remember(world.grid.tiles(gone) & world.seen)
        for name in names:
            world.emit(TerrainChanged("gone", name, ()))


def unlock(world: World, effect: Effect, casting: EffectContext) -> None:
    """A locked door opens. A chest is left shut, with neither lock nor trap."""
    for fixture in filter(None, map(world.fixture, casting.tiles)):
        match fixture.thing:
            case Door(at, "locked"):
                world.change(Door(at, "open"))
                world.emit(DoorMoved(at, "unlocked", world.who(casting.source or world.hero)))
            case Chest() as chest if not fixture.spent:
                world.change(replace(chest, locked=False, trapped=False)).found = True
                world.emit(Noted("unlocked"))
    world.look()
