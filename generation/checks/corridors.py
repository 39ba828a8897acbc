"""The `corridors` check: a strict one for corridors like the Crawl's, and one for all others."""

from collections.abc import Iterator
from itertools import pairwise

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import RecipeSurvey, faults_at
from generation.checks.vault_match import entrances_of
from generation.model.chokepoints import with_two_neighbours
from generation.model.geometry import Pos, manhattan, neighbours
from generation.model.terrain import WALL_ID
from generation.model.things import Chest, Loot
from generation.model.tiles import TileSet


@register_check("corridors", when=lambda recipe: recipe.has_straight_corridors)
def corridors(survey: RecipeSurvey) -> Iterator[Fault]:
    """Each corridor joins two rooms, is one tile wide and turns at most once. It may cross another
    at a right angle, but never runs beside one, cuts through no room or ring, and meets a vault
    only at an entrance. Outside the rooms, all that can be reached without a secret is corridor.
    """
    floor, dug = survey.floor, survey.corridor_tiles
    inside = survey.grid.union(survey.rooms)
    doorsteps = _doorsteps(survey, inside)
    ends: list[Pos] = []
    for corridor in floor.corridors:
        path, (a, b) = corridor.path, corridor.rooms
        if a == b or a not in doorsteps or b not in doorsteps:
            yield Fault("a corridor does not join two rooms", path)
        elif not _is_straight_or_an_l(path):
            yield Fault("a corridor is not a straight line or an L", path)
        else:
            ends += path[0], path[-1]
            for room, end in ((a, path[0]), (b, path[-1])):
                if end not in doorsteps[room]:
                    yield _missed(survey, room, path)
    yield from faults_at(dug - survey.ground, "a corridor is not floor all the way")
    cutting = (dug & inside.grown()) - survey.grid.tiles(ends)
    yield from faults_at(cutting, "a corridor cuts through a room or its ring")
    yield from faults_at(_touching(survey), "two corridors touch, and not by a square crossing")
    stray = survey.in_the_open - inside - dug
    yield from faults_at(stray, "open floor lies outside every room and corridor")


@register_check(
    "corridors", when=lambda recipe: not recipe.has_straight_corridors and recipe.layout != "vault"
)
def winding_corridors(survey: RecipeSurvey) -> Iterator[Fault]:
    """Each corridor is an unbroken way from one room to another, and passes through none."""
    rooms = range(len(survey.rooms))
    for corridor in survey.floor.corridors:
        path, (a, b) = corridor.path, corridor.rooms
        if a == b or a not in rooms or b not in rooms or not path:
            yield Fault("a corridor does not join two rooms", path)
            continue
        if any(manhattan(here, there) != 1 for here, there in pairwise(path)):
            yield Fault("a corridor has a gap", path)
        for room, end in ((a, path[0]), (b, path[-1])):
            if not any(at in survey.rooms[room] for at in neighbours(end)):
                yield _missed(survey, room, path)
    dug = survey.corridor_tiles
    yield from faults_at(dug - survey.ground, "a corridor is not floor all the way")
    yield from faults_at(dug & survey.grid.union(survey.rooms), "a corridor cuts through a room")


@register_check(
    "dead_ends", when=lambda recipe: recipe.layout == "maze" and "loot" in recipe.stages
)
def dead_ends(survey: RecipeSurvey) -> Iterator[Fault]:
    """Each dead end of the maze holds a chest or an item."""
    passable = survey.floor.terrain.layers()[WALL_ID].inverse()
    lanes = survey.in_the_open - survey.grid.union(survey.rooms) - survey.vault_tiles
    through = with_two_neighbours(passable)
    rewards = survey.tiles_of(Chest) | survey.tiles_of(Loot)
    yield from faults_at(lanes - through - rewards, "a dead end holds no reward")


def _is_straight_or_an_l(path: tuple[Pos, ...]) -> bool:
    steps = [(to_x - x, to_y - y) for (x, y), (to_x, to_y) in pairwise(path)]
    if not steps or any(abs(dx) + abs(dy) != 1 for dx, dy in set(steps)):
        return False
    first, last = steps[0], steps[-1]
    turn = steps.count(first)
    in_two_legs = steps == [first] * turn + [last] * (len(steps) - turn)
    return in_two_legs and last != (-first[0], -first[1])


def _doorsteps(survey: RecipeSurvey, inside: TileSet) -> dict[int, TileSet]:
    """By room, where a corridor may end: beside its floor, and on no other room's ring."""
    footprints = [tiles.grown() for tiles in survey.rooms]
    rings = shared = survey.grid.empty
    for footprint in footprints:
        shared |= rings & footprint
        rings |= footprint
    steps = (inside & survey.ground).neighbours() - inside - shared
    doorsteps = {index: steps & footprint for index, footprint in enumerate(footprints)}
    for index, room in enumerate(survey.floor.rooms):
        if room.vault in survey.vaults:
            doorsteps[index] &= entrances_of(survey, index) or survey.grid.empty
    return doorsteps


def _missed(survey: RecipeSurvey, room: int, path: tuple[Pos, ...]) -> Fault:
    if survey.floor.rooms[room].vault:
        return Fault(f"a corridor meets the vault in room {room} away from its entrances", path)
    return Fault(f"a corridor does not open into room {room}", path)


def _touching(survey: RecipeSurvey) -> TileSet:
    seen = shared = touching = survey.grid.empty
    for tiles in survey.corridors:
        shared |= seen & tiles
        seen |= tiles
    for tiles in survey.corridors:
        beside_others = tiles.neighbours() & (seen - tiles)
        if crossings := tiles & shared:
            beside_others -= crossings.neighbours()
            touching |= (crossings & crossings.neighbours()) | (crossings - tiles.flanked())
        touching |= beside_others
    return touching
