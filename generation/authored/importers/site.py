"""A sketch while it is being made into a vault, with a tally of what had to change."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from generation.authored.importers.sketch import SOFT_WALL
from generation.model.geometry import Box, Pos, neighbours
from generation.words import counted

ROCK = " "
SOLID = "#" + ROCK + SOFT_WALL
DOORS = "+="
BLOCKING = "${&"
IMPASSABLE = SOLID + BLOCKING + "~"


class Unfit(Exception):
    """Why a sketch cannot become a vault."""


class Site:
    def __init__(self, rows: Sequence[str]) -> None:
        self.tiles = {
            (x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != ROCK
        }
        self.ways_in = set(self.find("@"))
        """Where the source says that it is entered."""
        self.tiles |= dict.fromkeys(self.ways_in, ".")
        self.changes = Counter[tuple[str, str]]()
        self.reshaped = 0
        """How many tiles have been dug out or filled in."""

    def __getitem__(self, at: Pos) -> str:
        return self.tiles.get(at, ROCK)

    def change(self, at: Pos, tile: str, noun: str, fate: str) -> None:
        """Set a tile, and count one more `noun` that met this `fate`."""
        self.reshaped += (self[at] in SOLID + "~") != (tile in SOLID + "~")
        self.tiles[at] = tile
        self.changes[noun, fate] += 1

    def losses(self) -> list[str]:
        return [f"{counted(count, noun)} {fate}" for (noun, fate), count in self.changes.items()]

    def find(self, glyphs: str) -> list[Pos]:
        return sorted(at for at, tile in self.tiles.items() if tile in glyphs)

    def all_but(self, glyphs: str) -> set[Pos]:
        return {at for at, tile in self.tiles.items() if tile not in glyphs}

    def inside(self) -> Box:
        """The smallest box round all that is not solid."""
        return bounds(self.all_but(SOLID))

    def flanked(self, at: Pos, glyphs: str, wanted: bool = True) -> bool:
        """Whether the tiles on two opposite sides are both of these glyphs, or both not."""
        north, east, south, west = ((self[near] in glyphs) == wanted for near in neighbours(at))
        return (north and south) or (east and west)

    def rows(self, box: Box) -> tuple[str, ...]:
        columns = range(box.x, box.x + box.width)
        return tuple(
            "".join(self[x, y] for x in columns).replace(SOFT_WALL, "#")
            for y in range(box.y, box.y + box.height)
        )


def bounds(tiles: Iterable[Pos]) -> Box:
    xs, ys = zip(*tiles, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def flood(start: Pos, within: Container[Pos]) -> set[Pos]:
    reached, waiting = {start}, [start]
    while waiting:
        for near in neighbours(waiting.pop()):
            if near in within and near not in reached:
                reached.add(near)
                waiting.append(near)
    return reached


def regions(tiles: Iterable[Pos]) -> list[set[Pos]]:
    """The parts that a walk joins, largest first."""
    left, found = set(tiles), []
    while left:
        found.append(flood(min(left), left))
        left -= found[-1]
    return sorted(found, key=len, reverse=True)
