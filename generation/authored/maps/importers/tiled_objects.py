"""Reads what a Tiled map holds besides tiles: its properties, things, rooms and corridors."""

from collections.abc import Callable
from dataclasses import replace
from math import floor
from typing import Any

import msgspec
from msgspec.structs import replace as replace_fields
from pytiled_parser import ObjectLayer, TiledMap
from pytiled_parser import tiled_object as shapes

from generation.authored.maps.convert import bare_floor
from generation.authored.maps.details import MapDetails
from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.maps.importers.tile_words import piece_named
from generation.authored.maps.importers.tiled_file import plain_gid
from generation.authored.maps.pieces import piece_of
from generation.authored.maps.rooms import with_structure_of
from generation.authored.model import TIER_NAMES, Piece, Vault
from generation.content.model import Content
from generation.model.floor import Corridor, Room
from generation.model.geometry import Box, Pos
from generation.model.things import Thing
from generation.model.wiring import WirePart

_LISTS = ("items", "drops")


class TiledObjects:
    """An object with the properties of Undercroft's own export is read exactly."""

    def __init__(self, tiled: TiledMap, builder: MapBuilder, content: Content) -> None:
        self._size, self._builder, self._content = tiled.tile_size, builder, content
        self._rooms: list[Room] = []
        said = _plain(tiled.properties)
        try:
            self._corridors = msgspec.json.decode(said.get("corridors", "[]"), type=list[Corridor])
        except (msgspec.MsgspecError, TypeError):
            self._corridors = []  # They are then found from the tiles.
        builder.name = str(said.get("name") or builder.name)
        if said.get("tier") in range(1, len(TIER_NAMES) + 1):
            builder.tier = said["tier"]
        words: dict[str, Any] = {
            key: str(said[key]) for key in ("hook", "theme", "mood", "seed") if said.get(key)
        }
        depth = said.get("depth")
        builder.details = MapDetails(
            **words, depth=depth if type(depth) is int and depth > 0 else 1
        )

    def read(self, layer: ObjectLayer, class_of_tile: Callable[[int], str]) -> None:
        for each in layer.tiled_objects:
            tile_class = class_of_tile(plain_gid(each.gid)) if isinstance(each, shapes.Tile) else ""
            kind = (each.class_ or tile_class or each.name or "").lower()
            fields = {k.removeprefix(f"{kind}_"): v for k, v in _plain(each.properties).items()}
            if kind == "room":
                self._read_room(each, fields)
            elif kind == "wired":
                self._read_wire_part(each, fields)
            elif piece := self._piece(kind, fields) or piece_named(tile_class, self._content):
                self._builder.put(self._middle_of(each), piece)
            else:
                self._builder.note(f'objects of the class "{kind}" were left out')

    def _piece(self, kind: str, fields: dict[str, Any]) -> Piece | None:
        lists = {k: [w for w in str(fields[k]).split(",") if w] for k in _LISTS if k in fields}
        pairs = [pair.split(":") for pair in str(fields.get("runes", "")).split(",") if pair]
        try:
            thing = msgspec.convert(
                {**fields, **lists, "runes": pairs, "kind": kind, "at": (0, 0)}, Thing
            )
        except msgspec.ValidationError:
            piece = piece_named(kind, self._content)
            if piece and fields:
                self._builder.note(f'the properties of some "{kind}" objects were not understood')
            return piece
        return piece_of(thing, self._builder.tier, self._content)

    def _read_wire_part(self, each: shapes.TiledObject, fields: dict[str, Any]) -> None:
        try:
            part = msgspec.convert({**fields, "at": self._middle_of(each)}, WirePart)
        except msgspec.ValidationError as error:
            self._builder.note(f'a "wired" object was left out: {error}')
        else:
            self._builder.wiring[part.at] = part

    def _tile_at(self, x: float, y: float) -> Pos:
        return floor(x / self._size.width), floor(y / self._size.height)

    def _middle_of(self, each: shapes.TiledObject) -> Pos:
        """An object that shows a tile is placed by its bottom left corner."""
        (x, y), (width, height) = each.coordinates, each.size
        return self._tile_at(
            x + width / 2, y + height / (-2 if isinstance(each, shapes.Tile) else 2)
        )

    def _read_room(self, each: shapes.TiledObject, fields: dict[str, Any]) -> None:
        across, down = self._size
        sides = (
            round(n / unit)
            for n, unit in zip((*each.coordinates, *each.size), (across, down) * 2, strict=True)
        )
        box = Box(*sides)
        try:
            lists: dict[str, Any] = {
                k: msgspec.json.decode(fields[k]) for k in ("leaf", "tiles") if k in fields
            }
            if lists.get("tiles") and not box.area:  # An outline has no size of its own.
                box = Box(*msgspec.json.decode(fields["box"]))
            named: dict[str, Any] = {} if "index" in fields else {"name": each.name or None}
            whole: dict[str, Any] = {
                "vault": None,
                "leaf": box.grown(),
                **named,
                **fields,
                **lists,
                "box": box,
            }
            self._rooms.append(msgspec.convert(whole, Room))
        except (msgspec.MsgspecError, TypeError, KeyError):
            self._builder.note("a room whose properties were not understood was left out")

    def with_rooms(self, vault: Vault) -> Vault:
        """The built map, with the rooms and corridors that the file drew. Else they are found."""
        if not self._rooms:
            return vault
        left, top, *_ = self._builder.extent()

        def moved(tiles: tuple[Pos, ...]) -> tuple[Pos, ...]:
            return tuple((x - left, y - top) for x, y in tiles)

        rooms = tuple(
            replace_fields(
                room,
                box=room.box._replace(x=room.box.x - left, y=room.box.y - top),
                leaf=room.leaf._replace(x=room.leaf.x - left, y=room.leaf.y - top),
                tiles=moved(room.tiles),
            )
            for room in self._rooms
        )
        corridors = tuple(Corridor(each.rooms, moved(each.path)) for each in self._corridors)
        drawn = replace_fields(bare_floor(vault, self._content), rooms=rooms, corridors=corridors)
        details = with_structure_of(drawn, vault.details)
        return replace(vault, details=details if corridors else replace(details, other_passages=()))


def _plain(properties: dict[str, Any] | None) -> dict[str, Any]:
    """The parser gives every number of a `.tmx` as a float."""
    return {
        key: int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in (properties or {}).items()
    }
