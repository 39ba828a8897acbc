"""Noise, discs and cellular smoothing, on sets of tiles."""

from functools import lru_cache

from generation.model.geometry import Box, Pos, within
from generation.model.tiles import Grid, TileSet
from generation.pipeline.rng import DeterministicRNG

_BINARY_PLACES = 5


def scatter(rng: DeterministicRNG, tiles: TileSet, chance: float) -> TileSet:
    """Each of `tiles` with this chance, which is below 1 and is rounded to 32nds."""
    grid, kept, odds = tiles.grid, tiles.grid.empty, round(chance * 2**_BINARY_PLACES)
    # A coin toss for each binary digit of the chance, the least significant first.
    for place in range(_BINARY_PLACES):
        heads = grid.from_bytes(rng.bytes(grid.byte_count))
        kept = kept | heads if odds >> place & 1 else kept & heads
    return kept & tiles


def disc(grid: Grid, centre: Pos, radius: int) -> TileSet:
    """The part of it that is on the grid. Radius 1 is a square of nine."""
    middle = grid.width // 2, grid.height // 2
    return _central_disc(grid, radius).shifted(centre[0] - middle[0], centre[1] - middle[1])


@lru_cache(maxsize=256)
def _central_disc(grid: Grid, radius: int) -> TileSet:
    middle = grid.width // 2, grid.height // 2
    square = Box(*middle, 1, 1).grown(radius)
    return grid.tiles(at for at in square.tiles() if within(middle, at, radius))


def smoothed(tiles: TileSet) -> TileSet:
    """One step of the cellular rule: a tile is in if five of the nine round it are."""
    ones, twos = _add(tiles, tiles.shifted(1, 0), tiles.shifted(-1, 0))
    one, two = _add(ones, ones.shifted(0, 1), ones.shifted(0, -1))
    other_two, four = _add(twos, twos.shifted(0, 1), twos.shifted(0, -1))
    return (four & (one | two | other_two)) | (one & two & other_two)


def _add(a: TileSet, b: TileSet, c: TileSet) -> tuple[TileSet, TileSet]:
    """For each tile, how many of the three sets hold it, as the two digits of a binary number."""
    return a ^ b ^ c, (a & b) | (c & (a ^ b))
