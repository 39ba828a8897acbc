"""Finds a way from one room to another that turns at most once."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from generation.grid.atlas import Atlas, Path
from generation.grid.bits import Mask
from generation.grid.rays import RayCaster
from generation.grid.sieve import any_index
from generation.grid.site import Site
from generation.model.geometry import Box
from generation.pipeline.rng import DeterministicRNG

_TURN_CHANCE = 0.9
_TRIES = 2
_LONGEST = 20
_VAULTS_FIRST = 10
"""A vault has few entrances, so it is joined before other corridors can block them."""


class Link(Struct, gc=False):
    """Two rooms that a corridor could join, because their rays meet."""

    a: Site
    b: Site
    meeting: Mask
    a_level: Mask
    b_level: Mask
    """Each room's level rays. To meet where just one has any is to turn a corner."""
    rank: float


Route = tuple[Path, Mask]
"""From an opening in one room's ring to an opening in another's."""


def find_links(grid: Atlas, sites: Sequence[Site], rock: Mask, rng: DeterministicRNG) -> list[Link]:
    """Cast rays from every opening, and rank the pairs of rooms roughly by distance."""
    cast, random = RayCaster(grid, rock).cast, rng.random
    earlier: list[tuple[Mask, tuple[Site, Mask, float, float, int]]] = []
    links = []
    for site in sites:
        openings = site.openings
        north, east, south, west = cast(openings)
        level = (east | west) & rock
        rays = north | south | level
        # A step out of each opening finds those that face it with no rock between.
        reach = rays | grid.beside(openings)
        left, top, width, height = site.box
        x, y, haste = left + width / 2, top + height / 2, _VAULTS_FIRST if site.vault else 0
        for their_rays, theirs in earlier:
            if meeting := reach & their_rays:
                other, their_level, their_x, their_y, their_haste = theirs
                # By the longer leg, so that diagonal neighbours, which make Ls, count as near.
                across, down = abs(x - their_x), abs(y - their_y)
                rank = (across if across > down else down) - haste - their_haste + 3 * random()
                links.append(Link(site, other, meeting, level, their_level, rank))
        earlier.append((rays, (site, level, x, y, haste)))
    links.sort(key=attrgetter("rank"))
    return links


def find_route(grid: Atlas, rng: DeterministicRNG, link: Link, clear: Mask) -> Route | None:
    """A way from `link.a` to `link.b` that keeps to `clear` tiles."""
    if not (meeting := link.meeting & clear):
        return None
    corners = meeting & (link.a_level ^ link.b_level)
    straights = meeting ^ corners
    for places in (corners, straights) if rng.random() < _TURN_CHANCE else (straights, corners):
        tries = _TRIES
        while places and tries:
            via = any_index(places, rng)
            (x, y), stride = grid.places[via], grid.stride
            start, end = _on_ring(link.a.box, x, y, stride), _on_ring(link.b.box, x, y, stride)
            tiles = grid.elbow(start, via, end)
            if tiles & clear == tiles and len(path := grid.path(start, via, end)) <= _LONGEST:
                return path, tiles
            places ^= 1 << via
            tries -= 1
    return None


def _on_ring(box: Box, x: int, y: int, stride: int) -> int:
    """The index of the tile of a box's ring that is in line with a tile outside it."""
    left, top, width, height = box
    if y < top:
        return (top - 1) * stride + x
    if y >= top + height:
        return (top + height) * stride + x
    return y * stride + (left - 1 if x < left else left + width)
