"""What the checks need to know of a finished floor, worked out once."""

from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_
from typing import Any, TypeVar

from generation.check import Fault
from generation.floor import GROUND, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Floor
from generation.geometry import Pos
from generation.grid.atlas import atlas_of
from generation.grid.bits import Mask, Spread
from generation.grid.locks import Progress, explore, gates_among
from generation.grid.paths import furthest_rooms
from generation.things import Door, Key, Lever, Placed, Plate, Secret, Thing

T = TypeVar("T", bound=Thing)


class Survey:
    """It takes any floor, however broken. What lies off the grid is left for a check to name."""

    def __init__(self, floor: Floor, size: tuple[int, int]) -> None:
        self.floor, self.size = floor, size
        rows, widths = floor.rows, set(map(len, floor.rows))
        self.grid = grid = atlas_of(max(widths), len(rows))
        self.is_ragged = len(widths) > 1
        if self.is_ragged:
            rows = tuple(row.ljust(grid.width, WALL) for row in rows)
        self.terrain = "\n".join(rows)
        """The rows joined by newlines, so that a tile's index finds its glyph."""
        self.ground = grid.glyphs(rows, GROUND)
        self.lava = grid.glyphs(rows, LAVA) if LAVA in self.terrain else 0
        self.way_up, self.way_down = self._find(STAIRS_UP), self._find(STAIRS_DOWN)
        self.stairs = grid.mask(filter(None, (self.way_up, self.way_down)))
        self.start = grid.bit(floor.entry) if grid.holds(floor.entry) else 0
        self._measure_rooms()
        self.entrances: dict[int, Mask] = {}
        """For a room that may be met only at certain tiles of its ring, those tiles."""
        self._sort_things()
        self.secrets = self.tiles_of(Secret)
        self.corridors = [self._elbow(c.path) if len(c.path) > 1 else 0 for c in floor.corridors]
        """Each corridor's tiles, or none for one that is not a straight line or an L."""
        self.corridor_tiles = reduce(or_, self.corridors, 0)
        spread = Spread(grid, self.start, self.ground & ~self.secrets)
        self.in_the_open = spread.whole
        """What can be walked to with doors open, secrets shut and lava avoided."""
        self.furthest = furthest_rooms(spread, self.boxes)

    def _measure_rooms(self) -> None:
        grid = self.grid
        self.boxes = [grid.clipped(room.box) for room in self.floor.rooms]
        self.footprints = list(map(grid.around, self.boxes))
        self.vault_tiles = 0
        for index, room in enumerate(self.floor.rooms):
            if room.vault:
                self.vault_tiles |= self.footprints[index]

    def _find(self, glyph: str) -> Pos | None:
        return self.grid.places[self.terrain.index(glyph)] if glyph in self.terrain else None

    def _sort_things(self) -> None:
        self._things: dict[type[Placed], list[Any]] = {}
        self._tiles: dict[type[Placed], Mask] = {}
        self.astray: list[Thing] = []
        things, tiles, columns, rows = self._things, self._tiles, self.grid.columns, self.grid.rows
        for thing in self.floor.things:
            x, y = thing.at
            try:
                kind, bit = type(thing), columns[x] << rows[y]
            except KeyError:
                self.astray.append(thing)
                continue
            if kind in things:
                things[kind].append(thing)
                tiles[kind] |= bit
            else:
                things[kind], tiles[kind] = [thing], bit
        self.occupied = reduce(or_, tiles.values(), 0)
        self.blocked = reduce(or_, [tiles[kind] for kind in tiles if kind.blocks], 0)

    def all(self, kind: type[T]) -> list[T]:
        return self._things.get(kind, [])

    def tiles_of(self, kind: type[Thing]) -> Mask:
        return self._tiles.get(kind, 0)

    def faults(self, tiles: Mask, message: str) -> Iterable[Fault]:
        """One fault that points at these tiles, or none if there are none."""
        return (Fault(message, tuple(self.grid.tiles(tiles))),) if tiles else ()

    @property
    def waves(self) -> list[Mask]:
        """Tiles by their distance from the entry."""
        return list(self.grid.waves(self.start, self.in_the_open))

    @cached_property
    def progress(self) -> Progress:
        """How far a player gets who has no lockpick, finds no secret and steps in no lava."""
        parts: list[Thing] = [*self.all(Door), *self.all(Key), *self.all(Lever), *self.all(Plate)]
        gates = gates_among(self.grid, parts)
        return explore(self.grid, self.start, self.ground & ~self.secrets, self.blocked, gates)

    def _elbow(self, path: tuple[Pos, ...]) -> Mask:
        grid, (x, y), (to_x, to_y) = self.grid, path[0], path[-1]
        if not (
            x in grid.columns and to_x in grid.columns and y in grid.rows and to_y in grid.rows
        ):
            return 0
        start, end = grid.rows[y] + x, grid.rows[to_y] + to_x
        via = start + to_x - x if path[1][1] == y else end + x - to_x
        elbow, tiles = grid.elbow(start, via, end)
        return tiles if elbow == path else 0
