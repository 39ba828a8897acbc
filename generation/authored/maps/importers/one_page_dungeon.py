"""Reads the JSON of Watabou's One Page Dungeon."""

from itertools import product
from math import ceil, floor, hypot

import msgspec
from msgspec import Struct

from generation.authored.importers.source_map import LEGEND, SHALLOW_WATER, over_limit
from generation.authored.maps.details import MapDetails, MapRoom
from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.model import INSCRIPTION, MAP_LIMIT, Piece
from generation.model.geometry import Box, Pos, manhattan, neighbours
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.textfile import Unreadable
from generation.words import counted

_WAY_OUT, _STAIRS_DOWN = 3, 8
_DOORS: dict[int, tuple[Piece, str | None]] = {
    0: (Piece("floor"), None),
    1: (Piece("door", state="closed"), None),
    2: (Piece("door", state="open"), "narrow openings became open doors"),
    4: (Piece("door", state="sealed"), "portcullises became sealed doors"),
    5: (Piece("door", state="locked"), "double doors became locked doors"),
    6: (Piece("secret"), None),
    7: (Piece("door", state="closed"), "steel doors became plain doors"),
    9: (Piece("floor"), "steps between rooms became floor"),
}


class _Point(Struct):
    x: float
    y: float

    @property
    def tile(self) -> Pos:
        return floor(self.x), floor(self.y)


class _Rect(Struct):
    x: int
    y: int
    w: int
    h: int
    rotunda: bool = False
    ending: bool = False

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.w, self.h)


class _Door(_Point):
    type: int = 0


class _Note(Struct):
    text: str
    pos: _Point


class _Dungeon(Struct):
    rects: list[_Rect]
    doors: list[_Door]
    title: str = ""
    story: str = ""
    notes: list[_Note] = []
    columns: list[_Point] = []
    water: list[_Point] = []


def read_one_page_dungeon(text: str, default_name: str) -> MapBuilder:
    try:
        dungeon = msgspec.json.decode(text, type=_Dungeon, strict=False)
    except msgspec.MsgspecError as error:
        raise Unreadable(f"it is a damaged One Page Dungeon: {error}") from None
    builder = MapBuilder(dungeon.title.strip() or default_name)
    builder.details = MapDetails(hook=dungeon.story)
    _dig(builder, dungeon)
    for water in dungeon.water:
        if water.tile in builder.terrain:
            builder.put(water.tile, LEGEND[SHALLOW_WATER.tile])
    for door in dungeon.doors:
        _add_door(builder, door)
    _add_rooms(builder, dungeon)
    _add_way_down(builder, dungeon)
    _add_columns(builder, dungeon)
    return builder


def _dig(builder: MapBuilder, dungeon: _Dungeon) -> None:
    doorsteps = {near for door in dungeon.doors for near in neighbours(door.tile)}
    for rect in dungeon.rects:
        if max(rect.w, rect.h) > MAP_LIMIT or len(builder.terrain) > MAP_LIMIT**2:
            raise Unreadable(over_limit(max(rect.w, MAP_LIMIT + 1), rect.h))
        for x, y in rect.box.tiles():
            off_centre = hypot(x - rect.x - (rect.w - 1) / 2, y - rect.y - (rect.h - 1) / 2)
            if not rect.rotunda or off_centre <= rect.w / 2 - 0.1 or (x, y) in doorsteps:
                builder.put((x, y), Piece("floor"))


def _add_door(builder: MapBuilder, door: _Door) -> None:
    stairs = {_WAY_OUT: STAIRS_UP_ID, _STAIRS_DOWN: STAIRS_DOWN_ID}.get(door.type)
    if stairs and stairs not in builder.terrain.values():
        builder.terrain[door.tile] = stairs
    elif stairs:
        builder.put(door.tile, Piece("decor", INSCRIPTION, text="Another way out, long blocked."))
        builder.note("further ways out became inscriptions")
    else:
        unknown = Piece("floor"), f"doors of the unknown type {door.type} became floor"
        piece, loss = _DOORS.get(door.type, unknown)
        builder.put(door.tile, Piece("floor"))  # It clears any water.
        builder.put(door.tile, piece)
        if loss:
            builder.note(loss)


def _add_rooms(builder: MapBuilder, dungeon: _Dungeon) -> None:
    """A rectangle one tile wide is a corridor. A note outside every room is an inscription."""
    boxes = [rect.box for rect in dungeon.rects if min(rect.w, rect.h) > 1]
    for box in boxes:
        notes = [note.text for note in dungeon.notes if box.holds(note.pos.tile)]
        builder.rooms.append(MapRoom(box=box, text=" ".join(notes) or None))
    for note in dungeon.notes:
        if not any(box.holds(note.pos.tile) for box in boxes):
            at = _nearest_free(builder, note.pos.tile)
            builder.put(at, Piece("decor", INSCRIPTION, text=note.text))


def _add_way_down(builder: MapBuilder, dungeon: _Dungeon) -> None:
    ending = next((rect for rect in dungeon.rects if rect.ending), None)
    if ending and STAIRS_DOWN_ID not in builder.terrain.values():
        builder.put(_nearest_free(builder, ending.box.centre), Piece("down"))
        builder.note("it had no stairs down, so they were added to its last room")


def _nearest_free(builder: MapBuilder, wanted: Pos) -> Pos:
    free = (at for at in builder.terrain if _is_free(builder, at))
    return min(free, key=lambda at: manhattan(at, wanted), default=wanted)


def _is_free(builder: MapBuilder, at: Pos) -> bool:
    terrain = builder.terrain.get(at, WALL_ID)
    return terrain not in (WALL_ID, STAIRS_UP_ID, STAIRS_DOWN_ID) and at not in builder.things


def _add_columns(builder: MapBuilder, dungeon: _Dungeon) -> None:
    """A column is a point between tiles. It takes a whole tile, if it can be walked right round."""
    dropped = 0
    for column in dungeon.columns:
        touching = product(
            {ceil(column.x) - 1, floor(column.x)}, {ceil(column.y) - 1, floor(column.y)}
        )
        for at in sorted(touching):
            if all(_is_free(builder, near) for near in Box(*at, 1, 1).grown().tiles()):
                builder.put(at, Piece("wall"))
                break
        else:
            dropped += 1
    if dropped:
        builder.note(f"{counted(dropped, 'column')} left no way round, and could not be kept")
