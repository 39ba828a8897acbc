"""Sets of tiles held as one integer, which makes a flood fill a handful of shifts.

In hot code `a ^ a & b` stands for `a & ~b`, since negative integers are slow.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from generation.model.geometry import Box, Pos

Mask = int


class BitGrid:
    """Maps tiles to bits. A spare column between rows keeps a shift from wrapping round."""

    __slots__ = ("everything", "height", "interior", "stride", "width")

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

    def clipped(self, box: tuple[int, int, int, int]) -> Mask:
        """The part of a box that is on the grid."""
        x, y, width, height = box
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            right, bottom = min(x + width, self.width), min(y + height, self.height)
            x, y = max(x, 0), max(y, 0)
            width, height = right - x, bottom - y
            if width <= 0 or height <= 0:
                return 0
        return _block(width, height, self.stride) << (y * self.stride + x)

    def glyphs(self, rows: Sequence[str], wanted: str) -> Mask:
        """The tiles of `rows`, each as wide as the grid, that show one of the `wanted` glyphs."""
        text = "\n".join(rows)
        if text.isascii():
            return int(text.encode().translate(_digits(wanted))[::-1] or b"0", 2)
        return int("".join("01"[glyph in wanted] for glyph in reversed(text)), 2)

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
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def shrunk(self, mask: Mask) -> Mask:
        """The tiles of `mask` whose four neighbours are in it too."""
        return mask & mask << 1 & mask >> 1 & mask << self.stride & mask >> self.stride

    def between(self, mask: Mask) -> Mask:
        """The tiles that have `mask` on two opposite sides."""
        across = mask << 1 & mask >> 1 | mask << self.stride & mask >> self.stride
        return across & self.everything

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
        """All that can be walked to. It is a `Spread` that keeps no record of its steps."""
        stride, short, long = self.stride, self.stride - 1, self.stride + 1
        before, even, odd, passable = -1, start, 0, passable | start
        lowered = passable << stride
        while even != before:
            pairs = (before := even) | even << short
            odd = (pairs | pairs << long) & lowered
            pairs = odd | odd >> short
            even = (pairs | pairs >> long) & passable
        return start | even | odd >> stride


class Spread:
    """How far a walk from `start` has got after each step."""

    __slots__ = ("_fronts", "_stride", "longest", "whole")

    def __init__(self, grid: BitGrid, start: Mask, passable: Mask) -> None:
        # Two shifts find a tile's four neighbours if the answer may come out a row too low, and
        # two the other way do the same a row too high. So the steps are taken in pairs.
        stride = self._stride = grid.stride
        short, long, passable = stride - 1, stride + 1, passable | start
        fronts, before, even, odd, lowered = [start], -1, start, 0, passable << stride
        while even != before:
            pairs = (before := even) | even << short
            odd = (pairs | pairs << long) & lowered
            pairs = odd | odd >> short
            even = (pairs | pairs >> long) & passable
            fronts.append(odd)
            fronts.append(even)
        self._fronts = fronts
        """Where a walk of exactly so many steps can end. The odd ones are a row too low."""
        self.longest = len(fronts) - 1
        """No tile is further than this."""
        self.whole = start | even | odd >> stride

    def within(self, steps: int) -> Mask:
        """All that is this many steps from the start, or fewer."""
        start, fronts = self._fronts[0], self._fronts
        if not steps:
            return start
        last_even, last_odd = fronts[steps & ~1], fronts[(steps - 1) | 1]
        return start | last_even | last_odd >> self._stride

    def steps_to(self, tiles: Mask) -> int:
        """To the nearest of them, which must be within reach."""
        return bisect(range(self.longest), False, key=lambda n: bool(self.within(n) & tiles))


@cache
def _digits(wanted: str) -> bytes:
    return bytes(b"01"[chr(code) in wanted] for code in range(256))


@cache
def _block(width: int, height: int, stride: int) -> Mask:
    return sum(((1 << max(width, 0)) - 1) << y * stride for y in range(height))


@cache
def bit_grid(width: int, height: int) -> BitGrid:
    return BitGrid(width, height)
