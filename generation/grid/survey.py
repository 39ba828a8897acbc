"""What the checks need to know of a finished floor, worked out once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_
from typing import Any, TypeVar

from generation.check import Fault
from generation.floor import GROUND, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Floor
from generation.geometry import Box
from generation.grid.bits import Mask, bit_grid
from generation.grid.locks import Progress, explore, gates_among
from generation.grid.paths import Furthest, furthest_rooms
from generation.grid.routes import Route
from generation.things import Door, Key, Lever, Placed, Plate, Secret, Thing

T = TypeVar("T", bound=Thing)


class Survey:
    """It takes any floor, however broken. What lies off the grid is left for a check to name."""

    def __init__(self, floor: Floor, size: tuple[int, int]) -> None:
        self.floor, self.size = floor, size
        width = max(map(len, floor.rows))
        self.grid = grid = bit_grid(width, len(floor.rows))
        rows = [row.ljust(width, WALL) for row in floor.rows]
        self.ground, self.lava = grid.glyphs(rows, GROUND), grid.glyphs(rows, LAVA)
        self.boxes = [self.within(room.box) for room in floor.rooms]
        self.footprints = [self.within(room.box, ring=1) for room in floor.rooms]
        self.vault_tiles = 0
        for room, footprint in zip(floor.rooms, self.footprints, strict=True):
            if room.vault:
                self.vault_tiles |= footprint
        self.way_up, self.way_down = floor.find(STAIRS_UP), floor.find(STAIRS_DOWN)
        self.stairs = grid.mask(filter(None, (self.way_up, self.way_down)))
        self.entrances: dict[int, Mask] = {}
        """For a room that may be met only at certain tiles of its ring, those tiles."""
        self.start = grid.bit(floor.entry) if grid.holds(floor.entry) else 0
        self._sort_things()
        self.secrets = self.tiles_of(Secret)

    def _sort_things(self) -> None:
        self._things: dict[type[Placed], list[Any]] = defaultdict(list)
        for thing in self.floor.things:
            self._things[type(thing)].append(thing)
        self._tiles: dict[type, Mask] = {}
        self.astray: list[Thing] = []
        self.occupied = self.blocked = 0
        width, height, stride = self.grid.width, self.grid.height, self.grid.stride
        for kind, things in self._things.items():
            tiles = 0
            for thing in things:
                x, y = thing.at
                if 0 <= x < width and 0 <= y < height:
                    tiles |= 1 << (y * stride + x)
                else:
                    self.astray.append(thing)
            if self.astray:
                things[:] = [thing for thing in things if thing not in self.astray]
            self._tiles[kind] = tiles
            self.occupied |= tiles
            if kind.blocks:
                self.blocked |= tiles

    def all(self, kind: type[T]) -> list[T]:
        return self._things.get(kind, [])

    def tiles_of(self, kind: type[Thing]) -> Mask:
        return self._tiles.get(kind, 0)

    def within(self, box: Box, ring: int = 0) -> Mask:
        """The part of a box, grown by `ring`, that is on the grid."""
        grid, (x, y, width, height) = self.grid, box
        left, top, right, bottom = x - ring, y - ring, x + width + ring, y + height + ring
        if left < 0 or top < 0 or right > grid.width or bottom > grid.height:
            left, top = max(left, 0), max(top, 0)
            right, bottom = min(right, grid.width), min(bottom, grid.height)
        if right <= left or bottom <= top:
            return 0
        return grid.box((left, top, right - left, bottom - top))

    def faults(self, tiles: Mask, message: str) -> Iterable[Fault]:
        """One fault that points at these tiles, or none if there are none."""
        return (Fault(message, tuple(self.grid.tiles(tiles))),) if tiles else ()

    @cached_property
    def waves(self) -> list[Mask]:
        """Tiles by their distance from the entry: doors open, secrets shut, lava avoided."""
        return list(self.grid.waves(self.start, self.ground & ~self.secrets))

    @cached_property
    def in_the_open(self) -> Mask:
        return reduce(or_, self.waves, 0)

    @cached_property
    def furthest(self) -> Furthest:
        return furthest_rooms(self.waves, self.boxes)

    @cached_property
    def progress(self) -> Progress:
        """How far a player gets who has no lockpick, finds no secret and steps in no lava."""
        parts: list[Thing] = [*self.all(Door), *self.all(Key), *self.all(Lever), *self.all(Plate)]
        gates = gates_among(self.grid, parts)
        return explore(self.grid, self.start, self.ground & ~self.secrets, self.blocked, gates)

    @cached_property
    def corridors(self) -> list[Mask]:
        """Each corridor's tiles, or none for one that is not a straight line or an L."""
        routes = [Route.along(corridor.path) for corridor in self.floor.corridors]
        holds = self.grid.holds
        return [r.mask(self.grid) if r and holds(r.start) and holds(r.end) else 0 for r in routes]

    @cached_property
    def corridor_tiles(self) -> Mask:
        tiles = 0
        for corridor in self.corridors:
            tiles |= corridor
        return tiles
