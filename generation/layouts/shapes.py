"""The shapes that a plain room can take. Each is drawn with its longer side across."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from generation.content.crawl import RoomStyle, ShapeName
from generation.content.terrain import TerrainDef
from generation.model.geometry import Box, Pos
from generation.model.terrain import TILDE_ID
from generation.model.tiles import Grid, TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG, Domain

_TRIES = 20
SMALLEST_SHAPED = 5
NARROW_SHAPES = ("rough", "cavern", "octagon", "broken", "shattered")
"""These also suit a room that is 4 wide and 6 or more long."""


class Outline:
    """The tiles of a room's box that are not floor: wall, or the style's hazard."""

    def __init__(self, width: int, height: int, rng: DeterministicRNG) -> None:
        self.width, self.height, self.rng = width, height, rng
        self.walls: set[Pos] = set()
        self.hazard: set[Pos] = set()

    def mirrored(self, x: int, y: int) -> None:
        """A wall here, and in the three places that mirror it."""
        self.walls |= {(a, b) for a in (x, self.width - 1 - x) for b in (y, self.height - 1 - y)}

    def cut_corner(self, right: bool, bottom: bool, width: int, height: int) -> None:
        """A slanting cut."""
        for x, y in product(range(width), range(height)):
            if x * height + y * width < width * height:
                self.walls.add(
                    (self.width - 1 - x if right else x, self.height - 1 - y if bottom else y)
                )

    def ragged_corners(self, deepest: int) -> None:
        for right in (False, True):
            for bottom in (False, True):
                width = self.rng.between(1, min(deepest + 1, self.width // 2))
                height = self.rng.between(1, min(deepest, (self.height - 1) // 2))
                self.cut_corner(right, bottom, width, height)

    def roughen_edges(self, chance: float) -> None:
        for y in range(self.height):
            edge = range(self.width) if y in (0, self.height - 1) else (0, self.width - 1)
            self.walls.update([(x, y) for x in edge if self.rng.chance(chance)])

    def inner_tile(self) -> Pos:
        return self.rng.between(1, self.width - 2), self.rng.between(1, self.height - 2)


def _niches(room: Outline) -> None:
    for x in range(room.rng.below(2) if room.width > 5 else 0, room.width // 2 + room.width % 2, 2):
        room.mirrored(x, 0)


def _pillars(room: Outline) -> None:
    for x in range(1, (room.width + 1) // 2, 2 if room.width % 2 else 3):
        room.mirrored(x, 1)


def _cross(room: Outline) -> None:
    for x, y in Box(0, 0, (room.width - 1) // 3, (room.height - 1) // 3).tiles():
        room.mirrored(x, y)


def _tomb(room: Outline) -> None:
    room.walls |= set(Box(2, 2, room.width - 4, room.height - 4).tiles())
    if room.rng.chance(0.5):
        room.mirrored(0, 0)


def _rough(room: Outline) -> None:
    room.ragged_corners(1)
    room.roughen_edges(0.2)


def _props(room: Outline) -> None:
    room.ragged_corners(1)
    for x in range(2, room.width - 1, 3):
        room.walls |= {(x, 2), (x, room.height - 3)} if room.height > 6 else {(x, 2)}


def _cavern(room: Outline) -> None:
    room.ragged_corners(3)
    if room.width * room.height >= 48:
        room.walls.add((room.width // 2 - room.rng.below(2), room.height // 2))


def _bend(room: Outline) -> None:
    width, height = room.width // 2, room.height // 2
    x, y = room.rng.choice((0, room.width - width)), room.rng.choice((0, room.height - height))
    room.walls |= set(Box(x, y, width, height).tiles())
    room.roughen_edges(0.1)


def _colonnade(room: Outline) -> None:
    rounded = room.height > 6 and room.rng.chance(0.5)
    for x in range(2 if rounded else 1, (room.width + 1) // 2 - (1 - room.width % 2), 2):
        room.mirrored(x, 2 if rounded else 1)
    if rounded:
        room.mirrored(0, 0)


def _octagon(room: Outline) -> None:
    room.mirrored(0, 0)
    if room.height > 6 or room.rng.chance(0.3):
        room.mirrored(1, 0)
    if room.height > 6:
        room.mirrored(0, 1)


def _apse(room: Outline) -> None:
    right, depth = room.rng.chance(0.5), (room.height - 1) // 2 - (room.height > 6)
    for bottom in (False, True):
        room.cut_corner(right, bottom, depth, depth)
    for x in range(1, room.width - depth - 1, 2):
        column = x if right else room.width - 1 - x
        room.walls |= {(column, 1), (column, room.height - 2)}


def _round(room: Outline) -> None:
    for x, y in Box(0, 0, room.width, room.height).tiles():
        across, down = (2 * x + 1) / room.width - 1, (2 * y + 1) / room.height - 1
        if across * across + down * down > 1:
            room.walls.add((x, y))


def _diamond(room: Outline) -> None:
    for right, bottom in product((False, True), repeat=2):
        room.cut_corner(right, bottom, (room.width - 3) // 2, (room.height - 3) // 2)


def _ell(room: Outline) -> None:
    width, height = room.width // 4 * 2, room.height // 4 * 2
    x, y = room.rng.choice((0, room.width - width)), room.rng.choice((0, room.height - height))
    room.walls |= set(Box(x, y, width, height).tiles())


def _tee(room: Outline) -> None:
    width, height = (room.width - 1) // 3, room.height // 4 * 2
    y = room.rng.choice((0, room.height - height))
    for x in (0, room.width - width):
        room.walls |= set(Box(x, y, width, height).tiles())


def _broken(room: Outline) -> None:
    room.ragged_corners(2)
    for _ in range(1 + room.width * room.height // 45):
        x, y = room.inner_tile()
        for _ in range(room.rng.between(2, 5)):
            room.hazard.add((x, y))
            dx, dy = room.rng.choice(((1, 0), (0, 1), (-1, 0), (0, -1)))
            x, y = min(max(x + dx, 1), room.width - 2), min(max(y + dy, 1), room.height - 2)


def _rift(room: Outline) -> None:
    """The hazard runs from wall to wall, but for one crossing."""
    room.ragged_corners(1)
    x, crossing = room.width // 2, room.rng.between(1, room.height - 2)
    for y in range(room.height):
        if y != crossing:
            room.hazard.add((x, y))
        if abs(y + 0.5 - crossing) > 1:
            x = min(max(x + room.rng.between(-1, 1), 2), room.width - 3)
            room.hazard.add((x, y))


def _shattered(room: Outline) -> None:
    room.ragged_corners(3)
    room.walls.add(room.inner_tile())
    room.hazard |= {room.inner_tile() for _ in range(room.width * room.height // 16)}


class Shape(NamedTuple):
    draw: Callable[[Outline], None]
    words: str
    """For the timeline."""
    variants: int = 8
    """How many rooms of each size are drawn and kept. A regular shape needs few."""


SHAPES: dict[ShapeName, Shape] = {
    "niches": Shape(_niches, "lined with burial niches", 3),
    "pillars": Shape(_pillars, "held up by pillars", 1),
    "cross": Shape(_cross, "in the shape of a cross", 1),
    "tomb": Shape(_tomb, "built round a tomb", 3),
    "rough": Shape(_rough, "with rough-hewn walls"),
    "props": Shape(_props, "shored up with props", 4),
    "cavern": Shape(_cavern, "worn into a cavern"),
    "bend": Shape(_bend, "that bends to follow a seam"),
    "colonnade": Shape(_colonnade, "with a colonnade", 3),
    "octagon": Shape(_octagon, "with its corners cut", 3),
    "apse": Shape(_apse, "that ends in an apse", 3),
    "broken": Shape(_broken, "whose ground has broken into {hazard}"),
    "rift": Shape(_rift, "split by a rift of {hazard}"),
    "shattered": Shape(_shattered, "with a shattered floor"),
    "round": Shape(_round, "with a round wall", 1),
    "diamond": Shape(_diamond, "in the shape of a diamond", 1),
    "ell": Shape(_ell, "that turns a corner", 4),
    "tee": Shape(_tee, "in the shape of a T", 3),
}


def hazard_of(draft: FloorDraft, style: RoomStyle) -> TerrainDef:
    return draft.content.terrain[style.hazard or TILDE_ID]


def dig_shaped_room(
    draft: FloorDraft, rng: DeterministicRNG, box: Box, leaf: Box, style: RoomStyle
) -> DraftRoom:
    """Add a plain room that fills `box`, or takes one of the style's shapes within it."""
    grid, (x, y, width, height), name = draft.grid, box, rng.choice(style.shapes)
    ground = whole = grid.box(box)
    is_shaped = False
    suits = min(width, height) >= SMALLEST_SHAPED or (
        width + height >= 2 * SMALLEST_SHAPED and name in NARROW_SHAPES
    )
    if suits and rng.below(100) < style.shaped:
        floor, hazard = shape_tiles(grid, name, width, height, rng.below(SHAPES[name].variants))
        terrain, is_shaped = hazard_of(draft, style), True
        ground = (floor | hazard if terrain.walkable else floor).shifted(x, y)
        if hazard:
            draft.lay_terrain(terrain, hazard.shifted(x, y))
    room = draft.dig_room_in(box, leaf, ground, whole)
    if draft.trace:
        look = " " + SHAPES[name].words.format(hazard=terrain.name.lower()) if is_shaped else ""
        text = f"Dug room {room.index} ({width}x{height}), a chamber{look}."
        draft.note(text, whole, (room.index,), draft.leaves)
    return room


@lru_cache(maxsize=8192)
def shape_tiles(
    grid: Grid, name: ShapeName, width: int, height: int, variant: int
) -> tuple[TileSet, TileSet]:
    """A shape's floor and its hazard, at the grid's top left.

    The floor is all one piece, and touches every side of its box.
    """
    upright, whole = height > width, grid.box((0, 0, width, height))
    rng = DeterministicRNG(name, Domain.DUNGEON, "shape", width, height, variant)
    for _ in range(_TRIES):
        outline = Outline(max(width, height), min(width, height), rng)
        SHAPES[name].draw(outline)
        walls, hazard = (
            grid.tiles((y, x) if upright else (x, y) for x, y in tiles)
            for tiles in (outline.walls, outline.hazard)
        )
        floor = whole - walls - hazard
        if list(floor.regions()) == [floor] and floor.bounds() == (0, 0, width, height):
            return floor, (hazard & whole) - walls
    return shape_tiles(grid, "octagon", width, height, variant)
