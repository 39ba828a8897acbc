"""Gives a map with open or ragged edges an outer wall and its entrances."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from generation.authored.importers.source_map import SOFT_WALL
from generation.authored.importers.working_map import (
    DOORS,
    IMPASSABLE,
    ROCK,
    SOLID,
    CannotRepair,
    WorkingMap,
    regions,
)
from generation.authored.model import LARGEST
from generation.model.geometry import DIRECTIONS, Box, Direction, Pos, manhattan, neighbours, step

_MOST_GAPS = 2


class Approach(NamedTuple):
    """A possible entrance: a straight path from the outer wall to the first tile that is not solid.

    The fields are in order of importance, so that sorting puts the best first.
    """

    walls: int
    """How many of the source's own walls are in the way."""
    effort: int
    off_centre: int
    path: tuple[Pos, ...]
    side: Direction


def fit_outline(work: WorkingMap) -> None:
    """Decide where the outer wall runs: through an edge that has only doorways, else outside it."""
    exposed = {at for at in work.all_but(SOLID) if ROCK in (work[n] for n in neighbours(at))}
    work.entrances &= exposed
    gates = {at for at in exposed if work[at] in DOORS}
    open_sides = [
        side for side in DIRECTIONS if any(work[step(at, side)] == ROCK for at in _edge(work, side))
    ]
    for side in list(open_sides):
        if _has_only_doorways(work, side):
            work.tiles |= dict.fromkeys(_edge(work, side), SOFT_WALL)
            open_sides.remove(side)
    work.entrances |= gates
    walled = work.inside().grown()
    for side in sorted(open_sides, key=lambda side: _cost_to_wall_over(work, side)):
        box = work.inside().grown()
        if (box.width if side[0] else box.height) > LARGEST:
            for at in _edge(work, side):
                noun = "door" if work[at] in DOORS else "tile"
                work.change(at, SOFT_WALL, noun, "on its open edge walled over, to make it fit")
    if max(work.inside().grown()[2:]) > LARGEST:
        raise CannotRepair(
            f"it is {walled.width}x{walled.height} once walled, and a vault is at most"
            f" {LARGEST}x{LARGEST}; crop it in the painter"
        )


def _line(box: Box, side: Direction) -> list[Pos]:
    """The tiles of a box along one of its sides."""
    x = box.x + (box.width - 1) * (side[0] > 0)
    y = box.y + (box.height - 1) * (side[1] > 0)
    return list((Box(x, box.y, 1, box.height) if side[0] else Box(box.x, y, box.width, 1)).tiles())


def _edge(work: WorkingMap, side: Direction) -> list[Pos]:
    return [at for at in _line(work.inside(), side) if work[at] not in SOLID]


def _cost_to_wall_over(work: WorkingMap, side: Direction) -> int:
    return sum(1 if work[at] == "." else 3 for at in _edge(work, side))


def _has_only_doorways(work: WorkingMap, side: Direction) -> bool:
    edge, along = _edge(work, side), (side[1], side[0])
    jambs = {True: SOLID, False: SOLID.replace(ROCK, "")}
    return len(set(edge) - work.entrances) <= _MOST_GAPS and all(
        work[at] == "."
        and work[step(at, side)] == ROCK
        and work[step(at, side, -1)] not in SOLID
        and {work[step(at, along)], work[step(at, along, -1)]}.issubset(jambs[at in work.entrances])
        for at in edge
    )


def approaches(work: WorkingMap, inside: Box) -> Iterator[Approach]:
    for side in DIRECTIONS:
        line = _line(inside, side)
        for index, first in enumerate(line):
            path = [step(first, side), first]
            while work[path[-1]] in SOLID and inside.holds(path[-1]):
                path.append(step(path[-1], side, -1))
            if inside.holds(end := path[-1]):
                effort = len(path) + 4 * (work[end] in IMPASSABLE + "%") + (work[end] in "^_")
                walls = sum(work[at] == "#" for at in path)
                yield Approach(walls, effort, abs(2 * index + 1 - len(line)), tuple(path), side)


def cut_entrances(work: WorkingMap, inside: Box) -> None:
    """Cut those that the source marks, or else one a side. No secret may lie between any two."""
    found = sorted(approaches(work, inside))
    parts = regions(work.all_but(IMPASSABLE + "%"))
    best = min(found, key=lambda way: _preference(work, way, parts))
    if work[best.path[-1]] in IMPASSABLE + "%":
        work.change(best.path[-1], ".", "tile", "cleared for an entrance")
    main_part = next(p for p in regions(work.all_but(IMPASSABLE + "%")) if best.path[-1] in p)
    usable = [way for way in found if way.path[-1] in main_part]
    chosen: list[Approach] = []
    for mark in regions(work.entrances):
        middle = sorted(mark)[len(mark) // 2]
        ways = [way for way in usable if not way.walls and not mark.isdisjoint(way.path)]
        ways.sort(key=lambda way: (middle not in way.path, way.effort))
        if not _add(chosen, ways):
            work.changes["marked entrance", "left out"] += 1
    if not chosen:
        for side in DIRECTIONS:
            _add(chosen, [w for w in usable if w.side == side and _is_as_easy(w, usable[0])])
    for way in chosen:
        work.tiles |= dict.fromkeys(way.path[1:-1], ".") | {way.path[0]: "@"}
        if way.walls:
            work.changes["entrance", "cut through its wall"] += 1


def _preference(work: WorkingMap, way: Approach, parts: list[set[Pos]]) -> tuple[int, ...]:
    size = next((len(part) for part in parts if way.path[-1] in part), 0)
    return way.walls, not size, work.entrances.isdisjoint(way.path), -size, way.effort


def _is_as_easy(way: Approach, easiest: Approach) -> bool:
    return way.walls == easiest.walls and way.effort <= easiest.effort + 1


def _add(chosen: list[Approach], ways: list[Approach]) -> bool:
    """Add the first way whose entrance touches no other."""
    apart = (w for w in ways if all(manhattan(w.path[0], c.path[0]) > 1 for c in chosen))
    first = next(apart, None)
    chosen += [first] if first else []
    return first is not None


def add_outer_wall(work: WorkingMap) -> None:
    """Put wall wherever a tile touches the rock outside."""
    for (x, y), dx, dy in product(work.all_but(SOLID + "@"), (-1, 0, 1), (-1, 0, 1)):
        work.tiles.setdefault((x + dx, y + dy), "#")
