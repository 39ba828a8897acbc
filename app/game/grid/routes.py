"""The quickest walk from a tile to the nearest of some goals."""

from collections.abc import Iterator, Mapping
from itertools import count

from generation.model.geometry import Pos, neighbours
from generation.model.tiles import TileSet

Costs = Mapping[int, TileSet]
"""The tiles that take more than one turn to step onto, by the number of turns."""


def step_towards(start: Pos, goals: TileSet, passable: TileSet, costs: Costs) -> Pos | None:
    """The first tile of `route_to`."""
    route = route_to(start, goals, passable, costs, first_only=True)
    return route[0] if route else None


def route_to(
    start: Pos, goals: TileSet, passable: TileSet, costs: Costs, *, first_only: bool = False
) -> list[Pos]:
    """The tiles after `start`, or none if there is no way. Goals need not be passable."""
    goals, beside = goals.without(start), goals.grid.tile(start).neighbours()
    waves = []
    for wave in _waves_by_cost(goals, passable, costs) if costs else goals.waves(passable):
        waves.append(wave)
        if wave.overlaps(beside):
            break
    else:
        return []
    route: list[Pos] = []
    at, turns_left = start, len(waves)
    while turns_left and not (first_only and route):
        at = next(tile for tile in neighbours(at) if tile in waves[turns_left - 1])
        route.append(at)
        turns_left -= next((cost for cost, tiles in costs.items() if at in tiles), 1)
    return route


def _waves_by_cost(goals: TileSet, passable: TileSet, costs: Costs) -> Iterator[TileSet]:
    """The tiles by way of which a goal is reached in one turn, then in two, and so on."""
    empty, reached, unreached = goals.grid.empty, goals, passable - goals
    delayed: dict[int, TileSet] = {}
    for turn in count(1):
        if not (reached or delayed):
            return
        for cost, tiles in costs.items():
            if slow := reached & tiles:
                due = turn + cost - 1
                delayed[due] = delayed.get(due, empty) | slow
                reached -= slow
        wave = reached | delayed.pop(turn, empty)
        yield wave
        reached = wave.neighbours() & unreached
        unreached -= reached
