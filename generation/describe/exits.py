"""The ways out of each room and where they lead, found from the tiles alone."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from generation.model.floor import GROUND, WALL, Floor
from generation.model.geometry import DIRECTIONS, Direction, Pos
from generation.model.things import Door, Secret
from generation.model.tiles import Distances, TileSet

COMPASS = dict(zip(DIRECTIONS, ("north", "east", "south", "west"), strict=True))
_MOST_ROUTES = 3
"""A maze joins every room to every other, so only the nearest are given."""


class Exit(NamedTuple):
    tiles: TileSet
    """The opening, which lies just outside the room."""
    direction: Direction
    door: Door | Secret | None


class RoomRoute(NamedTuple):
    room: int
    """Its index in the floor."""
    steps: int
    doors: list[Door | Secret]
    """Those on the way, after the exit's own."""


class RoomMap:
    """A floor as rooms and the passages between them. A room is given by its index."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.grid = grid = floor.grid
        self.ground = grid.matching(floor.rows, GROUND)
        self.doors = {t.at: t for t in floor.things if isinstance(t, Door | Secret)}
        self.door_tiles = grid.tiles(self.doors)
        self.secrets = grid.tiles(t.at for t in floor.things if isinstance(t, Secret))
        self.open = grid.matching(floor.rows, WALL).inverse()
        self.rooms = [room.area(grid) for room in floor.rooms]
        self._add_lakes_to_rooms()
        self.in_rooms = grid.union(self.rooms)

    def _add_lakes_to_rooms(self) -> None:
        """A lake or a rift that is in no room belongs to the one that has most of its shore."""
        for lake in (self.open - self.ground - self.grid.union(self.rooms)).regions():
            shore = lake.neighbours() & self.ground
            for index, room in enumerate(self.rooms):
                if 2 * len(shore & room) > len(shore):
                    self.rooms[index] = room | lake

    def walking_order(self) -> list[int]:
        """By the walk from the entry. Rooms behind secret doors follow, then any cut off."""
        start = self.grid.tile(self.floor.entry)
        walks = Distances(start, self.ground - self.secrets), Distances(start, self.ground)

        def place(index: int) -> tuple[int, int]:
            for rank, walk in enumerate(walks):
                if (steps := walk.steps_to(self.rooms[index])) is not None:
                    return rank, steps
            return len(walks), 0

        return sorted(range(len(self.rooms)), key=place)

    def exits(self, index: int) -> list[Exit]:
        """Clockwise from the north. An opening that is several tiles wide is one exit."""
        inside = self.rooms[index] & self.ground
        edge = (inside.neighbours() & self.ground) - self.rooms[index]
        openings = [self.grid.tile(at) for at in edge & self.door_tiles]
        openings += touching_groups(edge - self.door_tiles)
        exits = [
            Exit(tiles, _side_of(tiles, inside), self.doors.get(tiles[0])) for tiles in openings
        ]
        return sorted(exits, key=lambda each: (DIRECTIONS.index(each.direction), each.tiles[0]))

    def routes(self, index: int, way_out: Exit) -> list[RoomRoute]:
        """The nearest other rooms that an exit leads to without crossing a third."""
        passages, others = self.ground - self.in_rooms, self.in_rooms - self.rooms[index]
        found = [RoomRoute(room, 0, []) for room in self._rooms_on(way_out.tiles & others)]
        waves: list[TileSet] = []
        for wave in (way_out.tiles & passages).waves(passages):
            waves.append(wave)
            arrivals = wave.neighbours() & others & self.ground
            for room in self._rooms_on(arrivals):
                if room not in (route.room for route in found):
                    doors = self._doors_back_from(arrivals & self.rooms[room], waves[1:])
                    found.append(RoomRoute(room, len(waves), doors))
            if len(found) >= _MOST_ROUTES:
                break
        return found

    def beyond(self, way_out: Exit) -> TileSet:
        """All the passage that an exit opens on."""
        return way_out.tiles.flood(self.ground - self.in_rooms)

    def near(self, index: int, steps: int) -> TileSet:
        """The passages and open water within some steps of a room, short of any secret door."""
        between = self.open - self.in_rooms - self.secrets
        waves = (self.rooms[index].neighbours() & between).waves(between)
        return self.grid.union(islice(waves, steps))

    def room_at(self, at: Pos) -> int | None:
        return next(iter(self._rooms_on(self.grid.tile(at))), None)

    def nearest_room(self, at: Pos) -> int | None:
        waves = self.grid.tile(at).waves(self.open)
        return next((room for wave in waves for room in self._rooms_on(wave)), None)

    def _rooms_on(self, tiles: TileSet) -> list[int]:
        if not tiles.overlaps(self.in_rooms):
            return []
        return [index for index, room in enumerate(self.rooms) if room.overlaps(tiles)]

    def _doors_back_from(self, end: TileSet, waves: list[TileSet]) -> list[Door | Secret]:
        path = []
        for wave in reversed(waves):
            path.append(at := next(iter(end.neighbours() & wave)))
            end = self.grid.tile(at)
        return [self.doors[at] for at in reversed(path) if at in self.doors]


def touching_groups(tiles: TileSet) -> Iterator[TileSet]:
    """Like `regions`, but corners join too, as they do along the ragged mouth of a cave."""
    while tiles:
        group = tiles.grid.tile(next(iter(tiles)))
        while (larger := group.grown() & tiles) != group:
            group = larger
        yield group
        tiles -= group


def _side_of(opening: TileSet, inside: TileSet) -> Direction:
    """The direction of most of the steps that lead from the room into the opening.

    In a cave those can point back towards the room's middle. The bearing from there is then used.
    """
    step = max(DIRECTIONS, key=lambda way: len(inside.shifted(*way) & opening))
    (x, y), (from_x, from_y) = opening.bounds().centre, inside.bounds().centre

    def lead(way: Direction) -> int:
        return (x - from_x) * way[0] + (y - from_y) * way[1]

    return max(DIRECTIONS, key=lead) if len(opening) > 1 and lead(step) < 0 else step
