"""Symmetric line of sight: if one open tile sees another, that one sees it back."""

from functools import lru_cache
from math import isqrt

from generation.model.geometry import Pos
from generation.model.tiles import Grid, TileSet

FURTHEST = 12
_ONE = ord("1")


@lru_cache(maxsize=4096)
def disc(grid: Grid, centre: Pos, radius: int) -> TileSet:
    """The tiles that are `within` the radius, built a row at a time."""
    x, y = centre
    tiles = grid.empty
    for dy in range(-radius, radius + 1):
        half = isqrt(radius * (radius + 1) - dy**2)
        tiles |= grid.box((x - half, y + dy, 2 * half + 1, 1))
    return tiles


@lru_cache(maxsize=2048)
def field_of_view(clear: TileSet, origin: Pos, reach: int = FURTHEST) -> TileSet:
    """Every tile with a line to `origin`, out to `reach`, by shadowcasting in four quadrants."""
    grid, (x, y) = clear.grid, origin
    here, stride = y * grid.stride + x, grid.stride
    quadrants = (
        (-stride, 1, y, x, grid.width),
        (stride, 1, grid.height - 1 - y, x, grid.width),
        (-1, stride, x, y, grid.height),
        (1, stride, grid.width - 1 - x, y, grid.height),
    )
    digits = _digits(clear)
    seen = bytearray(b"0" * len(digits))
    seen[here] = _ONE
    for forward, sideways, room, lateral, breadth in quadrants:
        columns = (-lateral, breadth - 1 - lateral)
        _scan(digits, seen, here, (forward, sideways), min(room, reach, FURTHEST), columns)
    return TileSet(grid, int(seen[::-1], 2))


@lru_cache(maxsize=8)
def _digits(tiles: TileSet) -> bytes:
    """A "0" or a "1" for each bit of the set, the lowest first."""
    return f"{tiles.bits:0{tiles.grid.stride * tiles.grid.height}b}"[::-1].encode()


def _scan(
    clear: bytes,
    seen: bytearray,
    here: int,
    strides: tuple[int, int],
    reach: int,
    columns: tuple[int, int],
) -> None:
    """Mark one quadrant in `seen`. It runs at every step, so it works on a set's binary digits.

    Each slope is a fraction held as two integers, so that rounding cannot break symmetry.
    """
    forward, sideways = strides
    rows = [(1, -1, 1, 1, 1)]
    while rows:
        depth, low, low_over, high, high_over = rows.pop()
        if depth > reach:
            continue
        first = max(columns[0], (2 * depth * low + low_over) // (2 * low_over))
        last = min(columns[1], -((high_over - 2 * depth * high) // (2 * high_over)))
        was_open, middle = None, here + depth * forward
        for column in range(first, last + 1):
            index = middle + column * sideways
            is_open = clear[index] == _ONE
            if not is_open or (
                column * low_over >= depth * low and column * high_over <= depth * high
            ):
                seen[index] = _ONE
            if is_open and was_open is False:
                low, low_over = 2 * column - 1, 2 * depth
            elif was_open and not is_open:
                rows.append((depth + 1, low, low_over, 2 * column - 1, 2 * depth))
            was_open = is_open
        if was_open:
            rows.append((depth + 1, low, low_over, high, high_over))
