"""Walking distance between rooms."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Any, NamedTuple

from msgspec import Struct

from generation.geometry import Pos, manhattan
from generation.grid.bits import Mask, Spread
from generation.grid.draft import GridDraft
from generation.grid.site import Site
from generation.pipeline import Retry
from generation.rng import DeterministicRNG

_TRIES = 4
_NEAR_THE_END = 15


class Furthest(Struct, frozen=True):
    steps: int
    rooms: list[int]
    """All that tie."""


def furthest_rooms(spread: Spread, boxes: Sequence[Mask]) -> Furthest:
    """Measured to the nearest tile of each box. A room that is never reached does not count."""
    last, fewest, most = list(filter(spread.whole.__and__, boxes)), 0, spread.longest
    # A search for the fewest steps that reach every room. `last` holds those reached last.
    while fewest < most:
        # The last room is seldom met long before the last tile.
        steps = most - _NEAR_THE_END if most - fewest > _NEAR_THE_END else (fewest + most) // 2
        if beyond := list(filterfalse(spread.within(steps).__and__, last)):
            last, fewest = beyond, steps + 1
        else:
            most = steps
    return Furthest(most, list(map(boxes.index, last)))


class Ends(NamedTuple):
    entry: Pos
    first: Site
    last: Site
    steps: int


def choose_ends(draft: GridDraft[Any], rng: DeterministicRNG) -> Ends:
    """An entry in a plain room, such that the room the longest walk from it is plain too."""
    grid, nooks, sites = draft.grid, draft.nooks(), draft.sites
    floors = [site.ground for site in sites]
    ground = draft.ground & ~draft.secrets
    untried, first = list(draft.plain_sites), rng.choice(draft.plain_sites)
    for _ in range(min(len(untried), _TRIES)):
        untried.remove(first)
        if entry := draft.pick(rng, first.ground & nooks, first.ground):
            furthest = furthest_rooms(Spread(grid, grid.bit(entry), ground), floors)
            if plain := [sites[n] for n in furthest.rooms if sites[n].vault is None]:
                return Ends(entry, first, rng.choice(plain), furthest.steps)
            # A vault is least likely to be the furthest room from a room near it.
            vault = sites[furthest.rooms[0]].box.centre
            first = min(untried, key=lambda site: manhattan(site.box.centre, vault), default=first)
    raise Retry("from each entry tried, the furthest room is a vault")
