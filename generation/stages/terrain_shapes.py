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
_BEND_EVERY = 6
_TILES_FOR_A_LOBE = 40
_BLOBS_OF_A_SIZE = 24


def blob(grid: Grid, rng: DeterministicRNG, centre: Pos, area: int) -> TileSet:
    """A rounded, lopsided patch of about this many tiles."""
    lobes = 2 + min(area // _TILES_FOR_A_LOBE, 4)
    side = max(2, isqrt(area * 7 // (3 * lobes + 3)))
    drawn = _blob_in_the_middle(grid, lobes, side, rng.below(_BLOBS_OF_A_SIZE))
    return drawn.shifted(centre[0] - grid.width // 2, centre[1] - grid.height // 2)


@lru_cache(maxsize=2048)
def _blob_in_the_middle(grid: Grid, lobes: int, side: int, variant: int) -> TileSet:
    """Overlapping ovals, alternately wide and tall."""
    rng, x, y = DeterministicRNG.from_hash(variant), grid.width // 2, grid.height // 2
    width, height, reach = side + 1 + rng.below(2), side, side * lobes // 2
    if variant % 2:
        width, height = height, width
    tiles = grid.tile((x, y))
    for _ in range(lobes):
        left = x - (width + reach) // 2 + rng.below(reach + 1)
        top = y - (height + reach) // 2 + rng.below(reach + 1)
        tiles |= _oval(grid, width, height).shifted(left, top)
        width, height = height, width
    return tiles


@lru_cache(maxsize=256)
def _oval(grid: Grid, width: int, height: int) -> TileSet:
    """It fills a box at the grid's top left."""
    return grid.tiles(
        (x, y)
        for y in range(height)
        for x in range(width)
        if ((2 * x + 1 - width) / width) ** 2 + ((2 * y + 1 - height) / height) ** 2 <= 0.85
    )


def meander(grid: Grid, rng: DeterministicRNG, stops: Sequence[Pos], cover: int) -> TileSet:
    """A band through the stops, which swings from side to side and has no diagonal gaps."""
    (x, y), spine, swing = stops[0], grid.empty, rng.choice((-1, 1))
    for (from_x, from_y), (to_x, to_y) in pairwise(stops):
        legs = 1 + max(abs(to_x - from_x), abs(to_y - from_y)) // _BEND_EVERY
        across = abs(to_x - from_x) > abs(to_y - from_y)
        for leg in range(1, legs + 1):
            dx = from_x + (to_x - from_x) * leg // legs + swing * (not across) - x
            dy = from_y + (to_y - from_y) * leg // legs + swing * across - y
            spine |= _stretch(grid, dx, dy).shifted(x + min(dx, 0), y + min(dy, 0))
            x, y, swing = x + dx, y + dy, rng.between(1, 2) * (-1 if swing > 0 else 1)
    return spine | spine.neighbours() if cover >= WIDE_STREAM else spine


@lru_cache(maxsize=1024)
def _stretch(grid: Grid, dx: int, dy: int) -> TileSet:
    """A line of steps in the four directions, in a box at the grid's top left."""
    tiles = line((max(-dx, 0), max(-dy, 0)), (max(dx, 0), max(dy, 0)))
    return grid.tiles([*tiles, *((x, next_y) for (x, _), (_, next_y) in pairwise(tiles))])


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
