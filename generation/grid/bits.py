"""Sets of tiles held as one integer, which makes a flood fill a handful of shifts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from generation.geometry import Box, Pos

Mask = int


class BitGrid:
    """Maps tiles to bits. A spare column between rows keeps a shift from wrapping round."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.everything = self.box(Box(0, 0, width, height))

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

    def box(self, box: Box) -> Mask:
        row = (1 << box.width) - 1
        column = ((1 << box.height * self.stride) - 1) // ((1 << self.stride) - 1)
        return row * column << (box.y * self.stride + box.x)

    def glyphs(self, rows: Sequence[str], wanted: str) -> Mask:
        """The tiles of `rows`, each as wide as the grid, that show one of the `wanted` glyphs."""
        text = "\n".join(rows)[::-1]
        digits = {ord(glyph): "1" if glyph in wanted else "0" for glyph in set(text)}
        return int(text.translate(digits) or "0", 2)

    def tiles(self, mask: Mask) -> Iterator[Pos]:
        """In reading order."""
        while mask:
            lowest = mask & -mask
            y, x = divmod(lowest.bit_length() - 1, self.stride)
            yield x, y
            mask ^= lowest

    def beside(self, mask: Mask) -> Mask:
        """Every tile that is one step from a tile of `mask`."""
        stride = self.stride
        return (mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.everything

    def around(self, mask: Mask) -> Mask:
        """`mask` and all that touches it, corners included."""
        wide = (mask | mask << 1 | mask >> 1) & self.everything
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def waves(self, start: Mask, passable: Mask) -> Iterator[Mask]:
        """`start`, then the tiles one step away, then two, and so on."""
        stride, wave, left = self.stride, start, passable & ~start
        while wave:
            yield wave
            wave = (wave << 1 | wave >> 1 | wave << stride | wave >> stride) & left
            left ^= wave

    def flood(self, start: Mask, passable: Mask) -> Mask:
        return sum(self.waves(start, passable))


@cache
def bit_grid(width: int, height: int) -> BitGrid:
    return BitGrid(width, height)
