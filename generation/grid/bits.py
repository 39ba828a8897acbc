"""Sets of tiles held as one integer, which makes a flood fill a handful of shifts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from generation.geometry import Box, Direction, Pos

Mask = int


class BitGrid:
    """Maps tiles to bits. A spare column between rows keeps a shift from wrapping round."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.everything = self.box(Box(0, 0, width, height))
        self.interior = self.shrunk(self.everything)

    def holds(self, at: Pos) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def bit(self, at: Pos) -> Mask:
        return 1 << (at[1] * self.stride + at[0])

    def has(self, mask: Mask, at: Pos) -> bool:
        x, y = at
        return 0 <= x < self.width and y >= 0 and bool(mask >> (y * self.stride + x) & 1)

    def mask(self, tiles: Iterable[Pos]) -> Mask:
        mask = 0
        for x, y in tiles:
            mask |= 1 << (y * self.stride + x)
        return mask

    def box(self, box: tuple[int, int, int, int]) -> Mask:
        x, y, width, height = box
        return _block(width, height, self.stride) << (y * self.stride + x)

    def ringed(self, box: Box) -> Mask:
        """A box and the ring of tiles round it."""
        x, y, width, height = box
        return _block(width + 2, height + 2, self.stride) << ((y - 1) * self.stride + x - 1)

    def span(self, one: Pos, other: Pos) -> Mask:
        """The box that has these two tiles at opposite corners."""
        (left, top), (right, bottom) = one, other
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        return _block(right - left + 1, bottom - top + 1, self.stride) << (top * self.stride + left)

    def glyphs(self, rows: Sequence[str], wanted: str) -> Mask:
        """The tiles of `rows`, each as wide as the grid, that show one of the `wanted` glyphs."""
        return int("\n".join(rows)[::-1].translate(_digits(wanted)) or "0", 2)

    def tiles(self, mask: Mask) -> Iterator[Pos]:
        """In reading order."""
        stride, index = self.stride, -1
        while mask:
            gap = (mask ^ mask - 1).bit_length()
            index += gap
            yield index % stride, index // stride
            mask >>= gap

    def beside(self, mask: Mask) -> Mask:
        """Every tile that is one step from a tile of `mask`."""
        # A tile and the one to its south-west, moved north and moved east, are its four neighbours.
        pairs = mask | mask << self.stride - 1
        return (pairs >> self.stride | pairs << 1) & self.everything

    def around(self, mask: Mask) -> Mask:
        """`mask` and all that touches it, corners included."""
        wide = (mask | mask << 1 | mask >> 1) & self.everything
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def shrunk(self, mask: Mask) -> Mask:
        """The tiles of `mask` whose four neighbours are in it too."""
        return mask & mask << 1 & mask >> 1 & mask << self.stride & mask >> self.stride

    def between(self, mask: Mask) -> Mask:
        """The tiles that have `mask` on two opposite sides."""
        across = mask << 1 & mask >> 1 | mask << self.stride & mask >> self.stride
        return across & self.everything

    def moved(self, mask: Mask, direction: Direction) -> Mask:
        offset = direction[1] * self.stride + direction[0]
        return (mask << offset if offset > 0 else mask >> -offset) & self.everything

    def nth(self, mask: Mask, index: int) -> Pos:
        """The tile that `tiles` would give at `index`, found without listing them."""
        digits = bin(mask)
        later = mask.bit_count() - 1 - index
        bit = len(digits) - 1 - digits.replace("1", "0", later).find("1")
        return bit % self.stride, bit // self.stride

    def waves(self, start: Mask, passable: Mask) -> Iterator[Mask]:
        """`start`, then the tiles one step away, then two, and so on."""
        stride, south_west, wave, left = self.stride, self.stride - 1, start, passable & ~start
        while wave:
            yield wave
            pairs = wave | wave << south_west  # as in `beside`
            wave = (pairs >> stride | pairs << 1) & left
            left ^= wave

    def flood(self, start: Mask, passable: Mask) -> Mask:
        stride, south_west, wave, left = self.stride, self.stride - 1, start, passable & ~start
        while wave:
            pairs = wave | wave << south_west  # as in `beside`
            wave = (pairs >> stride | pairs << 1) & left
            left ^= wave
        return start | passable ^ left

    def rays(self, starts: Sequence[Mask], passable: Mask) -> tuple[Mask, Mask, Mask, Mask]:
        """For each of `DIRECTIONS`, its `starts` and all that lies straight on from them."""
        stride, (north, east, south, west) = self.stride, starts
        front = north
        while front := front >> stride & passable:
            north |= front
        front = south
        while front := front << stride & passable:
            south |= front
        front = west
        while front := front >> 1 & passable:
            west |= front
        # Eastward needs no loop: adding a bit to a run of ones carries to the end of the run.
        runs = passable | east
        east |= ((runs + east) ^ runs) & runs
        return north, east, south, west


@cache
def _digits(wanted: str) -> dict[int, str]:
    return defaultdict(lambda: "0", {ord(glyph): "1" for glyph in wanted})


@cache
def _block(width: int, height: int, stride: int) -> Mask:
    return sum(((1 << width) - 1) << y * stride for y in range(height))


@cache
def bit_grid(width: int, height: int) -> BitGrid:
    return BitGrid(width, height)
