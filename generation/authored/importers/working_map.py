"""A map while it is being repaired into a valid vault, with a count of each kind of change."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence

from generation.authored.importers.source_map import SOFT_WALL
from generation.model.geometry import Box, Pos, neighbours
from generation.words import counted

ROCK = " "
SOLID = "#" + ROCK + SOFT_WALL
DOORS = "+="
BLOCKING = "${&"
IMPASSABLE = SOLID + BLOCKING + "~"


class CannotRepair(Exception):
    """Why a map cannot become a vault."""


class WorkingMap:
    """Tiles by position, in the built-in vault glyphs.

    The repairs only need to know how terrain affects walking. So a glyph in `stand_ins` is held as
    the `.`, `~` or `#` that it maps to, and is put back in `rows` unless its tile was changed.
    """

    def __init__(self, rows: Sequence[str], stand_ins: Mapping[str, str]) -> None:
        drawn = {
            (x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != ROCK
        }
        self._stand_ins = stand_ins
        self.terrain = {at: tile for at, tile in drawn.items() if tile in stand_ins}
        self.tiles = {at: stand_ins.get(tile, tile) for at, tile in drawn.items()}
        self.entrances = set(self.find("@"))
        """Where the source says that it is entered."""
        self.tiles |= dict.fromkeys(self.entrances, ".")
        self.changes = Counter[tuple[str, str]]()
        self.reshaped = 0
        """How many tiles have been dug out or filled in."""

    def __getitem__(self, at: Pos) -> str:
        return self.tiles.get(at, ROCK)

    def glyph(self, at: Pos) -> str:
        """The tile as the vault will spell it."""
        terrain = self.terrain.get(at)
        return terrain if terrain and self._stand_ins[terrain] == self[at] else self[at]

    def change(self, at: Pos, tile: str, noun: str, outcome: str) -> None:
        """Set a tile, and count it in the report as "N `noun`s `outcome`"."""
        stand_in = self._stand_ins.get(tile, tile)
        self.reshaped += (self[at] in SOLID + "~") != (stand_in in SOLID + "~")
        self.tiles[at] = stand_in
        self.terrain.pop(at, None)
        if tile in self._stand_ins:
            self.terrain[at] = tile
        self.changes[noun, outcome] += 1

    def losses(self) -> list[str]:
        return [
            f"{counted(count, noun)} {outcome}" for (noun, outcome), count in self.changes.items()
        ]

    def find(self, glyphs: str) -> list[Pos]:
        return sorted(at for at, tile in self.tiles.items() if tile in glyphs)

    def all_but(self, glyphs: str) -> set[Pos]:
        return {at for at, tile in self.tiles.items() if tile not in glyphs}

    def inside(self) -> Box:
        """The smallest box round all that is not solid."""
        return Box.around(self.all_but(SOLID))

    def is_between(self, at: Pos, glyphs: str, wanted: bool = True) -> bool:
        """Whether the tiles on two opposite sides are both of these glyphs, or both not."""
        north, east, south, west = ((self[near] in glyphs) == wanted for near in neighbours(at))
        return (north and south) or (east and west)

    def rows(self, box: Box) -> tuple[str, ...]:
        columns = range(box.x, box.x + box.width)
        return tuple(
            "".join(self.glyph((x, y)) for x in columns).replace(SOFT_WALL, "#")
            for y in range(box.y, box.y + box.height)
        )


def flood(start: Pos, within: Container[Pos]) -> set[Pos]:
    reached, waiting = {start}, [start]
    while waiting:
        for near in neighbours(waiting.pop()):
            if near in within and near not in reached:
                reached.add(near)
                waiting.append(near)
    return reached


def regions(tiles: Iterable[Pos]) -> list[set[Pos]]:
    """The connected groups of these tiles, largest first."""
    left, found = set(tiles), []
    while left:
        found.append(flood(min(left), left))
        left -= found[-1]
    return sorted(found, key=len, reverse=True)
