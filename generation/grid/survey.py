"""What the checks need to know of a finished floor, worked out once."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

from generation.check import Fault
from generation.floor import GROUND, LAVA, WALL, Floor
from generation.geometry import Box
from generation.grid.bits import Mask, bit_grid
from generation.grid.corridors import Route
from generation.grid.locks import Progress, explore, gates_among
from generation.grid.paths import Furthest, furthest_rooms
from generation.things import Door, Key, Lever, Plate, Secret, Thing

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
        self.footprints = [self.within(room.box.grown()) for room in floor.rooms]
        self.vault_tiles = 0
        for room, footprint in zip(floor.rooms, self.footprints, strict=True):
            self.vault_tiles |= footprint if room.vault else 0
        self.entrances: dict[int, Mask] = {}
        """For a room that may be met only at certain tiles of its ring, those tiles."""
        self.start = grid.bit(floor.entry) if grid.holds(floor.entry) else 0
        self._sort_things()
        self.secrets = self.tiles_of(Secret)

    def _sort_things(self) -> None:
        self._things: dict[type, list[Any]] = defaultdict(list)
        self._tiles: dict[type, Mask] = defaultdict(int)
        self.astray: list[Thing] = []
        width, height, stride = self.grid.width, self.grid.height, self.grid.stride
        for thing in self.floor.things:
            x, y = thing.at
            if 0 <= x < width and 0 <= y < height:
                self._things[type(thing)].append(thing)
                self._tiles[type(thing)] |= 1 << (y * stride + x)
            else:
                self.astray.append(thing)
        self.occupied = self.blocked = 0
        for kind, tiles in self._tiles.items():
            self.occupied |= tiles
            self.blocked |= tiles if self._things[kind][0].blocks else 0

    def all(self, kind: type[T]) -> list[T]:
        return self._things.get(kind, [])

    def tiles_of(self, kind: type[Thing]) -> Mask:
        return self._tiles.get(kind, 0)

    def within(self, box: Box) -> Mask:
        """The part of a box that is on the grid."""
        x, y, width, height = box
        if 0 <= x < x + width <= self.grid.width and 0 <= y < y + height <= self.grid.height:
            return self.grid.box(box)
        right, bottom = min(x + width, self.grid.width), min(y + height, self.grid.height)
        if right <= max(x, 0) or bottom <= max(y, 0):
            return 0
        return self.grid.span((max(x, 0), max(y, 0)), (right - 1, bottom - 1))

    def faults(self, tiles: Mask, message: str) -> Iterator[Fault]:
        """One fault that points at these tiles, or none if there are none."""
        if tiles:
            yield Fault(message, tuple(self.grid.tiles(tiles)))

    @cached_property
    def waves(self) -> list[Mask]:
        """Tiles by their distance from the entry: doors open, secrets shut, lava avoided."""
        return list(self.grid.waves(self.start, self.ground & ~self.secrets))

    @cached_property
    def in_the_open(self) -> Mask:
        return sum(self.waves)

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
        routes = (Route.along(corridor.path) for corridor in self.floor.corridors)
        holds = self.grid.holds
        return [r.mask(self.grid) if r and holds(r.start) and holds(r.end) else 0 for r in routes]

    @cached_property
    def corridor_tiles(self) -> Mask:
        tiles = 0
        for corridor in self.corridors:
            tiles |= corridor
        return tiles
