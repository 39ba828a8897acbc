"""A grid with tables of its tiles and its lines, for the floors that are made by the thousand."""

from collections.abc import Iterator
from functools import cache

from generation.grid.bits import BitGrid, Mask
from generation.model.geometry import Box, Pos

Path = tuple[Pos, ...]


class Atlas(BitGrid):
    """A tile's index is the number of its bit."""

    __slots__ = ("_lines", "_ringed", "_steps", "columns", "places", "rows")

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.places = tuple(Box(0, 0, self.stride, height).tiles())
        """By index."""
        self.columns = {x: 1 << x for x in range(width)}
        self.rows = {y: y * self.stride for y in range(height)}
        """A tile's bit is `columns[x] << rows[y]`, which is a `KeyError` off the grid."""
        self._ringed = cache(self._ring)
        self._lines: dict[int, Mask] = {}
        self._steps: dict[int, int] = {}
        """By the difference between its ends' indices, a straight line's tiles, and its step."""
        for step, longest in ((1, width), (self.stride, height)):
            line = 0
            for length in range(0, longest * step, step):
                line |= 1 << length
                self._lines[length] = self._lines[-length] = line
                self._steps[length], self._steps[-length] = step, -step

    def tiles(self, mask: Mask) -> Iterator[Pos]:
        """As any grid's, but looked up."""
        places, found = self.places, []
        while mask:
            last = mask.bit_length() - 1
            found.append(places[last])
            mask ^= 1 << last
        return reversed(found)

    def box_and_footprint(self, box: Box) -> tuple[Mask, Mask]:
        """The part of a box that is on the grid, and all that is `around` that."""
        x, y, width, height = box
        if 0 < x < x + width < self.width and 0 < y < y + height < self.height:
            (inside, whole), corner = self._ringed(width, height), (y - 1) * self.stride + x - 1
            return inside << corner, whole << corner
        return self.clipped(box), self.around(self.clipped(box))

    def _ring(self, width: int, height: int) -> tuple[Mask, Mask]:
        inside = self.box((1, 1, width, height))
        return inside, self.around(inside)

    def elbow(self, start: int, via: int, end: int) -> Mask:
        """Two straight lines, whose ends are given by index."""
        first, second = self._lines[via - start], self._lines[end - via]
        return first << (start if start < via else via) | second << (via if via < end else end)

    def path(self, start: int, via: int, end: int) -> Path:
        """The tiles of that `elbow`, in order."""
        places, out, on = self.places, self._steps[via - start], self._steps[end - via]
        return places[start:via:out] + places[via:end:on] + (places[end],)


@cache
def atlas_of(width: int, height: int) -> Atlas:
    return Atlas(width, height)
