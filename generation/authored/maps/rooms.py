"""Finds a map's rooms and corridors. The file may list some, and the tiles give the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generation.authored.maps.areas import area_of, path_through, tiles_of, turning_points
from generation.authored.maps.details import MapCorridor, MapDetails, MapRoom
from generation.checks.survey import Survey
from generation.model.floor import WALL, Corridor, Floor, Room
from generation.model.geometry import Pos, neighbours
from generation.model.groups import Groups
from generation.model.things import Door
from generation.model.tiles import Distances, TileSet

_LARGEST_CLOSET = 9


class FoundRoom(NamedTuple):
    entry: MapRoom
    """What the file says of it, with its `box`, and its `tiles` if it needs them."""
    tiles: TileSet
    """All of it that is not wall."""


def find_rooms(bare: Survey, details: MapDetails) -> list[FoundRoom]:
    """`bare` is of the map's floor without its rooms. Open ground that is not listed makes more."""
    grid, open_tiles = bare.grid, bare.walls.inverse()
    rooms = [
        FoundRoom(entry, tiles_of(grid, entry.tiles or filter(None, [entry.box])) & open_tiles)
        for entry in details.rooms
    ]
    known = grid.union(room.tiles for room in rooms) | tiles_of(grid, details.other_passages)
    known |= grid.tiles(at for path, _ in _intact_corridors(bare, details) for at in path)
    for tiles in _open_spaces(bare, known):
        if touched := [
            n for n, room in enumerate(rooms) if room.tiles.overlaps(tiles.neighbours())
        ]:
            entry, before = rooms[touched[0]]
            rooms[touched[0]] = room_over(before | tiles, entry, bare.ground)
        elif open_blocks(tiles) and not _is_closet(bare, tiles):
            rooms.append(room_over(tiles, MapRoom(), bare.ground))
    for label in (entry for entry in details.rooms if entry.at and not (entry.box or entry.tiles)):
        for index, (entry, tiles) in enumerate(rooms):
            if label.at and label.at in tiles:
                extent = replace(label, box=entry.box, tiles=entry.tiles, leaf=entry.leaf)
                rooms[index] = FoundRoom(extent, tiles)
    return [room for room in rooms if room.tiles]


def room_over(tiles: TileSet, entry: MapRoom, ground: TileSet) -> FoundRoom:
    """The entry, with these tiles as its extent."""
    box = tiles.bounds()
    listed = () if tiles.grid.box(box) & ground <= tiles else area_of(tiles)
    return FoundRoom(replace(entry, box=box, tiles=listed, leaf=None), tiles)


def obstacles_of(survey: Survey) -> TileSet:
    """What cannot be walked on, and is not plain wall."""
    return survey.grid.matching(survey.floor.terrain.rows, WALL).inverse() - survey.ground


def with_obstacles(survey: Survey, room: TileSet) -> TileSet:
    """A room's tiles, with the pools and pillars in it that its list of tiles may leave out."""
    return room and room.flood(obstacles_of(survey) & survey.grid.box(room.bounds()))


def open_blocks(tiles: TileSet) -> TileSet:
    """The tiles that are part of a two by two block of them."""
    pairs = tiles & tiles.shifted(-1, 0)
    corners = pairs & pairs.shifted(0, -1)
    tops = corners | corners.shifted(1, 0)
    return tops | tops.shifted(0, 1)


def _open_spaces(bare: Survey, known: TileSet) -> Iterator[TileSet]:
    """Stretches of ground that are wider than a corridor, each with its alcoves."""
    inside = bare.walls.inverse() - bare.secrets - bare.tiles_of(Door)
    wide = open_blocks(inside)
    narrow = inside - wide
    leading_on = (bare.ground - wide).neighbours() | wide.flanked()
    spaces = wide | ((narrow & wide.neighbours()) - leading_on)
    return (tiles for tiles in (spaces - known).regions() if tiles.overlaps(bare.ground))


def _is_closet(bare: Survey, tiles: TileSet) -> bool:
    if len(tiles) > _LARGEST_CLOSET or tiles.overlaps(bare.stairs):
        return False
    ways_out = (tiles.neighbours() - tiles) & bare.ground
    return bool(ways_out) and ways_out <= bare.secrets


def _intact_corridors(
    bare: Survey, details: MapDetails
) -> Iterator[tuple[tuple[Pos, ...], tuple[int, int] | None]]:
    """The listed corridors that no wall has been painted across."""
    for corridor in details.corridors:
        path = path_through(corridor.path)
        if all(map(bare.grid.holds, path)) and not bare.grid.tiles(path).overlaps(bare.walls):
            yield path, corridor.rooms


def find_corridors(bare: Survey, details: MapDetails, rooms: Sequence[TileSet]) -> list[Corridor]:
    """Those that are listed and still join two rooms, and then those that the tiles show."""
    corridors = []
    for path, stated in _intact_corridors(bare, details):
        ends = stated if stated and max(stated) < len(rooms) else _rooms_at_ends(path, rooms)
        if ends:
            corridors.append(Corridor(ends, path))
    listed = tiles_of(bare.grid, details.other_passages)
    return joining_corridors(rooms, bare.ground, bare.secrets, corridors, listed)


def joining_corridors(
    rooms: Sequence[TileSet],
    ground: TileSet,
    secrets: TileSet,
    corridors: Sequence[Corridor],
    listed: TileSet,
) -> list[Corridor]:
    """`corridors`, and one for each other way between rooms.

    A way that is secret, or lies wholly on `listed` ground, counts only if it is the only one.
    """
    grid, found, groups = ground.grid, list(corridors), Groups(len(rooms))
    for corridor in corridors:
        groups.join(*corridor.rooms)
    used = listed | grid.tiles(at for corridor in corridors for at in corridor.path)
    between = ground - grid.union(rooms)
    for halls, open_way in ((between - secrets, True), (between, False)):
        for hall in halls.regions() if groups.count > 1 or (open_way and halls - used) else ():
            for way in _ways_through(hall, rooms, ground):
                tiles = grid.tiles(way.path)
                if not groups.together(*way.rooms) or (open_way and tiles - used):
                    found.append(way)
                    groups.join(*way.rooms)
                    used |= tiles
        for a, room in enumerate(rooms) if groups.count > 1 else ():
            edge = (room & ground).neighbours() & ground
            for b, other in enumerate(rooms):
                if edge.overlaps(other) and not groups.together(a, b):
                    found.append(Corridor((a, b), ((edge & other)[0],)))
                    groups.join(a, b)
    return found


def _ways_through(hall: TileSet, rooms: Sequence[TileSet], ground: TileSet) -> Iterator[Corridor]:
    """From the first room that a hall meets, a way to each of the others."""
    edge = hall.neighbours() & ground
    met = [index for index, room in enumerate(rooms) if room.overlaps(edge)]
    if len(met) < 2:
        return
    doorsteps = {index: (rooms[index] & ground).neighbours() & hall for index in met}
    waves = list(doorsteps[met[0]].waves(hall))
    for index in met[1:]:
        steps = next(n for n, wave in enumerate(waves) if wave.overlaps(doorsteps[index]))
        path = [(waves[steps] & doorsteps[index])[0]]
        for wave in reversed(waves[:steps]):
            path.append(next(at for at in neighbours(path[-1]) if at in wave))
        yield Corridor((met[0], index), tuple(reversed(path)))


def _rooms_at_ends(path: Sequence[Pos], rooms: Sequence[TileSet]) -> tuple[int, int] | None:
    if not rooms or not path:
        return None
    near = [rooms[0].grid.tiles((at, *neighbours(at))) for at in (path[0], path[-1])]
    firsts, lasts = ([n for n, room in enumerate(rooms) if room.overlaps(end)] for end in near)
    return next(((a, b) for a in firsts for b in lasts if a != b), None)


def floor_rooms(bare: Survey, rooms: Sequence[FoundRoom]) -> tuple[Room, ...]:
    """If any has a number and they do not run from 1, they are numbered anew in walking order."""
    numbers = [room.entry.number or 0 for room in rooms]
    if any(numbers) and sorted(numbers) != list(range(1, len(rooms) + 1)):
        walk, far = Distances(bare.start, bare.ground), bare.grid.width * bare.grid.height
        steps = [walk.steps_to(room.tiles) for room in rooms]
        order = sorted(range(len(rooms)), key=lambda n: far if steps[n] is None else steps[n] or 0)
        numbers = [order.index(index) + 1 for index in range(len(rooms))]
    return tuple(_room(room, number) for room, number in zip(rooms, numbers, strict=True))


def _room(room: FoundRoom, number: int) -> Room:
    entry = room.entry
    box = entry.box or room.tiles.bounds()
    return Room(
        box=box,
        leaf=entry.leaf or box.grown(),
        vault=entry.vault,
        role=entry.role,
        id=entry.id,
        number=number or None,
        name=entry.name,
        text=entry.text,
        tiles=tuple(room.tiles) if entry.tiles else (),
        dark=entry.dark,
    )


def with_structure_of(floor: Floor, details: MapDetails) -> MapDetails:
    """The details with a floor's rooms and corridors listed, so that just those are found again."""
    survey = Survey(floor)
    open_tiles = survey.walls.inverse()
    rooms = [tiles & open_tiles for tiles in survey.rooms]
    entries = (
        MapRoom(
            number=room.number,
            name=room.name,
            text=room.text,
            box=room.box,
            tiles=area_of(tiles) if room.tiles else (),
            leaf=None if room.leaf == room.box.grown() else room.leaf,
            vault=room.vault,
            role=room.role,
            id=room.id,
            dark=room.dark,
        )
        for room, tiles in zip(floor.rooms, survey.rooms, strict=True)
    )
    corridors = (
        MapCorridor(
            turning_points(each.path),
            None if _rooms_at_ends(each.path, rooms) == each.rooms else each.rooms,
        )
        for each in floor.corridors
    )
    other = open_tiles - survey.grid.union(rooms) - survey.corridor_tiles
    return replace(
        details, rooms=tuple(entries), corridors=tuple(corridors), other_passages=area_of(other)
    )
