"""Joins up a map whose own game let you walk diagonally, dig, swim or go round the outside."""

import heapq
from collections.abc import Iterator

from generation.authored.importers.outline import approaches
from generation.authored.importers.site import BLOCKING, IMPASSABLE, SOLID, Site, flood, regions
from generation.authored.importers.sketch import DECOR
from generation.model.geometry import Box, Pos, neighbours

_EMPTY = "." + "".join(DECOR)
_SMALLEST_ROOM = 4
_DIGGING = dict.fromkeys(SOLID, 4) | dict.fromkeys(BLOCKING, 3) | {"~": 2}


def join_up(site: Site, inside: Box) -> None:
    """Afterwards every tile can be reached from every other, if need be by a secret."""
    doorsteps = {way.path[-1] for way in approaches(site, inside) if not way.walls}
    parts = regions(site.all_but(IMPASSABLE))
    start = min(next((part for part in parts if part & doorsteps), parts[0]))
    while True:
        walkable = site.all_but(IMPASSABLE)
        reached = flood(start, walkable)
        beside = {near for at in reached for near in neighbours(at)}
        cut_off = (walkable - reached) | (set(site.find(BLOCKING)) - beside)
        if not cut_off:
            return
        if corner := min(_corners(site, reached, walkable - reached), default=None):
            _clear(site, corner[1], "opened where the way was diagonal")
            continue
        first, *between, last = _cheapest_way(site, inside, reached, cut_off)
        beyond = flood(last, walkable)
        is_empty = all(site[at] in _EMPTY for at in beyond) and not beyond & site.ways_in
        is_straight = len(between) == 1 and (first[0] == last[0] or first[1] == last[1])
        if is_empty and len(beyond) < _SMALLEST_ROOM:
            fill = "~" if site[between[-1]] == "~" else "#"
            for at in beyond:
                site.change(at, fill, "empty tile", "that nobody could reach filled in")
        elif is_straight and site[between[0]] in SOLID and not beyond & doorsteps:
            site.change(between[0], "%", "secret wall", "added, to reach a sealed part")
        else:
            for at in between:
                _clear(site, at, "cleared, to join its parts")


def _corners(site: Site, reached: set[Pos], others: set[Pos]) -> Iterator[tuple[int, Pos]]:
    """The tiles that would turn a diagonal step into two straight ones, and what each costs."""
    for x, y in others:
        for near in ((x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)):
            if near in reached:
                yield from ((_DIGGING[site[at]], at) for at in ((x, near[1]), (near[0], y)))


def _cheapest_way(site: Site, inside: Box, reached: set[Pos], goals: set[Pos]) -> list[Pos]:
    """From a tile that is reached to a goal, both included."""
    waiting = [(0, [at]) for at in sorted(reached)]
    seen = set(reached)
    while True:
        cost, path = heapq.heappop(waiting)
        for near in neighbours(path[-1]):
            if near in goals:
                return [*path, near]
            if inside.holds(near) and near not in seen:
                seen.add(near)
                heapq.heappush(waiting, (cost + _DIGGING[site[near]], [*path, near]))


def _clear(site: Site, at: Pos, why: str) -> None:
    if site[at] == "$":
        site.change(at, "!", "chest", "that stood in the way became loose treasure")
    else:
        site.change(at, ".", "tile", why)
