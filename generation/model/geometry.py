"""Positions, directions and boxes. `(0, 0)` is the top left."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Pos = tuple[int, int]
Direction = tuple[int, int]

NORTH: Direction = (0, -1)
EAST: Direction = (1, 0)
SOUTH: Direction = (0, 1)
WEST: Direction = (-1, 0)
DIRECTIONS = (NORTH, EAST, SOUTH, WEST)


def step(at: Pos, direction: Direction, times: int = 1) -> Pos:
    return at[0] + direction[0] * times, at[1] + direction[1] * times


def neighbours(at: Pos) -> tuple[Pos, Pos, Pos, Pos]:
    """In the order of `DIRECTIONS`."""
    x, y = at
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def manhattan(a: Pos, b: Pos) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def within(a: Pos, b: Pos, radius: int) -> bool:
    """Whether `b` is in a rounded disc about `a`. Radius 1 is the eight tiles around."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= radius * (radius + 1)


def heading(start: Pos, end: Pos) -> Direction:
    """The one of the four directions that points most nearly from `start` to `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) > abs(dy):
        return EAST if dx > 0 else WEST
    return SOUTH if dy > 0 else NORTH


def line(start: Pos, end: Pos) -> list[Pos]:
    """The tiles from `start` to `end`, both included, with diagonal steps and no gaps."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = max(abs(dx), abs(dy))
    if not length:
        return [start]
    return [
        (start[0] + round(dx * n / length), start[1] + round(dy * n / length))
        for n in range(length + 1)
    ]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, tiles: Iterable[Pos]) -> "Box":
        xs, ys = zip(*tiles, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Pos:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, at: Pos) -> bool:
        return 0 <= at[0] - self.x < self.width and 0 <= at[1] - self.y < self.height

    def grown(self, by: int = 1) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def tiles(self) -> Iterator[Pos]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y
