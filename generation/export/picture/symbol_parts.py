"""The colours and shapes that symbols are built of. Points are tenths of a tile from its middle."""

from generation.export.picture.primitives import INK, Circle, Colour, Mark, Point, Shapes

Symbol = list[Mark]

RED = "#b3312c"
GOLD = "#f0c248"
WOOD = "#c8935a"
STEEL = "#b9bec4"
WATER = "#8cc3e6"
GREEN = "#5d9a58"
VIOLET = "#7a4aa8"


def _paths(text: str) -> list[list[Point]]:
    """`"0,0 1,1; 2,2 3,3"` is two paths."""
    pairs = ([point.split(",") for point in path.split()] for path in text.split(";"))
    return [[(float(x) / 10, float(y) / 10) for x, y in path] for path in pairs]


def lines(paths: str, ink: Colour = INK, width: float = 0.5) -> Shapes:
    return Shapes(_paths(paths), None, ink, width / 10)


def solid(paths: str, fill: Colour, ink: Colour | None = INK, width: float = 0.45) -> Shapes:
    return Shapes(_paths(paths), fill, ink, width / 10)


def block(width: float, height: float, fill: Colour, ink: Colour | None = INK) -> Shapes:
    x, y = width / 2, height / 2
    return solid(f"{-x},{-y} {x},{-y} {x},{y} {-x},{y}", fill, ink)


def dot(
    x: float, y: float, radius: float, fill: Colour | None, ink: Colour | None = None
) -> Circle:
    return Circle((x / 10, y / 10), radius / 10, fill, ink, 0.045)
