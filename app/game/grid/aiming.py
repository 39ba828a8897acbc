"""Which tiles a skill, a shot or a flask reaches."""

from collections.abc import Container, Iterable
from typing import NamedTuple, Protocol

from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.content.effects import Shape, Side, SkillDef
from generation.model.geometry import Pos, heading, line, manhattan, step, within
from generation.model.tiles import TileSet

THROW_RANGE = 6
AIMED: tuple[Shape, ...] = ("bolt", "line", "cone", "ball", "tile", "tunnel")


class Sightlines(Protocol):
    """What stops a shot: as things are in a `World`, or as the hero believes in a `HeroView`."""

    @property
    def air(self) -> TileSet: ...

    def lines_from(self, at: Pos) -> TileSet: ...

    def lines_within(self, at: Pos, radius: int) -> TileSet: ...


class Reach(NamedTuple):
    """The shape and size of an attack."""

    shape: Shape
    range: int = 0
    radius: int = 0


def reach_of(skill: SkillDef) -> Reach:
    return Reach(skill.shape, skill.range, skill.radius)


def in_range(start: Pos, end: Pos, distance: int) -> bool:
    """Range 1 is arm's length, which does not reach round a corner."""
    return manhattan(start, end) == 1 if distance == 1 else within(start, end, distance)


def can_aim(world: World, start: Pos, reach: Reach, at: Pos) -> bool:
    if reach.shape not in AIMED:
        return True
    if reach.shape == "tunnel":
        return manhattan(start, at) == 1
    sighted = at in world.lines_from(start) & world.air
    return sighted and at != start and in_range(start, at, reach.range)


def area(world: Sightlines, start: Pos, reach: Reach, at: Pos, bodies: Container[Pos]) -> list[Pos]:
    """A bolt stops at the first of `bodies`, and its last tile is the one that it strikes."""
    air = world.air
    match reach.shape:
        case "bolt":
            path = [tile for tile in line(start, at)[1:] if tile in air]
            struck = next((n for n, tile in enumerate(path) if tile in bodies), len(path))
            return path[: struck + 1]
        case "line":
            sighted = world.lines_from(start) & air
            beyond = (start[0] + (at[0] - start[0]) * 32, start[1] + (at[1] - start[1]) * 32)
            ray = line(start, beyond)[1 : reach.range + 1]
            return [t for t in ray if t in sighted and within(start, t, reach.range)]
        case "cone":
            return _cone(start, at, world.lines_from(start) & air, reach.range)
        case "burst" | "ball":
            centre = start if reach.shape == "burst" else at
            return list(world.lines_within(centre, reach.radius) & air)
        case "tunnel":
            straight = (step(start, heading(start, at), n + 1) for n in range(reach.radius))
            return [tile for tile in straight if air.grid.holds(tile)]
        case "tile":
            return [at]
        case _:
            return [start]


def _cone(start: Pos, at: Pos, tiles: Iterable[Pos], length: int) -> list[Pos]:
    """It widens by a tile each side for every two forward, so a sidestep near its mouth escapes."""
    dx, dy = heading(start, at)
    cone = []
    for x, y in tiles:
        forward = (x - start[0]) * dx + (y - start[1]) * dy
        aside = abs((x - start[0]) * dy + (y - start[1]) * dx)
        if 0 < forward <= length and aside <= forward // 2:
            cone.append((x, y))
    return cone


def is_affected(side: Side, from_hero: bool, creature: Creature) -> bool:
    return side == "all" or (creature.on_hero_side == from_hero) == (side == "allies")


def caught_in(
    world: World, user: Creature, shape: Shape, side: Side, tiles: Iterable[Pos]
) -> list[Creature]:
    if shape == "self":
        return [user]
    covered = set(tiles)
    return [
        creature
        for creature in (world.hero, *world.state.monsters)
        if creature.at in covered
        and creature.alive
        and is_affected(side, user.on_hero_side, creature)
        if not (creature is user and shape == "burst" and side == "all")
    ]
