"""Finds ways through rock from one room to another that turn at most once.

Rays are cast straight out from every opening. Where two rooms' rays meet, a corridor can run.
"""

from collections.abc import Iterable
from math import sqrt
from operator import attrgetter

from msgspec import Struct

from generation.model.geometry import DIRECTIONS, EAST, NORTH, SOUTH, WEST, Pos, neighbours, step
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG

_TURN_CHANCE = 0.9
_TRIES = 2
_SHORTEST_LEG_LIMIT = 8
_FAILURES_FOR_LONGER_LEGS = 6
_VAULTS_FIRST = 10
"""A vault has few entrances, so it is joined before other corridors can block them."""


class RoomRays:
    """The rock that lies straight out from a room's openings."""

    def __init__(self, room: DraftRoom, rock: TileSet, length: int) -> None:
        self.room, self.centre = room, room.box.centre
        north, east, south, west = [room.openings.rays(way, rock, length) for way in DIRECTIONS]
        self._rays = (north, SOUTH), (east, WEST), (south, NORTH), (west, EAST)
        """Each with the way back along it."""
        self.across = east | west
        self.all = self.across | north | south
        self.reach = self.all | room.openings
        self.beyond = self.all | room.openings.neighbours()
        """It overlaps another's `reach` where their rays meet, or their openings are adjacent."""

    def way_back(self, start: Pos) -> list[Pos]:
        """The tiles to an opening from `start`, which is in `beyond` or is itself an opening."""
        for ray, back in self._rays:
            if leg := ray.run_from(start, back):
                return [*leg, step(leg[-1], back)]
        if start in self.room.openings:
            return [start]
        return [start, next(at for at in neighbours(start) if at in self.room.openings)]


class Link(Struct, frozen=True):
    """Two rooms that a corridor could join."""

    rank: float
    """Lower is better."""
    a: RoomRays
    b: RoomRays


class Route(Struct, frozen=True):
    """From an opening of one room to an opening of another."""

    path: tuple[Pos, ...]
    tiles: TileSet


def longest_leg(draft: FloorDraft) -> int:
    """How far a corridor may run straight. It is further where rooms are few and far apart."""
    usual = max(_SHORTEST_LEG_LIMIT, int(0.8 * sqrt(draft.recipe.size.area / draft.room_count)))
    return usual * (1 + draft.failures // _FAILURES_FOR_LONGER_LEGS)


def find_links(
    rng: DeterministicRNG, draft: FloorDraft, rooms: Iterable[DraftRoom], rock: TileSet
) -> list[Link]:
    """The pairs of `rooms` whose rays through `rock` meet, roughly the nearest first."""
    length = longest_leg(draft)
    earlier: list[RoomRays] = []
    links = []
    for room in rooms:
        rays = RoomRays(room, rock, length)
        for other in earlier:
            if other.beyond.overlaps(rays.reach):
                links.append(Link(_rank(other, rays) + 3 * rng.random(), other, rays))
        earlier.append(rays)
    return sorted(links, key=attrgetter("rank"))


def _rank(a: RoomRays, b: RoomRays) -> int:
    """By the longer leg, so that diagonal neighbours, whose corridors turn, count as near."""
    (x, y), (to_x, to_y) = a.centre, b.centre
    vaults = (a.room.vault is not None) + (b.room.vault is not None)
    return max(abs(x - to_x), abs(y - to_y)) - _VAULTS_FIRST * vaults


def find_route(rng: DeterministicRNG, link: Link, clear: TileSet) -> Route | None:
    """A way from `link.a` to `link.b` that keeps to `clear` tiles. It prefers one that turns."""
    a, b = link.a, link.b
    if not (meeting := a.beyond & b.reach & clear):
        return None
    corners = meeting & (a.across ^ b.across)
    kinds = (corners, meeting - corners)
    for places in kinds if rng.chance(_TURN_CHANCE) else reversed(kinds):
        for _ in range(min(_TRIES, len(places))):
            via = rng.choice(places)
            path = (*reversed(a.way_back(via)), *b.way_back(via)[1:])
            if (tiles := clear.grid.tiles(path)) <= clear:
                return Route(path, tiles)
            places = places.without(via)
    return None
