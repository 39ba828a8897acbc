"""Walking distance between rooms."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from generation.grid.bits import Mask, Spread
from generation.grid.draft import GridDraft
from generation.grid.site import Site
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

_TRIES = 3
_NEAR_THE_END = 15


def furthest_rooms(spread: Spread, boxes: Sequence[Mask]) -> list[int]:
    """All that tie, measured to the nearest tile of each box that is reached at all."""
    whole, fewest, most = spread.whole, 0, spread.longest
    last = [box for box in boxes if box & whole]
    # A search for the fewest steps that reach every room. `last` holds those reached last.
    while fewest < most and len(last) > 1:
        # The last room is seldom met long before the last tile.
        steps = most - _NEAR_THE_END if most - fewest > _NEAR_THE_END else (fewest + most) // 2
        reached = spread.within(steps)
        if beyond := [box for box in last if not box & reached]:
            last, fewest = beyond, steps + 1
        else:
            most = steps
    return list(map(boxes.index, last))


class Ends(Struct, frozen=True):
    entry: Pos
    first: Site
    last: Site
    walk: Spread

    @property
    def steps(self) -> int:
        return self.walk.steps_to(self.last.ground)


def choose_ends(draft: GridDraft[Any], rng: DeterministicRNG) -> Ends:
    """An entry in a plain room, such that the room the longest walk from it is plain too."""
    grid, nooks, sites = draft.grid, draft.nooks(), draft.sites
    floors = [site.ground for site in sites]
    ground = draft.ground & ~draft.secrets
    untried, first = list(draft.plain_sites), rng.choice(draft.plain_sites)
    for _ in range(min(len(untried), _TRIES)):
        untried.remove(first)
        if entry := draft.pick(rng, first.ground & nooks, first.ground):
            walk = Spread(grid, grid.bit(entry), ground)
            furthest = furthest_rooms(walk, floors)
            if plain := [sites[n] for n in furthest if sites[n].vault is None]:
                return Ends(entry, first, rng.choice(plain), walk)
            # A vault is least likely to be the furthest room from a room next to it.
            near = [sites[n] for n in sites[furthest[0]].neighbours if sites[n] in untried]
            first = rng.choice(near or untried or [first])
    raise Retry("from each entry tried, the furthest room is a vault")
