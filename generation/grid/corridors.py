"""Joins rooms with corridors that turn at most once, and never touch one another."""

from collections.abc import Callable
from itertools import combinations
from operator import itemgetter
from typing import Any

from msgspec import Struct

from generation.floor import Corridor
from generation.geometry import Box, Pos
from generation.grid.bits import BitGrid, Mask
from generation.grid.draft import GridDraft, Site
from generation.pipeline import Retry
from generation.rng import DeterministicRNG

_TURN_CHANCE = 0.9
_TRIES = 3
_TREES = 3
_LONGEST = 24
_LONGEST_LOOP = 18
_VAULTS_FIRST = 4
"""A vault has few entrances, so it is joined before other corridors can block them."""

Pair = tuple[Site, Site]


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


def nearest_first(
    sites: list[Site], rng: DeterministicRNG, reach: Callable[[Site], Mask] = lambda _: ~0
) -> list[Pair]:
    """The pairs whose reaches overlap, roughly by distance."""
    places = [(site, reach(site), _middle(site.box), bool(site.vault)) for site in sites]
    ranked = []
    for (a, ours, (ax, ay), a_vault), (b, theirs, (bx, by), b_vault) in combinations(places, 2):
        if ours & theirs:
            # By the longer leg, so that diagonal neighbours, which make Ls, count as near.
            distance = max(abs(ax - bx), abs(ay - by)) - _VAULTS_FIRST * (a_vault + b_vault)
            ranked.append((distance + 3 * rng.random(), (a, b)))
    ranked.sort(key=itemgetter(0))
    return [pair for _, pair in ranked]


def _middle(box: Box) -> tuple[float, float]:
    x, y, width, height = box
    return x + width / 2, y + height / 2


def _on_ring(box: Box, towards: Pos) -> Pos:
    """The tile of a box's ring that is in line with a tile outside it."""
    x, y, width, height = box
    if x <= towards[0] < x + width:
        return towards[0], y - 1 if towards[1] < y else y + height
    return x - 1 if towards[0] < x else x + width, towards[1]


class _Tree(Struct):
    """A plan for joining the rooms, which may have left them in several groups."""

    joins: list[tuple[Site, Site, Route, Mask]]
    spare: list[Pair]
    """The pairs that would make loops."""
    group: list[int]
    """By room."""
    avoid: Mask = 0
    """The tiles that later corridors must keep off."""


def _plan_tree(
    draft: GridDraft[Any], rng: DeterministicRNG, router: Router, pairs: list[Pair]
) -> _Tree:
    grid, tree = draft.grid, _Tree([], [], list(range(len(draft.sites))))
    for a, b in pairs:
        if (joined := tree.group[a.index]) == (other := tree.group[b.index]):
            tree.spare.append((a, b))
        elif route := router.find(rng, a, b, tree.avoid, _LONGEST):
            tree.group = [joined if each == other else each for each in tree.group]
            mask = route.mask(grid)
            tree.joins.append((a, b, route, mask))
            tree.avoid |= grid.around(mask)
    return tree


def _dig_tree(draft: GridDraft[Any], rng: DeterministicRNG, router: Router) -> _Tree:
    """Where a plan walls some rooms off, the next begins with the pairs that would join them."""
    pairs = nearest_first(draft.sites, rng, router.reach)
    for _ in range(_TREES):
        tree = _plan_tree(draft, rng, router, pairs)
        group = tree.group
        if len(set(group)) == 1 or all(group[a.index] == group[b.index] for a, b in pairs):
            break
        pairs.sort(key=lambda pair: group[pair[0].index] == group[pair[1].index])
    for join in tree.joins:
        _dig(draft, *join, "")
    if len(set(group)) > 1:
        alone = min(draft.sites, key=lambda site: group.count(group[site.index]))
        raise Retry(f"no corridor can join room {alone.index} to the rest", alone.box.tiles())
    return tree


def dig_corridors(
    draft: GridDraft[Any], rng: DeterministicRNG, loops: int, keep_dead_ends: int = 0
) -> None:
    """A tree of corridors, then up to `loops` more, which leave some plain dead ends alone."""
    router = Router(draft)
    tree = _dig_tree(draft, rng, router)
    kept = {site.index for site in rng.shuffled(dead_ends(draft))[:keep_dead_ends]}
    # Kept dead ends are tried only to save a floor from having no loop at all.
    made, avoid = 0, tree.avoid
    for last_resort in (False, True):
        for a, b in tree.spare:
            if made >= loops or (made and last_resort):
                return
            if (a.index in kept or b.index in kept) == last_resort and (
                route := router.find(rng, a, b, avoid, _LONGEST_LOOP)
            ):
                mask = route.mask(draft.grid)
                _dig(draft, a, b, route, mask, ", to make a loop")
                avoid |= draft.grid.around(mask)
                made += 1


def dead_ends(draft: GridDraft[Any]) -> list[Site]:
    """The plain rooms that only one corridor reaches."""
    ends = [room for corridor in draft.corridors for room in corridor.rooms]
    return [site for site in draft.plain_sites if ends.count(site.index) == 1]


def _dig(draft: GridDraft[Any], a: Site, b: Site, route: Route, mask: Mask, why: str) -> None:
    path, rooms = route.path(), (a.index, b.index)
    draft.ground |= mask
    draft.passages |= mask
    draft.corridor_tiles |= mask
    draft.corridors.append(Corridor(rooms, path))
    if draft.trace:
        kind = "a straight corridor" if route.corner == route.end else "a corridor that turns once"
        draft.note(f"Joined rooms {a.index} and {b.index} by {kind}{why}.", path, rooms)
