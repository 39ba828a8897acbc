"""Finds a way from one room to another that turns at most once."""

from typing import Any

from msgspec import Struct

from generation.geometry import Box, Pos
from generation.grid.bits import BitGrid, Mask
from generation.grid.draft import GridDraft, Site
from generation.rng import DeterministicRNG

_TURN_CHANCE = 0.9
_TRIES = 3


class Route(Struct, frozen=True):
    """From an opening in one ring to an opening in another. A straight one turns at its end."""

    start: Pos
    corner: Pos
    end: Pos

    @classmethod
    def along(cls, path: tuple[Pos, ...]) -> "Route | None":
        """The route that a path takes, if it turns at most once."""
        if len(path) < 2:
            return None
        start, end = path[0], path[-1]
        route = cls(
            start, (end[0], start[1]) if path[1][1] == start[1] else (start[0], end[1]), end
        )
        return route if route.path() == path else None

    @property
    def length(self) -> int:
        (x, y), (to_x, to_y) = self.start, self.end
        return abs(x - to_x) + abs(y - to_y) + 1

    def mask(self, grid: BitGrid) -> Mask:
        first = grid.span(self.start, self.corner)
        return first if self.corner == self.end else first | grid.span(self.corner, self.end)

    def path(self) -> tuple[Pos, ...]:
        x, y = at = self.start
        tiles = [at]
        for to_x, to_y in (self.corner, self.end):
            while x != to_x:
                x += 1 if to_x > x else -1
                tiles.append((x, y))
            while y != to_y:
                y += 1 if to_y > y else -1
                tiles.append((x, y))
        return tuple(tiles)


class Router:
    """Casts rays out from every opening. Where two rooms' rays meet, a corridor can turn."""

    def __init__(self, draft: GridDraft[Any]) -> None:
        self._grid = grid = draft.grid
        self._rock = draft.interior & ~draft.footprints
        self._rays = [grid.rays(site.openings, self._rock) for site in draft.sites]

    def reach(self, site: Site) -> Mask:
        """Two rooms can be joined only if their reaches overlap."""
        north, east, south, west = self._rays[site.index]
        # One step further east and south, for openings that face each other with no rock between.
        return north | east | south | west | east << 1 | south << self._grid.stride

    def find(
        self, rng: DeterministicRNG, a: Site, b: Site, avoid: Mask, longest: int
    ) -> Route | None:
        grid = self._grid
        turning = rng.chance(_TURN_CHANCE)
        for kind in (self._corners, self._ends) if turning else (self._ends, self._corners):
            tiles = kind(a, b) & ~avoid
            tries = _TRIES
            while tiles and tries:
                at = grid.nth(tiles, rng.below(tiles.bit_count()))
                route = Route(_on_ring(a.box, at), at, _on_ring(b.box, at))
                if route.length <= longest and not route.mask(grid) & avoid:
                    return route
                tiles, tries = tiles ^ grid.bit(at), tries - 1
        return None

    def _corners(self, a: Site, b: Site) -> Mask:
        """Where an L could turn."""
        (north, east, south, west), theirs = self._rays[a.index], self._rays[b.index]
        level_first = (east | west) & (theirs[0] | theirs[2])
        upright_first = (north | south) & (theirs[1] | theirs[3])
        return (level_first | upright_first) & self._rock

    def _ends(self, a: Site, b: Site) -> Mask:
        """The openings of `b` where a straight corridor could end."""
        (north, east, south, west), stride = self._rays[a.index], self._grid.stride
        return (
            north >> stride & b.openings[2]
            | east << 1 & b.openings[3]
            | south << stride & b.openings[0]
            | west >> 1 & b.openings[1]
        )


def _on_ring(box: Box, towards: Pos) -> Pos:
    """The tile of a box's ring that is in line with a tile outside it."""
    x, y, width, height = box
    if x <= towards[0] < x + width:
        return towards[0], y - 1 if towards[1] < y else y + height
    return x - 1 if towards[0] < x else x + width, towards[1]
