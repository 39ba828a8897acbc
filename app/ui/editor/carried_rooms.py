"""A map's rooms keep their names and words when their tiles are moved, copied or stamped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.ui.editor.drawing import Drawing
from generation.authored.maps.areas import area_of, tiles_of
from generation.authored.maps.details import MapCorridor, MapRoom
from generation.model.geometry import Box, Pos, step
from generation.model.tiles import TileSet, grid_of

PlacedRoom = tuple[MapRoom, tuple[Pos, ...]]
"""A room's entry, and its tiles from the top left of the clip that holds it."""


def rooms_within(drawing: Drawing, box: Box) -> tuple[PlacedRoom, ...]:
    extents = ((room, _extent(drawing, room)) for room in drawing.padded.details.rooms)
    return tuple(
        (room, tuple((x - box.x, y - box.y) for x, y in tiles))
        for room, tiles in extents
        if tiles and all(map(box.holds, tiles))
    )


def with_rooms(
    drawing: Drawing, rooms: Sequence[PlacedRoom], corner: Pos, covered: Iterable[Pos]
) -> Drawing:
    """The rooms that were there lose the `covered` tiles."""
    if not rooms or not drawing.is_map:
        return drawing
    details, grid = drawing.padded.details, grid_of(*drawing.area[2:])
    lost = grid.tiles(filter(grid.holds, covered))
    entries = []
    for room in details.rooms:
        if not (tiles := _extent(drawing, room)).overlaps(lost):
            entries.append(room)
        elif tiles - lost:
            entries.append(_over(replace(room, vault=None), tiles - lost))
    for room, inside in rooms:
        if tiles := grid.tiles(filter(grid.holds, (step(at, corner) for at in inside))):
            entries.append(_over(replace(room, number=None), tiles))
    corridors = tuple(MapCorridor(corridor.path) for corridor in details.corridors)
    return drawing.changed(details=replace(details, rooms=tuple(entries), corridors=corridors))


def _extent(drawing: Drawing, room: MapRoom) -> TileSet:
    boxes = room.tiles or filter(None, [room.box or (room.at and Box(*room.at, 1, 1))])
    return tiles_of(grid_of(*drawing.area[2:]), boxes)


def _over(room: MapRoom, tiles: TileSet) -> MapRoom:
    if not (room.box or room.tiles):
        return replace(room, at=tiles[0])
    box = tiles.bounds()
    listed = () if len(tiles) == box.area else area_of(tiles)
    return replace(room, at=None, box=box, tiles=listed, leaf=None)
