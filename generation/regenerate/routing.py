"""Finds the way that a corridor would take: short, with few turns, and clear of other ground."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush

from generation.checks.survey import Survey
from generation.model.floor import Floor
from generation.model.geometry import DIRECTIONS, Pos, step
from generation.model.things import Door
from generation.model.tiles import TileSet

_TURN = 2
_BESIDE_GROUND = 4
_BREAKING_A_CORNER = 8


def digging_cost(open_tiles: TileSet) -> Callable[[Pos], int]:
    """A wall is best crossed squarely, and worst dug along."""
    beside = open_tiles.grown()
    unframed = beside - open_tiles.inverse().flanked()
    return lambda at: 1 + _BESIDE_GROUND * (at in beside) + _BREAKING_A_CORNER * (at in unframed)


def cheapest_way(
    starts: TileSet, goals: TileSet, through: TileSet, cost: Callable[[Pos], int], turn: int = _TURN
) -> tuple[Pos, ...] | None:
    """From one of `starts` to one of `goals`, both included, and otherwise keeping to `through`."""
    allowed = through | goals
    if not starts.flood(allowed).overlaps(goals):
        return None
    waiting: list[tuple[int, int, tuple[Pos, ...]]] = [(cost(at), -1, (at,)) for at in starts]
    heapify(waiting)
    done: set[tuple[Pos, int]] = set()
    while waiting:
        spent, facing, path = heappop(waiting)
        if path[-1] in goals:
            return path
        if (path[-1], facing) not in done:
            done.add((path[-1], facing))
            for way, direction in enumerate(DIRECTIONS):
                if (at := step(path[-1], direction)) in allowed and (at, way) not in done:
                    turning = turn * (facing not in (-1, way))
                    heappush(waiting, (spent + cost(at) + turning, way, (*path, at)))
    return None


def route_corridor(floor: Floor, start: Pos, end: Pos) -> tuple[Pos, ...] | None:
    """The tiles from `start` to `end`, or None if there is no way. The caller digs its walls.

    It follows ground where that helps. It spares the outer wall, the walls that hold doors, and
    terrain that cannot be walked.
    """
    survey = Survey(floor)
    grid, ground = survey.grid, survey.ground
    door_frames = grid.tiles(
        step(at, way)
        for at in survey.tiles_of(Door) | survey.secrets
        for way in DIRECTIONS
        if step(at, way, -1) not in ground
    )
    through = grid.interior & ((ground - survey.blocked) | (survey.walls - door_frames))
    digging = digging_cost(survey.walls.inverse())
    starts, goals = (grid.tile(at) & grid.interior for at in (start, end))
    return cheapest_way(starts, goals, through, lambda at: 1 if at in ground else digging(at))
