"""A Tiled JSON map, with the image of its tileset beside it."""

import io
import json
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath
from typing import Any

import msgspec
from PIL import Image

from generation.export import png
from generation.export.formats import Request
from generation.export.picture.furniture import symbol_name
from generation.export.picture.marks import Picture, centre, placed
from generation.export.picture.masonry import tints_of
from generation.export.picture.overworld import label, swatch
from generation.export.picture.pen import Symbol, block, lines
from generation.export.picture.symbols import SYMBOLS
from generation.export.tracing import runs_north
from generation.model.floor import FLOOR, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Floor
from generation.model.geometry import Box
from generation.model.things import Door, Secret, Thing
from generation.realm.model import Overworld, Tile

_TILE = 32
_COLUMNS = 8
_TURNED = " (turned)"
_TERRAIN = {
    WALL: "Wall",
    FLOOR: "Floor",
    LAVA: "Lava",
    STAIRS_UP: "Stairs up",
    STAIRS_DOWN: "Stairs down",
}
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}

Json = dict[str, Any]


def files(floor: Floor, request: Request) -> dict[str, bytes]:
    outdoors = isinstance(floor, Overworld)
    terrain = {tile.value: label(tile) for tile in Tile} if outdoors else _TERRAIN
    tiles = {label(t): swatch(t) for t in Tile} if outdoors else _dungeon_tiles(floor, request)
    gids = {name: gid for gid, name in enumerate(tiles, 1)}
    image = f"{PurePath(request.name).stem}-tiles.png"
    size = {"width": len(floor.rows[0]), "height": len(floor.rows)}
    data = [gids[terrain[glyph]] for row in floor.rows for glyph in row]
    ids = count(1)
    layers: list[Json] = [
        {"type": "tilelayer", "name": "terrain", **size, "data": data},
        *(
            {
                "type": "objectgroup",
                "name": name,
                "draworder": "topdown",
                "objects": [{"id": next(ids), **each} for each in objects],
            }
            for name, objects in _object_layers(floor, gids).items()
        ),
    ]
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    document = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        "tilewidth": _TILE,
        "tileheight": _TILE,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(_fields(floor)),
        "tilesets": [_tileset(floor, list(tiles), image)],
        "layers": [{"id": number, **shown, **layer} for number, layer in enumerate(layers, 1)],
    }
    return {
        request.name: json.dumps(document).encode() + b"\n",
        image: _sheet(list(tiles.values())),
    }


def _dungeon_tiles(floor: Floor, request: Request) -> dict[str, Symbol]:
    """Every symbol, used or not, so that a tile has the same id on every map."""
    tints = tints_of(floor, request.sources.content)
    joints = "-4.9,0 4.9,0; -4.9,4.8 4.9,4.8; 0,-4.8 0,0; 4.8,0 4.8,4.8"
    ground = [block(10, 10, tints.floor, None), lines("-4.9,4.8 4.8,4.8 4.8,-4.9", tints.grid, 0.3)]
    tiles: dict[str, Symbol] = {
        "Wall": [block(10, 10, tints.accent, None), lines(joints, tints.ink, 0.3)]
    }
    tiles |= {name: [*ground, *SYMBOLS.get(name, ())] for name in list(_TERRAIN.values())[1:]}
    for name, symbol in SYMBOLS.items():
        tiles.setdefault(name, symbol)
        if name.lower().endswith("door"):
            tiles[name + _TURNED] = placed(symbol, (0, 0), turns=1)
    return tiles


def _sheet(tiles: list[Symbol]) -> bytes:
    """Each tile is drawn alone, so that none spills into its neighbour."""
    sheet, file = Image.new("RGBA", (_COLUMNS * _TILE, _rows_for(len(tiles)) * _TILE)), io.BytesIO()
    for number, tile in enumerate(tiles):
        row, column = divmod(number, _COLUMNS)
        picture = Picture(1, 1, placed(tile, centre((0, 0))), paper=None)
        sheet.paste(png.painted(picture, _TILE), (column * _TILE, row * _TILE))
    sheet.save(file, "PNG")
    return file.getvalue()


def _tileset(floor: Floor, names: list[str], image: str) -> Json:
    return {
        "firstgid": 1,
        "name": floor.theme,
        "tilewidth": _TILE,
        "tileheight": _TILE,
        "tilecount": _COLUMNS * _rows_for(len(names)),
        "columns": _COLUMNS,
        "margin": 0,
        "spacing": 0,
        "image": image,
        "imagewidth": _COLUMNS * _TILE,
        "imageheight": _rows_for(len(names)) * _TILE,
        "tiles": [{"id": number, "type": name.lower()} for number, name in enumerate(names)],
    }


def _rows_for(tiles: int) -> int:
    return -(-tiles // _COLUMNS)


def _object_layers(floor: Floor, gids: dict[str, int]) -> dict[str, list[Json]]:
    if isinstance(floor, Overworld):
        return {
            "things": [_marker(thing) for thing in floor.things],
            "places": list(_places(floor)),
        }
    rooms = [
        _object("room", room.vault or room.role or "", room.box, {"index": index, **_fields(room)})
        for index, room in enumerate(floor.rooms)
    ]
    return {"things": [_thing(thing, floor, gids) for thing in floor.things], "rooms": rooms}


def _places(world: Overworld) -> Iterator[Json]:
    yield _object("town", "town", Box(*world.town, 1, 1), {})
    for entrance in world.entrances:
        yield _object("entrance", entrance.template, Box(*entrance.at, 1, 1), _fields(entrance))
    for camp in world.camps:
        yield _object("camp", camp.id, Box(*camp.at, 1, 1), _fields(camp))


def _thing(thing: Thing, floor: Floor, gids: dict[str, int]) -> Json:
    """An object that shows a tile is placed by its bottom left corner."""
    turned = isinstance(thing, Door | Secret) and not runs_north(floor, thing.at)
    gid = gids[symbol_name(thing) + _TURNED * turned]
    return {**_marker(thing), "y": (thing.at[1] + 1) * _TILE, "gid": gid}


def _marker(thing: Thing) -> Json:
    fields = _fields(thing)
    return _object(thing.kind, fields.get("id", thing.kind), Box(*thing.at, 1, 1), fields)


def _object(kind: str, name: str, box: Box, fields: Json) -> Json:
    pixels = {key: value * _TILE for key, value in box._asdict().items()}
    plain = {"rotation": 0, "visible": True}
    return {"name": name, "type": kind, **pixels, **plain, "properties": _properties(fields)}


def _fields(struct: msgspec.Struct) -> Json:
    """Its plain fields, as in the floor JSON. A list of items is joined by commas."""
    fields = msgspec.structs.asdict(struct)
    if "items" in fields:
        fields["items"] = ",".join(fields["items"])
    return {key: value for key, value in fields.items() if type(value) in _TYPES}


def _properties(fields: Json) -> list[Json]:
    return [{"name": key, "type": _TYPES[type(v)], "value": v} for key, v in fields.items()]
