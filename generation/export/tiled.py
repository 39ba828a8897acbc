"""A Tiled JSON map, with the image of its tileset beside it."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import PurePath
from typing import Any

import msgspec

from generation.content.model import Content
from generation.export.extras import extra_of, terrain_extra
from generation.export.outlines import outlines
from generation.export.picture.things import symbol_name
from generation.export.regions import passage_runs_north
from generation.export.request import ExportRequest
from generation.export.tileset import (
    COLUMNS,
    TILE_PIXELS,
    TURNED,
    TilesetTile,
    dungeon_tiles,
    image_size,
    overworld_tiles,
    tileset_image,
)
from generation.model.floor import Floor, Room
from generation.model.geometry import Box
from generation.model.things import Door, Secret, Thing
from generation.realm.model import Overworld, Tile

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_LAYER_DEFAULTS = {"x": 0, "y": 0, "opacity": 1, "visible": True}

Json = dict[str, Any]


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    document, images = tiled_map(floor, request)
    return {request.name: json.dumps(document).encode() + b"\n", **images}


def tiled_map(floor: Floor, request: ExportRequest) -> tuple[Json, dict[str, bytes]]:
    """The map in Tiled's JSON format, and the name and bytes of the image that it refers to."""
    if isinstance(floor, Overworld):
        tiles = overworld_tiles()
        cells = [Tile(glyph).name.lower() for row in floor.rows for glyph in row]
    else:
        tiles = dungeon_tiles(floor, request.sources.content)
        cells = [floor.terrain.legend[glyph].id for row in floor.terrain.rows for glyph in row]
    terrain_gids = {tile.terrain: gid for gid, tile in enumerate(tiles, 1)}
    gids = {tile.name: gid for gid, tile in enumerate(tiles, 1) if tile.terrain is None}
    image = f"{PurePath(request.name).stem}-tiles.png"
    size = {"width": len(floor.rows[0]), "height": len(floor.rows)}
    data = [terrain_gids[cell] for cell in cells]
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
            for name, objects in _object_layers(floor, gids, request.sources.content).items()
        ),
    ]
    document = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        "tilewidth": TILE_PIXELS,
        "tileheight": TILE_PIXELS,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(_fields(floor) | _flat({"corridors": floor.corridors})),
        "tilesets": [_tileset(floor, tiles, image, request.sources.content)],
        "layers": [
            {"id": number, **_LAYER_DEFAULTS, **layer} for number, layer in enumerate(layers, 1)
        ],
    }
    return document, {image: tileset_image(tiles)}


def _tileset(floor: Floor, tiles: list[TilesetTile], image: str, content: Content) -> Json:
    width, height = image_size(tiles)
    return {
        "firstgid": 1,
        "name": floor.theme,
        "tilewidth": TILE_PIXELS,
        "tileheight": TILE_PIXELS,
        "tilecount": COLUMNS * height // TILE_PIXELS,
        "columns": COLUMNS,
        "margin": 0,
        "spacing": 0,
        "image": image,
        "imagewidth": width,
        "imageheight": height,
        "tiles": [{"id": number, **_tile(tile, content)} for number, tile in enumerate(tiles)],
    }


def _tile(tile: TilesetTile, content: Content) -> Json:
    """Some engines take collision from a tile's shape, and others from a `collides` property."""
    entry: Json = {"type": tile.name.lower()}
    if tile.terrain:
        fields = {"terrain_id": tile.terrain, "walkable": tile.walkable, "collides": tile.collides}
        entry["properties"] = _properties(_flat(terrain_extra(tile.terrain, content)) | fields)
    if tile.collides:
        entry["objectgroup"] = {
            "type": "objectgroup",
            "name": "",
            "draworder": "index",
            **_LAYER_DEFAULTS,
            "objects": [{"id": 1, **_object("", "", Box(0, 0, 1, 1), {})}],
        }
    return entry


def _object_layers(floor: Floor, gids: dict[str, int], content: Content) -> dict[str, list[Json]]:
    if isinstance(floor, Overworld):
        return {
            "things": [_thing_object(thing, _area, content) for thing in floor.things],
            "places": list(_places(floor)),
        }
    rooms = [_room(room, index) for index, room in enumerate(floor.rooms)]
    wiring = [_area("wired", p.kind, Box(*p.at, 1, 1), _fields(p)) for p in floor.wiring]
    return {
        "things": [_thing(thing, floor, gids, content) for thing in floor.things],
        "rooms": rooms,
        **({"wiring": wiring} if wiring else {}),
    }


def _room(room: Room, index: int) -> Json:
    """A rectangle, or the outline of its tiles if it lists them."""
    name = room.vault or room.role or room.name or ""
    shape = _flat(
        {"leaf": room.leaf} | ({"box": room.box, "tiles": room.tiles} if room.tiles else {})
    )
    area = _area("room", name, room.box, {"index": index, **_fields(room), **shape})
    if room.tiles:
        outer = outlines(set(room.tiles))[0]
        area["polygon"] = [
            {"x": (x - room.box.x) * TILE_PIXELS, "y": (y - room.box.y) * TILE_PIXELS}
            for x, y in outer[:-1]
        ]
    return area


def _places(world: Overworld) -> Iterator[Json]:
    yield _area("town", "town", Box(*world.town, 1, 1), {})
    for entrance in world.entrances:
        yield _area("entrance", entrance.template, Box(*entrance.at, 1, 1), _fields(entrance))
    for camp in world.camps:
        yield _area("camp", camp.id, Box(*camp.at, 1, 1), _fields(camp))


def _thing(thing: Thing, floor: Floor, gids: dict[str, int], content: Content) -> Json:
    """An object that shows a tile is placed by its bottom left corner."""
    turned = isinstance(thing, Door | Secret) and not passage_runs_north(floor, thing.at)
    gid = gids[symbol_name(thing) + TURNED * turned]
    return {
        **_thing_object(thing, _object, content),
        "y": (thing.at[1] + 1) * TILE_PIXELS,
        "gid": gid,
    }


def _thing_object(
    thing: Thing, make: Callable[[str, str, Box, Json], Json], content: Content
) -> Json:
    fields = _fields(thing)
    return make(
        thing.kind,
        fields.get("id", thing.kind),
        Box(*thing.at, 1, 1),
        _flat(extra_of(thing, content)) | fields,
    )


def _area(kind: str, name: str, box: Box, fields: Json) -> Json:
    """Without this property, Godot's YATI importer makes a solid body of a rectangle."""
    return _object(kind, name, box, {**fields, "godot_node_type": "area"})


def _object(kind: str, name: str, box: Box, fields: Json) -> Json:
    pixels = {key: value * TILE_PIXELS for key, value in box._asdict().items()}
    plain = {"rotation": 0, "visible": True}
    return {"name": name, "type": kind, **pixels, **plain, "properties": _properties(fields)}


def _fields(struct: msgspec.Struct) -> Json:
    """Its plain fields, as in the floor JSON. A list of items is joined by commas."""
    keys = (field.encode_name for field in msgspec.structs.fields(struct))
    fields = dict(zip(keys, msgspec.structs.astuple(struct), strict=True))
    for key in ("items", "drops"):
        if fields.get(key) is not None:
            fields[key] = ",".join(fields[key])
    if fields.get("runes"):
        fields["runes"] = ",".join(map(":".join, fields["runes"]))
    return {key: value for key, value in fields.items() if type(value) in _TYPES}


def _flat(extra: Json) -> Json:
    """A Tiled property is one plain value, so a list or a table becomes its JSON."""
    return {
        key: value if type(value) in _TYPES else msgspec.json.encode(value).decode()
        for key, value in extra.items()
    }


def _properties(fields: Json) -> list[Json]:
    return [{"name": key, "type": _TYPES[type(v)], "value": v} for key, v in fields.items()]
