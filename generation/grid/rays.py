"""Casts straight lines through rock, as far as one leg of a corridor may run."""

from generation.grid.bits import BitGrid, Mask

_LEAPS = (1, 2, 4)
"""Each leap starts from all that the ones before it reached, so a ray runs for their sum.

Eastward rays need none, and run to the end of the rock.
"""


class RayCaster:
    def __init__(self, grid: BitGrid, rock: Mask) -> None:
        self._rock = north = south = west = rock
        self._leaps = []
        for tiles in _LEAPS:
            rows = tiles * grid.stride
            # For each direction, where a leap of this length can land without crossing anything.
            self._leaps.append((tiles, rows, north, south, west))
            north, south = north & north >> rows, south & south << rows
            west &= west >> tiles

    def cast(self, starts: Mask) -> tuple[Mask, Mask, Mask, Mask]:
        """For each of `DIRECTIONS`, the `starts` and the rock that lies straight on from them."""
        north = south = west = starts
        for tiles, rows, to_north, to_south, to_west in self._leaps:
            north |= north >> rows & to_north
            south |= south << rows & to_south
            west |= west >> tiles & to_west
        # Adding a bit to a run of ones carries to the end of the run.
        runs = self._rock | starts
        return north, starts | (runs + starts ^ runs) & runs, south, west
