"""The building so far: the rock that is left, and the walls that a new room could open from."""

from typing import NamedTuple

from generation.layouts.accretion.blueprints import Blueprint, Opening
from generation.model.geometry import DIRECTIONS, Direction, Pos, step
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG


class Place(NamedTuple):
    """Where a blueprint's top left goes, and the door of an older room that it opens from."""

    corner: Pos
    door: Opening | None


def wall_thickness(draft: FloorDraft) -> int:
    """Where corridors must be straight ones between rings, no two rooms share a wall."""
    return 2 if draft.recipe.corridors.straight else 1


def opposite(facing: Direction) -> Direction:
    return -facing[0], -facing[1]


def doorway(draft: FloorDraft, door: Opening) -> tuple[Pos, ...]:
    """The tiles from a room's wall through to the next room."""
    facing, at = door
    return tuple(step(at, facing, depth) for depth in range(wall_thickness(draft)))


class Site:
    def __init__(self, draft: FloorDraft) -> None:
        self._draft, self._thickness = draft, wall_thickness(draft)
        self.free = draft.grid.interior
        """Where the body of another room may lie."""
        self.owners: dict[Opening, DraftRoom] = {}
        self._walls = dict.fromkeys(DIRECTIONS, draft.grid.empty)
        self._best_walls = dict(self._walls)

    def occupy(self, room: DraftRoom, blueprint: Blueprint) -> None:
        grid, (x, y, _, _) = self._draft.grid, room.box
        footprint = blueprint.body.shifted(x, y).grown()
        self.free -= footprint if self._thickness == 1 else footprint.grown()
        for doors, walls in (
            (blueprint.doors, self._walls),
            (blueprint.best_doors, self._best_walls),
        ):
            placed = [(facing, (x + dx, y + dy)) for facing, (dx, dy) in doors]
            self.owners.update(dict.fromkeys(placed, room))
            for side in DIRECTIONS:
                walls[side] |= grid.tiles(at for facing, at in placed if facing == side)

    def find_place(
        self, rng: DeterministicRNG, blueprint: Blueprint, within: TileSet, liked: TileSet
    ) -> Place | None:
        """A corner from `within`, such that the room opens from an older one.

        It prefers a nook between two rooms, which wastes least rock and offers a loop. Next it
        prefers doors that face each other from the middles of their walls.
        """
        if not (places := blueprint.places_in(self.free) & within):
            return None
        if not self.owners:
            return Place(rng.choice(places & liked or places), None)
        usable = self._draft.passages.grown().inverse()
        options: list[tuple[Opening, TileSet]] = []
        once = twice = aligned = places.grid.empty
        for facing, at in blueprint.best_doors:
            side, (x, y) = opposite(facing), step(at, facing, self._thickness - 1)
            corners = places & (self._walls[side] & usable).shifted(-x, -y)
            options.append(((side, (x, y)), corners))
            aligned |= corners & self._best_walls[side].shifted(-x, -y)
            twice |= once & corners
            once |= corners
        if not once:
            return None
        is_formal = self._draft.recipe.accretion.mirrored
        first, second = (aligned, twice) if is_formal or rng.chance(0.3) else (twice, aligned)
        corner = rng.choice(first & liked or second & liked or once & liked or first or once)
        side, (x, y) = rng.choice([door for door, corners in options if corner in corners])
        return Place(corner, (side, (corner[0] + x, corner[1] + y)))
