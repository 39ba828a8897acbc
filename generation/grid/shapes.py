"""The shapes that a plain room can take. Each is drawn lying down."""

from collections.abc import Callable
from functools import cache
from itertools import product

from msgspec import Struct

from generation.content.crawl import ShapeName
from generation.grid.bits import BitGrid, Mask
from generation.model.geometry import Box, Pos
from generation.pipeline.rng import DeterministicRNG, Domain

SMALLEST_SHAPED = 5
NARROW_SHAPES = ("rough", "cavern", "octagon", "broken", "shattered")
"""These also suit a room that is 4 wide and 6 or more long."""


class Sketch:
    """What to take out of a bare box."""

    def __init__(self, width: int, height: int, rng: DeterministicRNG) -> None:
        self.width, self.height, self.rng = width, height, rng
        self.walls: set[Pos] = set()
        self.lava: set[Pos] = set()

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

    def nibble(self, chance: float) -> None:
        for y in range(self.height):
            edge = range(self.width) if y in (0, self.height - 1) else (0, self.width - 1)
            self.walls.update([(x, y) for x in edge if self.rng.chance(chance)])

    def inner_tile(self) -> Pos:
        return self.rng.between(1, self.width - 2), self.rng.between(1, self.height - 2)


def _niches(room: Sketch) -> None:
    for x in range(room.rng.below(2) if room.width > 5 else 0, room.width // 2 + room.width % 2, 2):
        room.mirrored(x, 0)


def _pillars(room: Sketch) -> None:
    for x in range(1, (room.width + 1) // 2, 2 if room.width % 2 else 3):
        room.mirrored(x, 1)


def _cross(room: Sketch) -> None:
    for x, y in Box(0, 0, (room.width - 1) // 3, (room.height - 1) // 3).tiles():
        room.mirrored(x, y)


def _tomb(room: Sketch) -> None:
    room.walls |= set(Box(2, 2, room.width - 4, room.height - 4).tiles())
    if room.rng.chance(0.5):
        room.mirrored(0, 0)


def _rough(room: Sketch) -> None:
    room.ragged_corners(1)
    room.nibble(0.2)


def _props(room: Sketch) -> None:
    room.ragged_corners(1)
    for x in range(2, room.width - 1, 3):
        room.walls |= {(x, 2), (x, room.height - 3)} if room.height > 6 else {(x, 2)}


def _cavern(room: Sketch) -> None:
    room.ragged_corners(3)
    if room.width * room.height >= 48:
        room.walls.add((room.width // 2 - room.rng.below(2), room.height // 2))


def _bend(room: Sketch) -> None:
    width, height = room.width // 2, room.height // 2
    x, y = room.rng.choice((0, room.width - width)), room.rng.choice((0, room.height - height))
    room.walls |= set(Box(x, y, width, height).tiles())
    room.nibble(0.1)


def _colonnade(room: Sketch) -> None:
    rounded = room.height > 6 and room.rng.chance(0.5)
    for x in range(2 if rounded else 1, (room.width + 1) // 2 - (1 - room.width % 2), 2):
        room.mirrored(x, 2 if rounded else 1)
    if rounded:
        room.mirrored(0, 0)


def _octagon(room: Sketch) -> None:
    room.mirrored(0, 0)
    if room.height > 6 or room.rng.chance(0.3):
        room.mirrored(1, 0)
    if room.height > 6:
        room.mirrored(0, 1)


def _apse(room: Sketch) -> None:
    right, depth = room.rng.chance(0.5), (room.height - 1) // 2 - (room.height > 6)
    for bottom in (False, True):
        room.cut_corner(right, bottom, depth, depth)
    for x in range(1, room.width - depth - 1, 2):
        column = x if right else room.width - 1 - x
        room.walls |= {(column, 1), (column, room.height - 2)}


def _broken(room: Sketch) -> None:
    room.ragged_corners(2)
    for _ in range(1 + room.width * room.height // 45):
        x, y = room.inner_tile()
        for _ in range(room.rng.between(2, 5)):
            room.lava.add((x, y))
            dx, dy = room.rng.choice(((1, 0), (0, 1), (-1, 0), (0, -1)))
            x, y = min(max(x + dx, 1), room.width - 2), min(max(y + dy, 1), room.height - 2)


def _rift(room: Sketch) -> None:
    """Lava from wall to wall, but for one crossing."""
    room.ragged_corners(1)
    x, crossing = room.width // 2, room.rng.between(1, room.height - 2)
    for y in range(room.height):
        if y != crossing:
            room.lava.add((x, y))
        if abs(y + 0.5 - crossing) > 1:
            x = min(max(x + room.rng.between(-1, 1), 2), room.width - 3)
            room.lava.add((x, y))


def _shattered(room: Sketch) -> None:
    room.ragged_corners(3)
    room.walls.add(room.inner_tile())
    room.lava |= {room.inner_tile() for _ in range(room.width * room.height // 16)}


class Shape(Struct, frozen=True):
    draw: Callable[[Sketch], None]
    words: str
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
    "broken": Shape(_broken, "whose ground has broken into lava"),
    "rift": Shape(_rift, "split by a rift of lava"),
    "shattered": Shape(_shattered, "with a shattered floor"),
}


class Shaped(Struct, frozen=True, gc=False):
    """With the top left of the box's ring at `(0, 0)`."""

    ground: Mask
    lava: Mask
    openings: Mask
    footprint: Mask


def _in_ring(grid: BitGrid, box: Mask, ground: Mask, lava: Mask) -> Shaped:
    box, ground, lava = (mask << grid.stride + 1 for mask in (box, ground, lava))
    return Shaped(ground, lava, grid.beside(ground) & ~box, grid.around(box))


@cache
def bare(grid: BitGrid, width: int, height: int) -> Shaped:
    whole = grid.box(Box(0, 0, width, height))
    return _in_ring(grid, whole, whole, 0)


@cache
def shaped(grid: BitGrid, name: ShapeName, width: int, height: int, variant: int) -> Shaped:
    """A shape whose ground is all one piece, and touches every side of its box."""
    upright, whole = height > width, grid.box(Box(0, 0, width, height))
    rng = DeterministicRNG(name, Domain.DUNGEON, "shape", width, height, variant)
    sides = [(0, y, width, 1) for y in (0, height - 1)]
    sides += [(x, 0, 1, height) for x in (0, width - 1)]
    for _ in range(20):
        sketch = Sketch(max(width, height), min(width, height), rng)
        SHAPES[name].draw(sketch)
        walls, lava = (
            grid.mask((y, x) if upright else (x, y) for x, y in tiles)
            for tiles in (sketch.walls, sketch.lava)
        )
        ground = whole & ~walls & ~lava
        if grid.flood(ground & -ground, ground) == ground and all(
            ground & grid.box(s) for s in sides
        ):
            return _in_ring(grid, whole, ground, lava & ~walls)
    return shaped(grid, "octagon", width, height, variant)
