"""Joins rooms with corridors that turn at most once, and never touch one another."""

from itertools import combinations
from typing import Any, NamedTuple

from generation.floor import Corridor
from generation.geometry import Box, Pos
from generation.grid.bits import BitGrid, Mask
from generation.grid.draft import GridDraft, Site
from generation.pipeline import Retry
from generation.rng import DeterministicRNG

_TURN_CHANCE = 0.9
_TRIES = 3
_LONGEST = 24
_LONGEST_LOOP = 18
_VAULTS_FIRST = 4
"""A vault has few entrances, so it is joined before other corridors can block them."""


class Route(NamedTuple):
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
        return abs(self.start[0] - self.end[0]) + abs(self.start[1] - self.end[1]) + 1

    def mask(self, grid: BitGrid) -> Mask:
        return grid.span(self.start, self.corner) | grid.span(self.corner, self.end)

    def path(self) -> tuple[Pos, ...]:
        return (*_leg(self.start, self.corner), *_leg(self.corner, self.end), self.end)


def _leg(start: Pos, end: Pos) -> list[Pos]:
    (x, y), (to_x, to_y) = start, end
    if y == to_y:
        return [(along, y) for along in range(x, to_x, 1 if to_x > x else -1)]
    return [(x, along) for along in range(y, to_y, 1 if to_y > y else -1)]


class Router:
    """Casts rays out from every opening. Where two rooms' rays meet, a corridor can turn."""

    def __init__(self, draft: GridDraft[Any]) -> None:
        self._draft, self._grid = draft, draft.grid
        self._rock = draft.interior & ~draft.footprints
        self._rays: dict[int, list[Mask]] = {}

    def find(
        self, rng: DeterministicRNG, a: Site, b: Site, avoid: Mask, longest: int
    ) -> Route | None:
        grid, ours, theirs = self._grid, self._rays_of(a), self._rays_of(b)
        north, east, south, west = ours
        corners = (east | west) & (theirs[0] | theirs[2]) | (north | south) & (
            theirs[1] | theirs[3]
        )
        corners &= self._rock & ~avoid
        ends = ~avoid & (
            north >> grid.stride & b.openings[2]
            | east << 1 & b.openings[3]
            | south << grid.stride & b.openings[0]
            | west >> 1 & b.openings[1]
        )
        if not corners and not ends:
            return None
        for tiles in (corners, ends) if rng.chance(_TURN_CHANCE) else (ends, corners):
            count = tiles.bit_count()
            for _ in range(min(count, _TRIES)):
                at = grid.nth(tiles, rng.below(count))
                route = Route(_on_ring(a.box, at), at, _on_ring(b.box, at))
                if route.length <= longest and not route.mask(grid) & avoid:
                    return route
        return None

    def _rays_of(self, site: Site) -> list[Mask]:
        if site.index not in self._rays:
            rock, stride = self._rock, self._grid.stride
            rays = self._rays[site.index] = []
            for front, shift in zip(site.openings, (-stride, 1, stride, -1), strict=True):
                ray = 0
                while front:
                    ray |= front
                    front = (front << shift if shift > 0 else front >> -shift) & rock
                rays.append(ray)
        return self._rays[site.index]


def _on_ring(box: Box, towards: Pos) -> Pos:
    """The tile of a box's ring that is in line with a tile outside it."""
    x, y, width, height = box
    if x <= towards[0] < x + width:
        return towards[0], y - 1 if towards[1] < y else y + height
    return x - 1 if towards[0] < x else x + width, towards[1]


def nearest_first(sites: list[Site], rng: DeterministicRNG) -> list[tuple[Site, Site]]:
    """Every pair, roughly by distance. Diagonal neighbours, which make Ls, count as near."""
    centres = [
        (s.box.x + s.box.width / 2, s.box.y + s.box.height / 2, _VAULTS_FIRST * bool(s.vault), s)
        for s in sites
    ]
    random = rng.random
    ranked = [
        (max(abs(ax - bx), abs(ay - by)) + 3 * random() - a_haste - b_haste, a, b)
        for (ax, ay, a_haste, a), (bx, by, b_haste, b) in combinations(centres, 2)
    ]
    ranked.sort(key=lambda entry: entry[0])
    return [(a, b) for _, a, b in ranked]


def dig_corridors(
    draft: GridDraft[Any], rng: DeterministicRNG, loops: int, keep_dead_ends: int = 0
) -> None:
    """A tree of corridors, then up to `loops` more, which leave some plain dead ends alone."""
    router, pairs = Router(draft), nearest_first(draft.sites, rng)
    group = list(range(len(draft.sites)))
    avoid, spare = 0, []
    for a, b in pairs:
        if (joined := group[a.index]) == (other := group[b.index]):
            spare.append((a, b))
        elif route := router.find(rng, a, b, avoid, _LONGEST):
            group = [joined if each == other else each for each in group]
            avoid |= _dig(draft, a, b, route, "")
    if len(set(group)) > 1:
        alone = min(draft.sites, key=lambda site: group.count(group[site.index]))
        raise Retry(f"no corridor can join room {alone.index} to the rest", alone.box.tiles())
    kept = {site.index for site in rng.shuffled(dead_ends(draft))[:keep_dead_ends]}
    # Far pairs and kept dead ends are tried only to save a floor from having no loop at all.
    liked = [(a, b) for a, b in spare if a.index not in kept and b.index not in kept]
    others = [(a, b) for a, b in spare if a.index in kept or b.index in kept]
    made = 0
    for tried, (a, b) in enumerate((*liked, *others)):
        if made >= loops or (made and tried >= min(len(liked), len(group))):
            break
        if route := router.find(rng, a, b, avoid, _LONGEST_LOOP):
            avoid |= _dig(draft, a, b, route, ", to make a loop")
            made += 1


def dead_ends(draft: GridDraft[Any]) -> list[Site]:
    """The plain rooms that only one corridor reaches."""
    ends = [room for corridor in draft.corridors for room in corridor.rooms]
    return [site for site in draft.plain_sites if ends.count(site.index) == 1]


def _dig(draft: GridDraft[Any], a: Site, b: Site, route: Route, why: str) -> Mask:
    """Return the tiles that later corridors must keep off."""
    mask, path, rooms = route.mask(draft.grid), route.path(), (a.index, b.index)
    draft.ground |= mask
    draft.passages |= mask
    draft.corridor_tiles |= mask
    draft.corridors.append(Corridor(rooms, path))
    kind = "a straight corridor" if route.corner == route.end else "a corridor that turns once"
    draft.note(f"Joined rooms {a.index} and {b.index} by {kind}{why}.", path, rooms)
    return draft.grid.around(mask)
