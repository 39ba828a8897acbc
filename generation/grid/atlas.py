"""A grid with tables of its tiles and its lines, for the floors that are made by the thousand."""

from functools import cache

from generation.geometry import Box, Pos
from generation.grid.bits import BitGrid, Mask

Path = tuple[Pos, ...]


class Atlas(BitGrid):
    """A tile's index is the number of its bit."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.places = tuple(Box(0, 0, self.stride, height).tiles())
        """By index."""
        self.columns = {x: 1 << x for x in range(width)}
        self.rows = {y: y * self.stride for y in range(height)}
        """A tile's bit is `columns[x] << rows[y]`, which is a `KeyError` off the grid."""
        self._lines: dict[int, tuple[int, Mask]] = {}
        """By the difference between its ends' indices, a straight line's step and its tiles."""
        for step, longest in ((1, width), (self.stride, height)):
            line = 0
            for length in range(0, longest * step, step):
                line |= 1 << length
                self._lines[length], self._lines[-length] = (step, line), (-step, line)

    def elbow(self, start: int, via: int, end: int) -> tuple[Path, Mask]:
        """Two straight lines whose ends are given by index: their tiles in order, and as a mask."""
        (out, first), (on, second) = self._lines[via - start], self._lines[end - via]
        places = self.places
        return (
            places[start:via:out] + places[via:end:on] + (places[end],),
            first << (start if out > 0 else via) | second << (via if on > 0 else end),
        )


@cache
def atlas_of(width: int, height: int) -> Atlas:
    return Atlas(width, height)
