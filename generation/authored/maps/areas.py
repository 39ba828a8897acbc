"""Short ways to write sets of tiles and paths."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from generation.authored.maps.details import Area
from generation.model.geometry import Box, Pos, line
from generation.model.tiles import Grid, TileSet


def area_of(tiles: TileSet) -> Area:
    """Boxes that cover exactly these tiles, each as wide and then as tall as it can be."""
    boxes, grid = [], tiles.grid
    while tiles:
        (x, y), width, height = next(iter(tiles)), 1, 1
        while (x + width, y) in tiles:
            width += 1
        while y + height < grid.height and grid.box((x, y + height, width, 1)) <= tiles:
            height += 1
        boxes.append(Box(x, y, width, height))
        tiles -= grid.box(boxes[-1])
    return tuple(boxes)


def tiles_of(grid: Grid, area: Iterable[Box]) -> TileSet:
    return grid.union(grid.box(box) for box in area if box.x < grid.width and box.y < grid.height)


def turning_points(path: Sequence[Pos]) -> tuple[Pos, ...]:
    turns = [
        (x, y)
        for before, (x, y), after in zip(path, path[1:], path[2:], strict=False)
        if (x - before[0], y - before[1]) != (after[0] - x, after[1] - y)
    ]
    return (path[0], *turns, path[-1]) if len(path) > 1 else tuple(path)


def path_through(points: Sequence[Pos]) -> tuple[Pos, ...]:
    """The reverse of `turning_points`."""
    return (*points[:1], *(at for start, end in pairwise(points) for at in line(start, end)[1:]))
