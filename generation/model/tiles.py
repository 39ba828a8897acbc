"""Sets of tiles on a grid.

A `TileSet` reads like a `frozenset` of positions, in reading order. It is held as one integer with
a bit for each tile, so that growing it by a step, and hence a flood fill, is a few shifts.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from generation.model.geometry import Box, Direction, Pos

_FEW_TILES = 10
"""So few are quicker to count off one by one than to bisect."""


class Grid:
    """A rectangle of tiles, which makes the sets that lie on it. Get one from `grid_of`."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = width + 1
        """Bits to a row. The spare one keeps a sideways shift from wrapping to the next row."""
        self.byte_count = self.stride * height // 8 + 1
        self.empty = TileSet(self, 0)
        self.everything = self.box((0, 0, width, height))
        self.interior = self.everything.shrunk()
        """All but the outermost tiles."""

    def __reduce__(self) -> tuple[Callable[[int, int], "Grid"], tuple[int, int]]:
        return grid_of, (self.width, self.height)

    def holds(self, at: Pos) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def tile(self, at: Pos) -> "TileSet":
        """The set of one tile. It is empty if the tile is off the grid."""
        x, y = at
        if 0 <= x < self.width and 0 <= y < self.height:
            return TileSet(self, 1 << (y * self.stride + x))
        return self.empty

    def tiles(self, positions: Iterable[Pos]) -> "TileSet":
        """Positions off the grid are left out."""
        bits, width, height, stride = 0, self.width, self.height, self.stride
        for x, y in positions:
            if 0 <= x < width and 0 <= y < height:
                bits |= 1 << (y * stride + x)
        return TileSet(self, bits)

    def box(self, box: tuple[int, int, int, int]) -> "TileSet":
        """The part of a box that is on the grid."""
        x, y, width, height = box
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            right, bottom = min(x + width, self.width), min(y + height, self.height)
            x, y = max(x, 0), max(y, 0)
            width, height = right - x, bottom - y
        return TileSet(self, _rectangle(width, height, self.stride) << (y * self.stride + x))

    def lattice(self, pitch: int) -> "TileSet":
        """The tiles whose x and y are both multiples of `pitch`."""
        row = sum(1 << x for x in range(0, self.width, pitch))
        return TileSet(self, sum(row << y * self.stride for y in range(0, self.height, pitch)))

    def from_bytes(self, data: bytes) -> "TileSet":
        """`byte_count` random bytes give a random half of the tiles."""
        return TileSet(self, int.from_bytes(data) & self.everything.bits)

    def matching(self, rows: Sequence[str], glyphs: str) -> "TileSet":
        """The tiles of `rows`, each as wide as the grid, that show one of `glyphs`."""
        digits = "\n".join(rows).translate(_binary_digits(glyphs))
        return TileSet(self, int(digits[::-1] or "0", 2))

    def draw(self, background: str, layers: Sequence[tuple[str, "TileSet"]]) -> tuple[str, ...]:
        """Rows in which each set's tiles show its glyph. Later layers cover earlier ones."""
        (first_glyph, first), *others = layers or [(background, self.empty)]
        digits = f"{first.bits:0{self.stride * self.height}b}"[::-1]
        cells = list(digits.translate({ord("0"): background, ord("1"): first_glyph}))
        for glyph, tiles in others:
            for x, y in tiles:
                cells[y * self.stride + x] = glyph
        cells[self.width :: self.stride] = "\n" * self.height
        return tuple("".join(cells).split("\n")[:-1])

    def union(self, sets: Iterable["TileSet"]) -> "TileSet":
        bits = 0
        for tiles in sets:
            bits |= tiles.bits
        return TileSet(self, bits)


class TileSet(Struct, frozen=True, gc=False):
    """An immutable set of tiles. Sets that are combined must be of the same `Grid`."""

    grid: Grid
    bits: int
    """Bit `y * grid.stride + x` stands for a tile. Only a save has any need of it."""

    def __or__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.grid, self.bits | other.bits)

    def __and__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.grid, self.bits & other.bits)

    def __xor__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.grid, self.bits ^ other.bits)

    def __sub__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.grid, self.bits ^ (self.bits & other.bits))

    def __le__(self, other: "TileSet") -> bool:
        return self.bits & other.bits == self.bits

    def __bool__(self) -> bool:
        return self.bits != 0

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, at: Pos) -> bool:
        x, y = at
        grid = self.grid
        return 0 <= x < grid.width and y >= 0 and self.bits >> (y * grid.stride + x) & 1 == 1

    def __iter__(self) -> Iterator[Pos]:
        bits, stride, index = self.bits, self.grid.stride, -1
        while bits:
            gap = (bits ^ (bits - 1)).bit_length()
            index += gap
            yield index % stride, index // stride
            bits >>= gap

    def __getitem__(self, index: int) -> Pos:
        """The tile at `index` in reading order, found by bisection. It serves `rng.choice`."""
        bits = self.bits
        if not 0 <= index < bits.bit_count():
            raise IndexError("there is no such tile in the set")
        offset = 0
        while index > _FEW_TILES:
            half = bits.bit_length() // 2
            earlier = bits & ((1 << half) - 1)
            if index < (count := earlier.bit_count()):
                bits = earlier
            else:
                bits, offset, index = bits >> half, offset + half, index - count
        for _ in range(index):
            bits &= bits - 1  # Drops the first tile.
        offset += (bits ^ (bits - 1)).bit_length() - 1
        return offset % self.grid.stride, offset // self.grid.stride

    def __repr__(self) -> str:
        return f"TileSet({list(self)})"

    def overlaps(self, other: "TileSet") -> bool:
        return self.bits & other.bits != 0

    def adding(self, at: Pos) -> "TileSet":
        return self | self.grid.tile(at)

    def without(self, at: Pos) -> "TileSet":
        return self - self.grid.tile(at)

    def inverse(self) -> "TileSet":
        """Every other tile of the grid."""
        return TileSet(self.grid, self.grid.everything.bits ^ self.bits)

    def bounds(self) -> Box:
        """The smallest box that holds the set, which must not be empty."""
        stride, top = self.grid.stride, self[0][1]
        bits, columns, height = self.bits >> top * stride, 0, 0
        while bits:
            bits, columns, height = bits >> stride, columns | bits & ((1 << stride) - 1), height + 1
        left = (columns & -columns).bit_length() - 1
        return Box(left, top, columns.bit_length() - left, height)

    def corners_of(self, width: int, height: int) -> "TileSet":
        """Where the top left of a box of this size can be, with all of the box in the set."""
        bits = self.bits
        for length, unit in ((width, 1), (height, self.grid.stride)):
            covered = 1
            while covered < length:
                more = min(covered, length - covered)
                bits &= bits >> more * unit
                covered += more
        return TileSet(self.grid, bits)

    def shifted(self, dx: int, dy: int) -> "TileSet":
        """Tiles that would leave the grid are dropped."""
        grid = self.grid
        bits, by = self.bits & _columns_staying(grid, dx), dy * grid.stride + dx
        return TileSet(grid, (bits << by) & grid.everything.bits if by >= 0 else bits >> -by)

    def rays(self, direction: Direction, through: "TileSet", length: int) -> "TileSet":
        """The tiles of `through` that lie straight on from the set, for up to `length` steps."""
        by = direction[1] * self.grid.stride + direction[0]
        tips, reached, allowed = self.bits, 0, through.bits
        while length and (tips := (tips << by if by > 0 else tips >> -by) & allowed):
            reached |= tips
            length -= 1
        return TileSet(self.grid, reached)

    def run_from(self, at: Pos, direction: Direction) -> list[Pos]:
        """`at` and the tiles straight on from it, for as long as they are in the set."""
        (x, y), (dx, dy), run = at, direction, []
        bits, width, stride = self.bits, self.grid.width, self.grid.stride
        while 0 <= x < width and y >= 0 and bits >> (y * stride + x) & 1:
            run.append((x, y))
            x, y = x + dx, y + dy
        return run

    def neighbours(self) -> "TileSet":
        """Every tile that is one step from a tile of the set, in the four directions."""
        grid, bits = self.grid, self.bits
        beside = bits << 1 | bits >> 1 | bits << grid.stride | bits >> grid.stride
        return TileSet(grid, beside & grid.everything.bits)

    def grown(self) -> "TileSet":
        """The set and all that touches it, corners included."""
        grid, bits = self.grid, self.bits
        wide = bits | bits << 1 | bits >> 1
        tall = wide | wide << grid.stride | wide >> grid.stride
        return TileSet(grid, tall & grid.everything.bits)

    def shrunk(self) -> "TileSet":
        """The tiles whose four neighbours are in the set too."""
        bits, stride = self.bits, self.grid.stride
        return TileSet(self.grid, bits & bits << 1 & bits >> 1 & bits << stride & bits >> stride)

    def flanked(self) -> "TileSet":
        """The tiles, in the set or not, that have a tile of the set on two opposite sides."""
        grid, bits = self.grid, self.bits
        across = (bits << 1 & bits >> 1) | (bits << grid.stride & bits >> grid.stride)
        return TileSet(grid, across & grid.everything.bits)

    def waves(self, passable: "TileSet") -> Iterator["TileSet"]:
        """The set, then the `passable` tiles one step away, then two, and so on."""
        grid, stride = self.grid, self.grid.stride
        wave, unseen = self.bits, (passable - self).bits
        while wave:
            yield TileSet(grid, wave)
            wave = (wave << 1 | wave >> 1 | wave << stride | wave >> stride) & unseen
            unseen ^= wave

    def flood(self, passable: "TileSet") -> "TileSet":
        """The set, and all that can be walked to from it over `passable` tiles."""
        stride, allowed = self.grid.stride, passable.bits | self.bits
        wave, unseen = self.bits, allowed ^ self.bits
        while wave:
            wave = (wave << 1 | wave >> 1 | wave << stride | wave >> stride) & unseen
            unseen ^= wave
        return TileSet(self.grid, allowed ^ unseen)

    def regions(self) -> Iterator["TileSet"]:
        """The parts of the set that are each joined up by steps."""
        left = self
        while left:
            region = self.grid.tile(next(iter(left))).flood(left)
            yield region
            left -= region


class Distances:
    """How far tiles are from `start`, in steps over `passable` ones."""

    def __init__(self, start: TileSet, passable: TileSet) -> None:
        stride, allowed = start.grid.stride, passable.bits | start.bits
        before, within = -1, start.bits
        self._within = []
        """By a number of steps, all that is no further than that."""
        while within != before:
            self._within.append(before := within)
            within |= (within << 1 | within >> 1 | within << stride | within >> stride) & allowed
        self.reached = TileSet(start.grid, within)

    def steps_to(self, tiles: TileSet) -> int | None:
        """To the nearest of them, or None if none can be reached."""
        steps = bisect(self._within, 0, key=tiles.bits.__and__)  # Past all that share no tile.
        return steps if steps < len(self._within) else None

    def furthest(self, places: Sequence[TileSet]) -> list[int]:
        """The indexes of the places that are the longest walk away, of those that are reached."""
        found: list[int] = []
        most = 0
        for index, place in enumerate(places):
            is_nearer = most and place.bits & self._within[most - 1]
            if not is_nearer and (steps := self.steps_to(place)) is not None:
                if steps > most:
                    most, found = steps, []
                found.append(index)
        return found


@lru_cache(maxsize=256)
def _binary_digits(glyphs: str) -> dict[int, str]:
    """A table for `str.translate` that turns `glyphs` into 1, and every other character into 0."""
    return defaultdict(lambda: "0", {ord(glyph): "1" for glyph in glyphs})


@lru_cache(maxsize=4096)
def _rectangle(width: int, height: int, stride: int) -> int:
    row = (1 << max(width, 0)) - 1
    return sum(row << (y * stride) for y in range(height))


@lru_cache(maxsize=1024)
def _columns_staying(grid: Grid, dx: int) -> int:
    """The tiles that are still on the grid after this shift sideways."""
    return grid.box((-dx, 0, grid.width, grid.height)).bits


@cache
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
