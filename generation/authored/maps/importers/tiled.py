"""Reads a Tiled map. A tile is told by a legend, or its class, properties or collision shape."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from pytiled_parser import ObjectLayer, Tile, TiledMap, TileLayer, Tileset

from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.maps.importers.tile_words import (
    IGNORE,
    THE_REST,
    Legend,
    piece_named,
    word_in,
)
from generation.authored.maps.importers.tiled_file import cells_of, flattened, open_tiled_map
from generation.authored.maps.importers.tiled_objects import TiledObjects
from generation.content.model import Content
from generation.errors import VaultError
from generation.textfile import Unreadable
from generation.words import counted

_BLOCKS = ("collides", "collision", "solid", "blocked", "wall")
_OPEN = ("walkable", "passable")
_MOST_LISTED = 12


class UnknownTiles(VaultError):
    """Nothing in the file says what some tiles are. A legend can."""

    def __init__(self, path: Path, tiles: Counter[int]) -> None:
        self.tiles = dict(tiles.most_common())
        """How often each occurs, by its global id, the commonest first."""
        some = ", ".join(f"{gid} ({n} times)" for gid, n in tiles.most_common(_MOST_LISTED))
        more = ", and more" * (len(tiles) > _MOST_LISTED)
        super().__init__(
            f"{path}: nothing says what {counted(len(tiles), 'tile')} of this Tiled map mean:"
            f" {some}{more}; give them a class in Tiled, or pass a legend such as"
            f' --legend "{next(iter(self.tiles))}=floor,*=wall"'
        )


def read_tiled(
    path: Path, text: str, content: Content, legend: Legend
) -> tuple[MapBuilder, TiledObjects]:
    tiled = open_tiled_map(path, text)
    builder, words = MapBuilder(path.stem), dict[int, str | None]()
    objects, unknown = TiledObjects(tiled, builder, content), Counter[int]()
    layers = list(flattened(tiled.layers))
    for layer, visible in layers:
        if not visible or not isinstance(layer, (TileLayer, ObjectLayer)):
            builder.note(f'the hidden or picture layer "{layer.name}" was left out')
        elif isinstance(layer, TileLayer):
            for at, gid in cells_of(layer):
                if gid not in words:
                    words[gid] = _word_for(tiled, gid, legend, builder, content)
                if words[gid] is None:
                    unknown[gid] += 1
                elif piece := piece_named(words[gid] or IGNORE, content):
                    builder.put(at, piece)
    if unknown:
        raise UnknownTiles(path, unknown)
    for layer, visible in layers:
        if visible and isinstance(layer, ObjectLayer):
            objects.read(layer, lambda gid: word_in(legend, gid) or _class_of(tiled, gid))
    return builder, objects


def _word_for(
    tiled: TiledMap, gid: int, legend: Legend, builder: MapBuilder, content: Content
) -> str | None:
    if word := word_in(legend, gid):
        return word
    tileset, tile = _tile_of(tiled, gid)
    properties = _properties_of(tile)
    if (terrain := properties.get("terrain_id")) and terrain not in content.terrain:
        raise Unreadable(f'it uses the terrain "{terrain}"; name its folder with --content')
    for word in (str(terrain or ""), _class_of(tiled, gid)):
        if piece_named(word, content):
            return word
    if (blocks := _blocks(tile)) is not None:
        return "wall" if blocks else "floor"
    if THE_REST in legend:
        return legend[THE_REST]
    if tileset and any(map(_blocks, (tileset.tiles or {}).values())):
        builder.note(f'tiles of "{tileset.name}" with no collision were taken for floor')
        return "floor"
    return None


def _tile_of(tiled: TiledMap, gid: int) -> tuple[Tileset | None, Tile | None]:
    first = max((first for first in tiled.tilesets if first <= gid), default=None)
    if first is None:
        return None, None
    tileset = tiled.tilesets[first]
    return tileset, (tileset.tiles or {}).get(gid - first)


def _class_of(tiled: TiledMap, gid: int) -> str:
    tile = _tile_of(tiled, gid)[1]
    return (tile and tile.class_) or ""


def _properties_of(tile: Tile | None) -> Mapping[str, object]:
    return {name.lower(): value for name, value in ((tile and tile.properties) or {}).items()}


def _blocks(tile: Tile | None) -> bool | None:
    """None if the tile does not say."""
    for name, value in _properties_of(tile).items():
        if name in _BLOCKS + _OPEN:
            return (str(value).lower() in ("true", "1", "1.0", "yes")) == (name in _BLOCKS)
    has_shape = tile and isinstance(tile.objects, ObjectLayer) and tile.objects.tiled_objects
    return True if has_shape else None
