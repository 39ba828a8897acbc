"""The tiles of a Tiled map, and the image that holds them."""

import io
import math
from typing import NamedTuple

from PIL import Image

from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.export import png
from generation.export.picture.overworld import label, swatch
from generation.export.picture.primitives import Picture, centre, placed
from generation.export.picture.symbol_parts import Symbol, block, lines
from generation.export.picture.symbols import STAIRS_SYMBOLS, SYMBOLS
from generation.export.picture.terrain import terrain_styles
from generation.export.picture.walls import print_colours
from generation.export.regions import terrain_layers
from generation.model.floor import Floor
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, TILDE_ID, WALL_ID
from generation.realm.model import Tile

TILE_PIXELS = 32
COLUMNS = 8
TURNED = " (turned)"
"""Ends the name of a door's tile for a passage that runs east and west."""

_FIRST_TERRAINS = (WALL_ID, FLOOR_ID, TILDE_ID, STAIRS_UP_ID, STAIRS_DOWN_ID)
"""These precede the things, and other terrains follow them, so that released tile ids hold."""


class TilesetTile(NamedTuple):
    name: str
    symbol: Symbol
    terrain: str | None = None
    """The id of the terrain that it shows. A thing's tile has none."""
    walkable: bool = True
    collides: bool = False


def overworld_tiles() -> list[TilesetTile]:
    return [
        TilesetTile(label(tile), swatch(tile), tile.name.lower(), tile.walkable, not tile.walkable)
        for tile in Tile
    ]


def dungeon_tiles(floor: Floor, content: Content) -> list[TilesetTile]:
    """Every terrain and symbol, used or not, so that a tile has the same id on every map."""
    terrain = _terrain_tiles(floor, content)
    tiles = [terrain.pop(id) for id in _FIRST_TERRAINS if id in terrain]
    for name, symbol in SYMBOLS.items():
        if name not in STAIRS_SYMBOLS.values():
            tiles.append(TilesetTile(name, symbol))
        if name.lower().endswith("door"):
            tiles.append(TilesetTile(name + TURNED, placed(symbol, (0, 0), turns=1)))
    return [*tiles, *terrain.values()]


def _terrain_tiles(floor: Floor, content: Content) -> dict[str, TilesetTile]:
    colours = print_colours(floor, content)
    present = {terrain.id: terrain for terrain, _ in terrain_layers(floor, content)}
    styles = terrain_styles(content, present.values())

    def symbol_of(terrain: TerrainDef) -> Symbol:
        if terrain.id in styles:
            return styles[terrain.id].swatch()
        if terrain.id == WALL_ID:
            joints = "-4.9,0 4.9,0; -4.9,4.8 4.9,4.8; 0,-4.8 0,0; 4.8,0 4.8,4.8"
            return [block(10, 10, colours.accent, None), lines(joints, colours.ink, 0.3)]
        stairs = SYMBOLS[STAIRS_SYMBOLS[terrain.id]] if terrain.id in STAIRS_SYMBOLS else []
        grid = lines("-4.9,4.8 4.8,4.8 4.8,-4.9", colours.grid, 0.3)
        return [block(10, 10, colours.floor, None), grid, *stairs]

    return {
        id: TilesetTile(each.name, symbol_of(each), id, each.walkable, not each.passable)
        for id, each in {**content.terrain, **present}.items()
    }


def image_size(tiles: list[TilesetTile]) -> tuple[int, int]:
    return COLUMNS * TILE_PIXELS, math.ceil(len(tiles) / COLUMNS) * TILE_PIXELS


def tileset_image(tiles: list[TilesetTile]) -> bytes:
    """Each tile is drawn alone, so that none spills into its neighbour."""
    image, file = Image.new("RGBA", image_size(tiles)), io.BytesIO()
    for number, tile in enumerate(tiles):
        row, column = divmod(number, COLUMNS)
        picture = Picture(1, 1, placed(tile.symbol, centre((0, 0))), paper=None)
        image.paste(png.rasterise(picture, TILE_PIXELS), (column * TILE_PIXELS, row * TILE_PIXELS))
    image.save(file, "PNG")
    return file.getvalue()
