"""The parts of a dungeon that several formats need: its terrains, open tiles and rooms."""

from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.floor import WALL, Floor
from generation.model.geometry import Pos, neighbours
from generation.model.terrain import WALL_ID
from generation.model.things import Secret
from generation.model.tiles import TileSet


def terrain_layers(floor: Floor, content: Content) -> list[tuple[TerrainDef, TileSet]]:
    """Each terrain that is on the floor, with its tiles, in the order of the content.

    A terrain that the content lacks, as on a stored floor whose mod is gone, comes last and is
    defined by the floor's legend alone.
    """
    definitions = dict(content.terrain)
    for glyph, entry in floor.terrain.legend.items():
        name = entry.id.replace("_", " ").capitalize()
        stand_in = TerrainDef(id=entry.id, name=name, glyph=glyph, walkable=entry.walkable)
        definitions.setdefault(entry.id, stand_in)
    layers = floor.terrain.layers()
    return [(each, layers[id]) for id, each in definitions.items() if layers.get(id)]


def open_tiles(floor: Floor) -> TileSet:
    """Every tile that is not plain wall."""
    return floor.terrain.layers().get(WALL_ID, floor.terrain.grid.empty).inverse()


def discoverable_tiles(floor: Floor) -> TileSet:
    """The tiles that can be seen without finding a secret door or breaking through anything."""
    grid, not_wall = floor.terrain.grid, open_tiles(floor)
    secrets = grid.tiles(thing.at for thing in floor.things if isinstance(thing, Secret))
    obstacles = not_wall & grid.matching(floor.rows, WALL)
    reached = grid.tile(floor.entry).flood(not_wall - obstacles - secrets)
    return reached.flood(obstacles)


def passage_runs_north(floor: Floor, door: Pos) -> bool:
    """Whether the passage through a door runs north and south."""
    north, east, south, west = (floor.glyph_at(at) == WALL for at in neighbours(door))
    return west + east >= north + south
