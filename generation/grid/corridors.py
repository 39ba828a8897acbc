"""Joins rooms with corridors that turn at most once, and never touch one another."""

from functools import cache
from typing import Any

from msgspec import Struct

from generation.grid.atlas import Atlas
from generation.grid.bits import Mask
from generation.grid.draft import GridDraft
from generation.grid.routes import Link, Route, find_links, find_route
from generation.grid.site import Site
from generation.model.floor import Corridor
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

_TREES = 3


class _Tree(Struct):
    """A plan for joining the rooms, which may have left them in several groups."""

    joins: list[tuple[Link, Route]]
    spare: list[Link]
    """Those that would make loops."""
    group: str
    """As in `lone_groups`."""
    clear: Mask
    """The tiles that later corridors may use."""


def dig_corridors(
    draft: GridDraft[Any], rng: DeterministicRNG, loops: int, keep_dead_ends: int = 0
) -> None:
    """A tree of corridors, then up to `loops` more, which leave some plain dead ends alone."""
    grid, tree = draft.grid, _dig_tree(draft, rng)
    draft.spare_links = tree.spare
    kept = rng.shuffled(dead_ends(draft))[:keep_dead_ends]
    # Kept dead ends are tried only to save a floor from having no loop at all.
    made, clear = 0, tree.clear
    for last_resort in (False, True):
        for link in tree.spare:
            if made >= loops or (made and last_resort):
                return
            if (link.a in kept or link.b in kept) == last_resort and (
                route := find_route(grid, rng, link, clear)
            ):
                _dig(draft, link, route, ", to make a loop")
                clear ^= clear & grid.around(route[1])
                made += 1


def dead_ends(draft: GridDraft[Any]) -> list[Site]:
    """The plain rooms that only one corridor reaches."""
    return [site for site in draft.plain_sites if len(site.neighbours) == 1]


@cache
def lone_groups(rooms: int) -> str:
    """By room, a character that names its group. Two groups merge by one `replace`."""
    return "".join(map(chr, range(rooms)))


def _dig_tree(draft: GridDraft[Any], rng: DeterministicRNG) -> _Tree:
    """Where a plan walls some rooms off, the next begins with the links that would join them."""
    grid, sites = draft.grid, draft.sites
    links = find_links(grid, sites, grid.interior & ~draft.footprints, rng)
    for _ in range(_TREES):
        tree = _plan_tree(grid, rng, len(sites), links)
        group = tree.group
        if len(set(group)) == 1 or all(group[n.a.index] == group[n.b.index] for n in links):
            break
        links.sort(key=lambda link: group[link.a.index] == group[link.b.index])
    for link, route in tree.joins:
        _dig(draft, link, route, "")
    if len(set(group)) > 1:
        alone = min(sites, key=lambda site: group.count(group[site.index]))
        raise Retry(f"no corridor can join room {alone.index} to the rest", alone.box.tiles())
    return tree


def _plan_tree(grid: Atlas, rng: DeterministicRNG, rooms: int, links: list[Link]) -> _Tree:
    joins, spare, group, clear = [], [], lone_groups(rooms), grid.everything
    for link in links:
        if (ours := group[link.a.index]) == (theirs := group[link.b.index]):
            spare.append(link)
        elif route := find_route(grid, rng, link, clear):
            group = group.replace(theirs, ours)
            joins.append((link, route))
            clear ^= clear & grid.around(route[1])
    return _Tree(joins, spare, group, clear)


def _dig(draft: GridDraft[Any], link: Link, route: Route, why: str) -> None:
    a, b, (path, tiles) = link.a, link.b, route
    a.neighbours.append(b.index)
    b.neighbours.append(a.index)
    draft.ground |= tiles
    draft.passages |= tiles
    draft.corridors.append(Corridor((a.index, b.index), path))
    if draft.trace:
        turns = path[0][0] != path[-1][0] and path[0][1] != path[-1][1]
        kind = "a corridor that turns once" if turns else "a straight corridor"
        low, high = sorted((a.index, b.index))
        draft.note(f"Joined rooms {low} and {high} by {kind}{why}.", path, (low, high))
