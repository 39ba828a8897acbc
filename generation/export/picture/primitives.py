"""The three kinds of mark that every picture is made of. In a map, one unit is one tile."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
Colour = str
"""`#rrggbb`"""

INK = "#26221f"
PAPER = "#fffdf8"
WHITE = "#ffffff"
FADED = "#77706a"


class Shapes(NamedTuple):
    """Polygons if they have a fill, and otherwise lines."""

    paths: Sequence[Sequence[Point]]
    fill: Colour | None = None
    ink: Colour | None = None
    width: float = 0.05


class Circle(NamedTuple):
    at: Point
    radius: float
    fill: Colour | None = None
    ink: Colour | None = None
    width: float = 0.05


class Text(NamedTuple):
    at: Point
    """On the baseline."""
    text: str
    size: float
    ink: Colour = INK
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False


Mark = Shapes | Circle | Text


class Picture(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]
    title: str = ""
    paper: Colour | None = PAPER
    """None leaves the background transparent."""
    tile_size: float = 1
    """The side of one of the map's tiles, in the picture's units."""


def placed(marks: Iterable[Mark], at: Point, scale: float = 1, turns: int = 0) -> list[Mark]:
    """Scaled and turned clockwise by quarters about the origin, then moved. Text stays upright."""
    cos, sin = ((scale, 0.0), (0.0, scale), (-scale, 0.0), (0.0, -scale))[turns % 4]

    def move(point: Point) -> Point:
        x, y = point
        return at[0] + x * cos - y * sin, at[1] + x * sin + y * cos

    def moved(mark: Mark) -> Mark:
        if isinstance(mark, Shapes):
            paths = [[move(point) for point in path] for path in mark.paths]
            return mark._replace(paths=paths, width=mark.width * scale)
        if isinstance(mark, Circle):
            return Circle(
                move(mark.at), mark.radius * scale, mark.fill, mark.ink, mark.width * scale
            )
        x, y = mark.at
        return mark._replace(at=(at[0] + x * scale, at[1] + y * scale), size=mark.size * scale)

    return [moved(mark) for mark in marks]


def centre(at: tuple[int, int]) -> Point:
    return at[0] + 0.5, at[1] + 0.5


def rectangle(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]


def polar(at: Point, radius: float, turn: float) -> Point:
    """`turn` is a fraction of a circle, clockwise from the top."""
    return at[0] + radius * math.sin(turn * math.tau), at[1] - radius * math.cos(turn * math.tau)


def star(points: int, outer: float, inner: float) -> list[Point]:
    corners = 2 * points
    return [polar((0, 0), inner if n % 2 else outer, n / corners) for n in range(corners)]


def centred(at: Point, text: str, size: float, ink: Colour = INK) -> Text:
    """A letter or a number whose middle is at `at`."""
    return Text((at[0], at[1] + size * 0.35), text, size, ink, "middle", bold=True)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`share` of the way from one colour to the other."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
