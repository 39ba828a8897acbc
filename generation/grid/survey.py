"""What the checks need to know of a finished floor, worked out once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from generation.checks.base import Fault
from generation.grid.atlas import atlas_of
from generation.grid.bits import Mask, Spread
from generation.grid.locks import explore, gates_among
from generation.grid.paths import furthest_rooms
from generation.model.floor import GROUND, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Floor
from generation.model.geometry import Pos
from generation.model.things import Door, Key, Lever, Placed, Plate, Secret, Thing

T = TypeVar("T", bound=Thing)


class Survey:
    """It takes any floor, however broken. What lies off the grid is left for a check to name."""

    __slots__ = (
        "_things", "_tiles", "astray", "blocked", "boxes", "corridor_tiles", "corridors",
        "entrances", "floor", "footprints", "furthest", "grid", "ground", "in_the_open",
        "is_ragged", "lava", "occupied", "progress", "secrets", "size", "stairs", "start",
        "terrain", "vault_tiles", "way_down", "way_up",
    )  # fmt: skip

    def __init__(self, floor: Floor, size: tuple[int, int], *, later: bool = False) -> None:
        """`later` leaves the work for `survey_abreast`."""
        self.floor, self.size = floor, size
        if not later:
            survey_abreast([self])

    def parts(self) -> Sequence[Callable[[], None]]:
        """Each may lean on those before it."""
        return (
            self._read_terrain,
            self._measure_rooms,
            self._sort_things,
            self._trace_corridors,
            self._walk,
            self._play_through,
        )

    def _read_terrain(self) -> None:
        floor = self.floor
        rows, widths = floor.rows, set(map(len, floor.rows))
        self.grid = grid = atlas_of(max(widths), len(rows))
        self.is_ragged = len(widths) > 1
        if self.is_ragged:
            rows = tuple(row.ljust(grid.width, WALL) for row in rows)
        self.terrain = "\n".join(rows)
        """The rows joined by newlines, so that a tile's index finds its glyph."""
        self.ground = grid.glyphs((self.terrain,), GROUND)
        self.lava = grid.glyphs((self.terrain,), LAVA) if LAVA in self.terrain else 0
        self.way_up, self.way_down = self._find(STAIRS_UP), self._find(STAIRS_DOWN)
        self.stairs = grid.mask(filter(None, (self.way_up, self.way_down)))
        self.start = grid.bit(floor.entry) if grid.holds(floor.entry) else 0

    def _measure_rooms(self) -> None:
        self.boxes: list[Mask] = []
        self.footprints: list[Mask] = []
        self.entrances: dict[int, Mask] = {}
        """For a room that may be met only at certain tiles of its ring, those tiles."""
        self.vault_tiles = 0
        for room in self.floor.rooms:
            box, footprint = self.grid.box_and_footprint(room.box)
            self.boxes.append(box)
            self.footprints.append(footprint)
            if room.vault:
                self.vault_tiles |= footprint

    def _find(self, glyph: str) -> Pos | None:
        return self.grid.places[self.terrain.index(glyph)] if glyph in self.terrain else None

    def _sort_things(self) -> None:
        self._things: dict[type[Placed], list[Any]] = defaultdict(list)
        self._tiles: dict[type[Placed], Mask] = {}
        self.astray: list[Thing] = []
        by_kind, columns, rows = self._things, self.grid.columns, self.grid.rows
        occupied = blocked = 0
        for thing in self.floor.things:
            by_kind[type(thing)].append(thing)
        for kind, things in by_kind.items():
            tiles = 0
            for thing in things:
                x, y = thing.at
                try:
                    tiles |= columns[x] << rows[y]
                except KeyError:
                    self.astray.append(thing)
                    by_kind[kind] = [each for each in things if self.grid.holds(each.at)]
            self._tiles[kind] = tiles
            occupied |= tiles
            if kind.blocks:
                blocked |= tiles
        self.occupied, self.blocked, self.secrets = occupied, blocked, self.tiles_of(Secret)

    def _trace_corridors(self) -> None:
        self.corridors = [self._elbow(corridor.path) for corridor in self.floor.corridors]
        """Each corridor's tiles, or none for one that is not a straight line or an L."""
        self.corridor_tiles = reduce(or_, self.corridors, 0)

    def _walk(self) -> None:
        spread = Spread(self.grid, self.start, self.ground ^ self.ground & self.secrets)
        self.in_the_open = spread.whole
        """What can be walked to with doors open, secrets shut and lava avoided."""
        self.furthest = furthest_rooms(spread, self.boxes)
        """The rooms that are the longest walk from the entry."""

    def _play_through(self) -> None:
        parts: list[Thing] = [*self.all(Door), *self.all(Key), *self.all(Lever), *self.all(Plate)]
        gates = gates_among(self.grid, parts)
        self.progress = explore(self.grid, self.start, self.footing(), self.blocked, gates)
        """How far a player gets who has no lockpick, and keeps to the `footing`."""

    def footing(self) -> Mask:
        return self.in_the_open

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

    @property
    def walk(self) -> int:
        """The steps from the entry to the furthest room."""
        spread = Spread(self.grid, self.start, self.in_the_open)
        return spread.steps_to(self.boxes[self.furthest[0]]) if self.furthest else 0

    def _elbow(self, path: tuple[Pos, ...]) -> Mask:
        if len(path) < 2:
            return 0
        grid, (x, y), (to_x, to_y) = self.grid, path[0], path[-1]
        if not (
            x in grid.columns and to_x in grid.columns and y in grid.rows and to_y in grid.rows
        ):
            return 0
        start, end = grid.rows[y] + x, grid.rows[to_y] + to_x
        via = start + to_x - x if path[1][1] == y else end + x - to_x
        return grid.elbow(start, via, end) if grid.path(start, via, end) == path else 0


def survey_abreast(surveys: Sequence[Survey]) -> None:
    """Take all through one part before the next, which is quicker: its code stays in the cache."""
    for same_part in zip(*[survey.parts() for survey in surveys], strict=True):
        for do in same_part:
            do()
