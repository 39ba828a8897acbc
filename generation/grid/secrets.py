"""Carves closets and shortcuts behind secret walls, in rock that nothing else has touched."""

from collections.abc import Collection
from typing import Any

from generation.grid.bits import Mask
from generation.grid.draft import GridDraft
from generation.grid.routes import find_route
from generation.grid.sieve import any_index
from generation.grid.site import Site
from generation.model.geometry import DIRECTIONS, Pos, step
from generation.model.things import Secret
from generation.pipeline.rng import DeterministicRNG

_SHORTEST_SHORTCUT = 3


def carve_closet(draft: GridDraft[Any], rng: DeterministicRNG, dc: int) -> Mask:
    """Return the closet's tiles, or none if no room has rock to spare."""
    grid = draft.grid
    rock = grid.interior & ~(draft.footprints | grid.around(draft.ground))
    deep = rock & grid.beside(rock)
    walls = grid.beside(deep) & ~_off_limits(draft)
    sites = [site for site in draft.plain_sites if site.openings & walls]
    if not sites:
        return 0
    site = rng.choice(sites)
    wall = grid.places[any_index(site.openings & walls, rng)]
    outward = next(way for way in DIRECTIONS if grid.has(deep, step(wall, way)))
    middle = step(wall, outward, 1 + rng.below(2))
    closet = grid.flood(grid.bit(step(wall, outward)), rock & grid.around(grid.bit(middle)))
    draft.ground |= closet
    if draft.trace:
        draft.note(f"Hollowed out a closet behind room {site.index}.", grid.tiles(closet))
    _hide(draft, wall, dc, "Hid the closet behind a secret wall.")
    return closet


def carve_shortcut(
    draft: GridDraft[Any], rng: DeterministicRNG, dc: int, barred: Collection[Site]
) -> Mask:
    """Join two plain rooms that are at least three corridors apart. Return the tiles between."""
    grid = draft.grid
    clear = grid.everything & ~(_off_limits(draft) | grid.around(draft.ground & ~draft.footprints))
    for link in draft.spare_links:
        a, b = link.a, link.b
        if not link.meeting & clear or a.vault or b.vault or a in barred or b in barred:
            continue
        if b.index in a.neighbours or not set(a.neighbours).isdisjoint(b.neighbours):
            continue
        path, tiles = find_route(grid, rng, link, clear) or ((), 0)
        if len(path) >= _SHORTEST_SHORTCUT:
            draft.ground |= tiles
            draft.passages |= tiles
            text = f"Dug a shortcut between rooms {b.index} and {a.index}, which are far apart."
            draft.note(text, path, (b.index, a.index))
            for end in (path[0], path[-1]):
                _hide(draft, end, dc, "Hid this end of the shortcut behind a secret wall.")
            return tiles & ~draft.secrets
    return 0


def _off_limits(draft: GridDraft[Any]) -> Mask:
    """A secret wall keeps clear of other openings, and needs bare floor in front of it."""
    return draft.grid.around(draft.passages) | draft.grid.beside(draft.taken)


def _hide(draft: GridDraft[Any], at: Pos, dc: int, why: str) -> None:
    bit = draft.grid.bit(at)
    draft.ground |= bit
    draft.passages |= bit
    draft.place(Secret(at, dc), why)
