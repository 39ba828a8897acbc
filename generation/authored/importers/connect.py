"""Connects the parts of a map whose own game let you walk diagonally, dig, swim or fly."""

import heapq
from collections.abc import Iterator

from generation.authored.importers.outline import approaches
from generation.authored.importers.working_map import (
    BLOCKING,
    IMPASSABLE,
    SOLID,
    WorkingMap,
    flood,
    regions,
)
from generation.model.geometry import Box, Pos, neighbours

_SMALLEST_ROOM = 4
_COST_TO_CLEAR = dict.fromkeys(SOLID, 4) | dict.fromkeys(BLOCKING, 3) | {"~": 2}


def connect_parts(work: WorkingMap, inside: Box, causeway: str) -> None:
    """Make every tile reachable, if need be by a secret. `causeway` crosses water and chasms."""
    open_to_outside = {way.path[-1] for way in approaches(work, inside) if not way.walls}
    parts = regions(work.all_but(IMPASSABLE))
    start = min(next((part for part in parts if part & open_to_outside), parts[0]))
    while True:
        walkable = work.all_but(IMPASSABLE)
        reached = flood(start, walkable)
        beside = {near for at in reached for near in neighbours(at)}
        cut_off = (walkable - reached) | (set(work.find(BLOCKING)) - beside)
        if not cut_off:
            return
        if corner := min(_corners(work, reached, walkable - reached), default=None):
            _clear(work, corner[1], causeway, "opened where the way was diagonal")
            continue
        first, *between, last = _cheapest_way(work, inside, reached, cut_off)
        beyond = flood(last, walkable)
        is_empty = all(work[at] == "." for at in beyond) and not beyond & work.entrances
        is_straight = len(between) == 1 and (first[0] == last[0] or first[1] == last[1])
        if is_empty and len(beyond) < _SMALLEST_ROOM:
            fill = work.glyph(between[-1]) if work[between[-1]] == "~" else "#"
            for at in beyond:
                work.change(at, fill, "empty tile", "that nobody could reach filled in")
        elif is_straight and work[between[0]] in SOLID and not beyond & open_to_outside:
            work.change(between[0], "%", "secret wall", "added, to reach a sealed part")
        else:
            for at in between:
                _clear(work, at, causeway, "cleared, to join its parts")


def _corners(work: WorkingMap, reached: set[Pos], others: set[Pos]) -> Iterator[tuple[int, Pos]]:
    """The tiles that would turn a diagonal step into two straight ones, and what each costs."""
    for x, y in others:
        for near in ((x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)):
            if near in reached:
                yield from ((_COST_TO_CLEAR[work[at]], at) for at in ((x, near[1]), (near[0], y)))


def _cheapest_way(work: WorkingMap, inside: Box, reached: set[Pos], goals: set[Pos]) -> list[Pos]:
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
                heapq.heappush(waiting, (cost + _COST_TO_CLEAR[work[near]], [*path, near]))


def _clear(work: WorkingMap, at: Pos, causeway: str, why: str) -> None:
    if work[at] == "$":
        work.change(at, "!", "chest", "that stood in the way became loose treasure")
    else:
        work.change(at, causeway if work[at] == "~" and at in work.terrain else ".", "tile", why)
