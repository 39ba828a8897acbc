"""The outlines of terrain features. Each may overhang its room, and is clipped when it is laid."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import isqrt

from generation.content.terrain_settings import FeatureShape
from generation.model.geometry import Pos, line
from generation.model.tiles import Grid, TileSet
from generation.pipeline.draft import DraftRoom
from generation.pipeline.rng import DeterministicRNG

Outline = Callable[[DeterministicRNG, DraftRoom, int], TileSet]
"""It is given the percentage of the room to cover."""

WIDE_STREAM = 35
"""From this cover up, a stream is wide enough to have a core."""
_BEND_EVERY = 4
_TILES_FOR_A_LOBE = 40


@lru_cache(maxsize=1024)
def _oval(grid: Grid, width: int, height: int) -> TileSet:
    """It fills a box at the grid's top left."""
    return grid.tiles(
        (x, y)
        for y in range(height)
        for x in range(width)
        if ((2 * x + 1 - width) / width) ** 2 + ((2 * y + 1 - height) / height) ** 2 <= 0.85
    )


def blob(grid: Grid, rng: DeterministicRNG, centre: Pos, area: int) -> TileSet:
    """Overlapping ovals, alternately wide and tall, of about this many tiles in all."""
    lobes = 2 + min(area // _TILES_FOR_A_LOBE, 4)
    side = max(2, isqrt(area * 7 // (3 * lobes + 3)))
    width, height, reach = side + 1 + rng.below(2), side, side * lobes // 2
    (x, y), tiles = centre, _oval(grid, 2, 1).shifted(*centre)
    for _ in range(lobes):
        left = x - (width + reach) // 2 + rng.below(reach + 1)
        top = y - (height + reach) // 2 + rng.below(reach + 1)
        tiles |= _oval(grid, width, height).shifted(left, top)
        width, height = height, width
    return tiles


def meander(grid: Grid, rng: DeterministicRNG, stops: Sequence[Pos], cover: int) -> TileSet:
    """A winding band through the stops, with no diagonal gaps."""
    course = [at for start, end in pairwise(stops) for at in line(start, end)]
    bends = [(x + rng.below(3) - 1, y + rng.below(3) - 1) for x, y in course[::_BEND_EVERY]]
    spine = grid.tiles(at for a, b in pairwise([*bends, stops[-1]]) for at in line(a, b))
    spine |= spine.shifted(1, 0) & (spine.shifted(0, 1) | spine.shifted(0, -1))
    return spine | spine.neighbours() if cover >= WIDE_STREAM else spine


def _patch(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    """Anywhere in the room. Some of it will overhang, so it is drawn larger."""
    ground = room.ground
    return blob(ground.grid, rng, rng.choice(ground), len(ground) * cover // 70)


def _pool(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    return blob(room.ground.grid, rng, room.box.centre, len(room.ground) * cover // 100)


def _basin(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    """Built, not natural: a rectangle in the very middle, with a walk all round it."""
    x, y, width, height = room.box
    left, top = (max(1, side * (100 - isqrt(cover * 100)) // 200) for side in (width, height))
    return room.ground.grid.box((x + left, y + top, width - 2 * left, height - 2 * top))


def _corners(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    ground, grid = room.ground, room.ground.grid
    corners = ground - ground.flanked() or ground
    tiles = grid.tiles([rng.choice(corners) for _ in range(3)])
    for _ in range(max(1, isqrt(len(ground) * cover // 100) - 2)):
        tiles |= tiles.neighbours() & ground
    return tiles


def _verge(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    """A bank against the wall, which trails off along it."""
    ground = room.ground
    by_the_wall = ground - ground.shrunk()
    bank = blob(ground.grid, rng, rng.choice(by_the_wall), len(ground) * cover // 100)
    return bank | (bank.grown().grown() & by_the_wall)


def _stream(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    """From wall to wall, the short way."""
    x, y, width, height = room.box
    first, last = (1 + rng.below(max(width, height, 3) - 2) for _ in range(2))
    if width > height:
        stops = (x + first, y - 2), (x + last, y + height + 1)
    else:
        stops = (x - 2, y + first), (x + width + 1, y + last)
    return meander(room.ground.grid, rng, stops, cover)


def _fence(rng: DeterministicRNG, room: DraftRoom, cover: int) -> TileSet:
    """Straight across, near the middle. Laying it opens the gap."""
    (x, y, width, height), (middle_x, middle_y) = room.box, room.box.centre
    if width > height:
        return room.ground.grid.box((middle_x - rng.below(2), y, 1, height))
    return room.ground.grid.box((x, middle_y - rng.below(2), width, 1))


OUTLINES: dict[FeatureShape, Outline] = {
    "patch": _patch,
    "pool": _pool,
    "basin": _basin,
    "corners": _corners,
    "verge": _verge,
    "stream": _stream,
    "fence": _fence,
}
