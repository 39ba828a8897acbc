"""What a wire does when it fires. Gas and monsters come by the effects that skills use."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.game.core.context import EffectContext
from app.game.grid.events import DoorMoved, GasReleased, Shifted, StoryTold, TerrainChanged
from app.game.grid.falls import fall_if_over_gap, nearest_footing
from app.game.grid.noticing import rouse
from app.game.grid.state import tile_key
from app.game.grid.world import World
from generation.content.effects import Effect
from generation.model.things import Door
from generation.model.tiles import TileSet
from generation.model.wiring import WirePart

_GAS_TURNS = 8


def fire_wire(world: World, wire: str) -> None:
    """Messages come first. Terrain changes before monsters arrive, so that they can stand on it."""
    parts = [(n, part) for n, part in enumerate(world.floor.wiring) if part.wire == wire]
    words = [part.text for _, part in parts if part.kind == "message" and part.text]
    for text in words:
        world.emit(StoryTold(text, about="wire"))
    _open_doors(world, wire)
    _lay_terrain(world, [part for _, part in parts if part.kind == "terrain"], quiet=bool(words))
    for n, part in parts:
        if part.kind == "gas":
            _release(world, part, world.wired_areas[n] & world.air)
        elif part.kind == "monster":
            _apply(world, Effect(kind="summon", monster=part.id), part, world.grid.empty)
        elif part.kind == "wake":
            for monster in world.state.monsters:
                if monster.at in world.wired_areas[n] and not monster.aware:
                    rouse(world, monster, world.hero.at)
    world.look()


def _open_doors(world: World, wire: str) -> None:
    for fixture in list(world.state.fixtures.values()):
        if isinstance(door := fixture.thing, Door) and door.wire == wire:
            world.change(replace(door, state="open", wire=None))
            world.emit(DoorMoved(door.at, "unsealed", seen=world.in_sight(door.at)))
            if fixture.known:
                world.memory.remember(world.grid.tile(door.at))


def _release(world: World, part: WirePart, tiles: TileSet) -> None:
    if tiles.overlaps(world.visible):
        world.emit(GasReleased(world.content.clouds[part.id or ""].name))
    _apply(world, Effect(kind="cloud", cloud=part.id, turns=_GAS_TURNS), part, tiles)


def _apply(world: World, effect: Effect, part: WirePart, tiles: TileSet) -> None:
    casting = EffectContext(cause="Trap", targets=[], centre=part.at, tiles=list(tiles), by="trap")
    world.apply([effect], casting)


def _lay_terrain(world: World, parts: Sequence[WirePart], quiet: bool) -> None:
    """The hero's map is updated on every tile that they have seen, even out of sight."""
    if not parts:
        return
    changes = {part.at: part.id or "" for part in parts}
    tiles = world.grid.tiles(changes)
    world.change_terrain(changes)
    for at in changes:
        world.state.temporary_terrain.pop(
            tile_key(at), None
        )  # or it would turn to floor when that ran out
    world.memory.remember(tiles & world.seen)
    world.emit(TerrainChanged("wire", "", tuple(tiles & world.visible), quiet))
    solid = tiles - world.terrain.passable - world.terrain.gaps
    world.set_clouds({c.at: c for c in world.state.clouds.values() if c.at not in solid})
    for at in tiles - world.terrain.walkable:
        if at in world.props:
            world.remove_prop(at)
        if pile := world.state.piles.pop(tile_key(at), None):
            for item in pile.items:
                world.put_down(nearest_footing(world, at), item, left=pile.left)
    for creature in (world.hero, *world.state.monsters):
        if creature.at in solid:
            creature.at = nearest_footing(world, creature.at)
            world.emit(Shifted(world.who(creature), "pushed"))
        fall_if_over_gap(world, creature)
