"""Joins rooms with corridors that turn at most once, and never touch one another."""

from collections.abc import Callable
from itertools import combinations
from operator import itemgetter
from typing import Any

from msgspec import Struct

from generation.floor import Corridor
from generation.geometry import Box
from generation.grid.bits import Mask
from generation.grid.draft import GridDraft, Site
from generation.grid.routes import Route, Router
from generation.pipeline import Retry
from generation.rng import DeterministicRNG

_TREES = 3
_LONGEST = 24
_LONGEST_LOOP = 18
_VAULTS_FIRST = 4
"""A vault has few entrances, so it is joined before other corridors can block them."""

Pair = tuple[Site, Site]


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
