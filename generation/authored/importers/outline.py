"""Gives a map with open or ragged edges its ring of wall and its entrances."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from generation.authored.importers.site import (
    DOORS,
    IMPASSABLE,
    ROCK,
    SOLID,
    Site,
    Unfit,
    regions,
)
from generation.authored.importers.sketch import SOFT_WALL
from generation.authored.model import LARGEST
from generation.model.geometry import DIRECTIONS, Box, Direction, Pos, manhattan, neighbours, step

_MOST_GAPS = 2


class Approach(NamedTuple):
    """A straight way from the ring to the first tile that is not solid. The least is the best."""

    walls: int
    """How many of the source's own walls are in the way."""
    effort: int
    off_centre: int
    path: tuple[Pos, ...]
    side: Direction


def square_up(site: Site) -> None:
    """Decide where the ring runs: through an edge that has only doorways, else outside it."""
    exposed = {at for at in site.all_but(SOLID) if ROCK in (site[n] for n in neighbours(at))}
    site.ways_in &= exposed
    gates = {at for at in exposed if site[at] in DOORS}
    open_sides = [
        side for side in DIRECTIONS if any(site[step(at, side)] == ROCK for at in _edge(site, side))
    ]
    for side in list(open_sides):
        if _has_only_doorways(site, side):
            site.tiles |= dict.fromkeys(_edge(site, side), SOFT_WALL)
            open_sides.remove(side)
    site.ways_in |= gates
    walled = site.inside().grown()
    for side in sorted(open_sides, key=lambda side: _worth(site, side)):
        box = site.inside().grown()
        if (box.width if side[0] else box.height) > LARGEST:
            for at in _edge(site, side):
                noun = "door" if site[at] in DOORS else "tile"
                site.change(at, SOFT_WALL, noun, "on its open edge walled over, to make it fit")
    if max(site.inside().grown()[2:]) > LARGEST:
        raise Unfit(
            f"it is {walled.width}x{walled.height} once walled, and a vault is at most"
            f" {LARGEST}x{LARGEST}; crop it in the painter"
        )


def _line(box: Box, side: Direction) -> list[Pos]:
    """The tiles of a box along one of its sides."""
    x = box.x + (box.width - 1) * (side[0] > 0)
    y = box.y + (box.height - 1) * (side[1] > 0)
    return list((Box(x, box.y, 1, box.height) if side[0] else Box(box.x, y, box.width, 1)).tiles())


def _edge(site: Site, side: Direction) -> list[Pos]:
    return [at for at in _line(site.inside(), side) if site[at] not in SOLID]


def _worth(site: Site, side: Direction) -> int:
    return sum(1 if site[at] == "." else 3 for at in _edge(site, side))


def _has_only_doorways(site: Site, side: Direction) -> bool:
    edge, along = _edge(site, side), (side[1], side[0])
    jambs = {True: SOLID, False: SOLID.replace(ROCK, "")}
    return len(set(edge) - site.ways_in) <= _MOST_GAPS and all(
        site[at] == "."
        and site[step(at, side)] == ROCK
        and site[step(at, side, -1)] not in SOLID
        and {site[step(at, along)], site[step(at, along, -1)]}.issubset(jambs[at in site.ways_in])
        for at in edge
    )


def approaches(site: Site, inside: Box) -> Iterator[Approach]:
    for side in DIRECTIONS:
        line = _line(inside, side)
        for index, first in enumerate(line):
            path = [step(first, side), first]
            while site[path[-1]] in SOLID and inside.holds(path[-1]):
                path.append(step(path[-1], side, -1))
            if inside.holds(end := path[-1]):
                effort = len(path) + 4 * (site[end] in IMPASSABLE + "%") + (site[end] in "^_")
                walls = sum(site[at] == "#" for at in path)
                yield Approach(walls, effort, abs(2 * index + 1 - len(line)), tuple(path), side)


def cut_entrances(site: Site, inside: Box) -> None:
    """Those that the source marks, or else one to a side. No secret may lie between any two."""
    found = sorted(approaches(site, inside))
    parts = regions(site.all_but(IMPASSABLE + "%"))
    best = min(found, key=lambda way: _preference(site, way, parts))
    if site[best.path[-1]] in IMPASSABLE + "%":
        site.change(best.path[-1], ".", "tile", "cleared for an entrance")
    hall = next(p for p in regions(site.all_but(IMPASSABLE + "%")) if best.path[-1] in p)
    usable = [way for way in found if way.path[-1] in hall]
    chosen: list[Approach] = []
    for mark in regions(site.ways_in):
        middle = sorted(mark)[len(mark) // 2]
        ways = [way for way in usable if not way.walls and not mark.isdisjoint(way.path)]
        ways.sort(key=lambda way: (middle not in way.path, way.effort))
        if not _add(chosen, ways):
            site.changes["marked entrance", "left out"] += 1
    if not chosen:
        for side in DIRECTIONS:
            _add(chosen, [w for w in usable if w.side == side and _is_as_easy(w, usable[0])])
    for way in chosen:
        site.tiles |= dict.fromkeys(way.path[1:-1], ".") | {way.path[0]: "@"}
        if way.walls:
            site.changes["entrance", "cut through its wall"] += 1


def _preference(site: Site, way: Approach, parts: list[set[Pos]]) -> tuple[int, ...]:
    size = next((len(part) for part in parts if way.path[-1] in part), 0)
    return way.walls, not size, site.ways_in.isdisjoint(way.path), -size, way.effort


def _is_as_easy(way: Approach, easiest: Approach) -> bool:
    return way.walls == easiest.walls and way.effort <= easiest.effort + 1


def _add(chosen: list[Approach], ways: list[Approach]) -> bool:
    """Add the first way whose entrance touches no other."""
    apart = (w for w in ways if all(manhattan(w.path[0], c.path[0]) > 1 for c in chosen))
    first = next(apart, None)
    chosen += [first] if first else []
    return first is not None


def wall_in(site: Site) -> None:
    for (x, y), dx, dy in product(site.all_but(SOLID + "@"), (-1, 0, 1), (-1, 0, 1)):
        site.tiles.setdefault((x + dx, y + dy), "#")
