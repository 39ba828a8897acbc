"""Carves closets and shortcuts behind secret walls, in rock that nothing else has touched."""

from typing import Any

from generation.geometry import DIRECTIONS, Box, Pos, step
from generation.grid.bits import Mask
from generation.grid.corridors import nearest_first
from generation.grid.draft import GridDraft, Site
from generation.grid.routes import Router
from generation.rng import DeterministicRNG
from generation.things import Secret

_SHORTEST_SHORTCUT = 3
_LONGEST_SHORTCUT = 14


def carve_closet(draft: GridDraft[Any], rng: DeterministicRNG, dc: int) -> Mask:
    """Return the closet's tiles, or none if no room has rock to spare."""
    grid = draft.grid
    rock = draft.interior & ~draft.footprints & ~grid.around(draft.ground)
    deep = rock & grid.beside(rock)
    clear = ~_off_limits(draft)
    for site in rng.shuffled(draft.plain_sites):
        for direction, openings in rng.shuffled(zip(DIRECTIONS, site.openings, strict=True)):
            behind = grid.moved(openings & clear, direction) & deep
            if first := draft.pick(rng, behind):
                wall = step(first, direction, -1)
                x, y = step(first, direction, rng.below(2))
                bounds = Box(max(x - 1, 0), max(y - 1, 0), 3, 3)
                closet = grid.flood(grid.bit(first), rock & grid.box(bounds))
                draft.ground |= closet
                draft.note(f"Hollowed out a closet behind room {site.index}.", grid.tiles(closet))
                _hide(draft, wall, dc, "Hid the closet behind a secret wall.")
                return closet
    return 0


def carve_shortcut(
    draft: GridDraft[Any], rng: DeterministicRNG, dc: int, sites: list[Site]
) -> Mask:
    """Join two of `sites` that are at least three corridors apart. Return the tiles between."""
    grid, router = draft.grid, Router(draft)
    avoid = _off_limits(draft) | grid.around(draft.ground & ~draft.footprints)
    near = [{site.index} for site in draft.sites]
    for a, b in (corridor.rooms for corridor in draft.corridors):
        near[a].add(b)
        near[b].add(a)
    for one, other in nearest_first(sites, rng, router.reach):
        if near[one.index] & near[other.index]:
            continue
        route = router.find(rng, one, other, avoid, _LONGEST_SHORTCUT)
        if route and route.length >= _SHORTEST_SHORTCUT:
            mask, rooms = route.mask(grid), (one.index, other.index)
            draft.ground |= mask
            draft.passages |= mask
            text = f"Dug a shortcut between rooms {rooms[0]} and {rooms[1]}, which are far apart."
            draft.note(text, route.path(), rooms)
            for end in (route.start, route.end):
                _hide(draft, end, dc, "Hid this end of the shortcut behind a secret wall.")
            return mask & ~draft.secrets
    return 0


def _off_limits(draft: GridDraft[Any]) -> Mask:
    """A secret wall keeps clear of other openings, and needs bare floor in front of it."""
    return draft.grid.around(draft.passages) | draft.grid.beside(draft.taken)


def _hide(draft: GridDraft[Any], at: Pos, dc: int, why: str) -> None:
    bit = draft.grid.bit(at)
    draft.ground |= bit
    draft.passages |= bit
    draft.place(Secret(at, dc), why)
