"""A room that is ready to be set down: its tiles, and where its doors could go."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from generation.authored.stamp import Stamp
from generation.content.crawl import ShapeName
from generation.layouts.shapes import shape_tiles
from generation.model.geometry import DIRECTIONS, Box, Direction, Pos, step
from generation.model.tiles import Grid, TileSet

Opening = tuple[Direction, Pos]
"""A tile of a room's wall, and the way that it faces."""


@dataclass(frozen=True, eq=False)
class Blueprint:
    """Its box has its top left at `(0, 0)`, so its north and west walls are at -1."""

    width: int
    height: int
    floor: TileSet
    hazard: TileSet
    body: TileSet
    """The floor, with whatever stands in it."""
    slabs: tuple[Box, ...]
    """The body, as boxes from top to bottom."""
    doors: tuple[Opening, ...]
    best_doors: tuple[Opening, ...]
    """The one nearest the middle of each side, or all of a vault's."""

    def places_in(self, free: TileSet) -> TileSet:
        """Where its top left could go, so that its body is on `free` tiles."""
        places = free.grid.everything
        for x, y, width, height in self.slabs:
            places &= free.corners_of(width, height).shifted(-x, -y)
        return places


@lru_cache(maxsize=256)
def shaped(grid: Grid, name: ShapeName | None, width: int, height: int, variant: int) -> Blueprint:
    """With no name, a plain box."""
    if name is None:
        return _of_tiles(grid.box((0, 0, width, height)), grid.empty, width, height)
    return _of_tiles(*shape_tiles(grid, name, width, height, variant), width, height)


@lru_cache(maxsize=32)
def mirror_of(original: Blueprint) -> Blueprint:
    floor, hazard = (
        tiles.grid.tiles((original.width - 1 - x, y) for x, y in tiles)
        for tiles in (original.floor, original.hazard)
    )
    return _of_tiles(floor, hazard, original.width, original.height)


def of_vault(grid: Grid, stamp: Stamp) -> Blueprint:
    box = Box(0, 0, stamp.width - 2, stamp.height - 2)
    doors = tuple((facing, (x - 1, y - 1)) for facing, (x, y) in stamp.entrances)
    body = grid.box(box)
    return Blueprint(box.width, box.height, body, grid.empty, body, (box,), doors, doors)


def _of_tiles(floor: TileSet, hazard: TileSet, width: int, height: int) -> Blueprint:
    rows = ([x for x, _ in row] for _, row in groupby(floor | hazard, key=lambda at: at[1]))
    slabs, top = [], 0
    for (left, right), alike in groupby((row[0], row[-1]) for row in rows):
        slabs.append(Box(left, top, right - left + 1, len(list(alike))))
        top += slabs[-1].height
    body = floor.grid.union(map(floor.grid.box, slabs))
    inside, tiles, doors, best = set(body), list(floor), [], []
    for facing in DIRECTIONS:
        dx, dy = facing
        walls = [(x + dx, y + dy) for x, y in tiles if (x + dx, y + dy) not in inside]
        side = [
            (facing, (x, y))
            for x, y in walls
            if (x + dy, y + dx) not in inside and (x - dy, y - dx) not in inside
        ]
        doors += side
        middle = step(((width - 1) // 2, (height - 1) // 2), facing, max(width, height))
        best += sorted(side, key=lambda door: _squared_distance(door[1], middle))[:1]
    return Blueprint(width, height, floor, hazard, body, tuple(slabs), tuple(doors), tuple(best))


def _squared_distance(a: Pos, b: Pos) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
