"""Traces the outline of a set of tiles. A point is the corner of a tile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import groupby, pairwise

from generation.model.geometry import DIRECTIONS, Box, Direction, Pos, line, step

_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def outlines(tiles: Set[Pos]) -> list[list[Pos]]:
    """Closed loops, each ending where it starts, with a point only where it turns."""
    edges: dict[Pos, list[Direction]] = defaultdict(list)
    for at in sorted(tiles):
        for index, side in enumerate(DIRECTIONS):
            if step(at, side) not in tiles:
                edges[step(at, _CORNERS[index])].append(DIRECTIONS[(index + 1) % 4])
    return [_follow(edges, start) for start in sorted(edges) for _ in range(2) if edges[start]]


def _follow(edges: dict[Pos, list[Direction]], start: Pos) -> list[Pos]:
    loop: list[Pos] = []
    at, heading = start, None
    while not loop or at != start:
        if (turn := edges[at].pop()) != heading:
            loop.append(at)
        at, heading = step(at, turn), turn
    return [*loop, start]


def unit_steps(loop: list[Pos]) -> list[Pos]:
    """The loop with a point at every corner of a tile that it passes."""
    return [*(at for ends in pairwise(loop) for at in line(*ends)[:-1]), loop[0]]


def row_runs(tiles: Iterable[Pos]) -> Iterator[Box]:
    """The tiles as runs along their rows."""
    ordered = enumerate(sorted(tiles, key=lambda at: at[::-1]))
    for _, run in groupby(ordered, key=lambda pair: (pair[1][1], pair[1][0] - pair[0])):
        (_, (x, y)), *others = run
        yield Box(x, y, 1 + len(others), 1)
