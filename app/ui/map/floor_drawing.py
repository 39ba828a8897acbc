"""Draws a whole floor with nothing hidden, as the inspector and the painter show it."""

from collections.abc import Mapping, Sequence

from app.ui.look import Look
from app.ui.map.air import DARK_FLOOR
from app.ui.map.cell import Cells
from app.ui.map.colour import BLACK
from app.ui.map.glow import glow_map
from app.ui.map.sprites import sprite_of
from app.ui.map.tileset import EVEN, Tileset, is_wall_like, tileset
from generation.content.model import Content
from generation.content.scenery import Palette
from generation.content.terrain import TerrainDef
from generation.model.floor import WALL, Floor
from generation.model.gas import gas_cover
from generation.model.terrain import TerrainMap
from generation.model.things import Gas
from generation.model.tiles import TileSet

_LAYERS = {"decor": 0, "key": 1, "item": 1, "monster": 3}


def palette_of(theme: str, content: Content) -> Palette:
    return content.palettes.get(theme) or next(iter(content.palettes.values()))


def terrain_def(id: str, content: Content) -> TerrainDef:
    """An id that the content lacks, as on a floor that was kept from before, is a red `??`."""
    return content.terrain.get(id) or TerrainDef(id=id, name=id, glyph="?", colour="#ff6e5e")


def terrain_layers(terrain: TerrainMap, content: Content) -> list[tuple[TerrainDef, TileSet]]:
    return [(terrain_def(id, content), tiles) for id, tiles in terrain.layers().items()]


def draw_layers(layers: Sequence[tuple[TerrainDef, TileSet]], tiles: Tileset) -> Cells:
    """Wall that touches nothing but wall is left blank, and so is a tile in no layer."""
    grid, glow = layers[0][1].grid, glow_map(layers)
    exposed = grid.union(area for terrain, area in layers if not is_wall_like(terrain)).grown()
    cells = [[tiles.void] * grid.width for _ in range(grid.height)]
    for terrain, area in layers:
        for at in area & exposed:
            cells[at[1]][at[0]] = tiles.terrain(terrain, at, EVEN, glow.get(at))
    return cells


def draw_floor(floor: Floor, content: Content, look: Look) -> Cells:
    tiles = tileset(palette_of(floor.theme, content), look)
    cells = draw_layers(terrain_layers(floor.terrain, content), tiles)
    for thing in sorted(floor.things, key=lambda thing: _LAYERS.get(thing.kind, 2)):
        x, y = thing.at
        ground = tiles.under_thing(terrain_def(floor.terrain.id_at(thing.at), content), thing.at)
        cells[y][x] = tiles.put(ground, sprite_of(thing, content, look))
    grid = floor.grid
    bare = grid.matching(floor.terrain.rows, ".") - grid.tiles(thing.at for thing in floor.things)
    dark = grid.tiles(at for r in floor.rooms if r.dark for at in r.tiles or r.box.tiles())
    draw_air(cells, dark - grid.matching(floor.rows, WALL), gas_cover(floor), bare, content, tiles)
    return cells


def draw_air(
    cells: Cells,
    dark: TileSet,
    cover: Mapping[Gas, TileSet],
    bare: TileSet,
    content: Content,
    tiles: Tileset,
) -> None:
    """Dim the `dark` tiles, and tint those under gas. Each has a sign on `bare` floor."""
    for x, y in dark:
        dimmed = cells[y][x].tinted(BLACK, 0.5 if tiles.look.dark else 0.17)
        cells[y][x] = dimmed._replace(text=DARK_FLOOR) if (x, y) in bare else dimmed
    for gas, area in cover.items():
        if cloud := content.clouds.get(gas.id):
            for x, y in area:
                sign = cloud.glyph if (x, y) in bare else cells[y][x].text[1]
                cells[y][x] = tiles.mark(cells[y][x], cloud.colour, sign, 0.25)
