"""A finished floor of tiles. It encodes to the floor JSON."""

from msgspec import Struct
from msgspec.structs import force_setattr

from generation.model.geometry import Box, Pos
from generation.model.terrain import TerrainMap
from generation.model.things import Thing
from generation.model.tiles import Grid, TileSet, grid_of
from generation.model.wiring import WirePart, area_of_part

FLOOR_FORMAT = 1

WALL = "#"
FLOOR = "."
STAIRS_UP = "<"
STAIRS_DOWN = ">"
GROUND = FLOOR + STAIRS_UP + STAIRS_DOWN

ROLES = ("entry", "enemies", "treasure", "trap", "puzzle", "rest", "boss")
"""What a room may be for, on a floor that says."""


class Room(Struct, frozen=True, gc=False, omit_defaults=True):
    box: Box
    leaf: Box
    vault: str | None
    role: str | None = None
    id: str | None = None
    """What a plan calls it."""
    number: int | None = None
    name: str | None = None
    text: str | None = None
    tiles: tuple[Pos, ...] = ()
    """Its floor, listed only where its box would take in tiles of another room or a corridor."""
    dark: bool = False

    def area(self, grid: Grid) -> TileSet:
        """The tiles that it lists, or else its whole box."""
        return grid.tiles(self.tiles) if self.tiles else grid.box(self.box)

    def holds(self, at: Pos) -> bool:
        """Whether the tile is in its `area`."""
        return at in self.tiles if self.tiles else self.box.holds(at)


class Corridor(Struct, frozen=True, gc=False):
    rooms: tuple[int, int]
    path: tuple[Pos, ...]


class Floor(Struct, frozen=True, kw_only=True):
    format: int = FLOOR_FORMAT
    kind: str = "crawl"
    seed: str
    depth: int
    tier: int
    theme: str
    name: str = ""
    hook: str = ""
    """Why anyone would come here, for a game master."""
    mood: str | None = None
    generator: int = 0
    library: str = ""
    rows: tuple[str, ...]
    """Where one can walk and see, in five glyphs."""
    terrain: TerrainMap = TerrainMap((), {})
    """What each tile really is. Left out, it is what `rows` shows."""
    entry: Pos
    rooms: tuple[Room, ...] = ()
    corridors: tuple[Corridor, ...] = ()
    things: tuple[Thing, ...] = ()
    wiring: tuple[WirePart, ...] = ()

    def __post_init__(self) -> None:
        if not self.terrain.rows:
            force_setattr(self, "terrain", TerrainMap.from_plain_rows(self.rows))

    @property
    def grid(self) -> Grid:
        return grid_of(len(self.rows[0]), len(self.rows))

    def area_of(self, part: WirePart) -> TileSet:
        """The tiles that a part of a wire covers."""
        grid = self.grid
        rooms = (room.area(grid) for room in self.rooms)
        return area_of_part(part, rooms, grid.matching(self.rows, WALL).inverse())

    def glyph_at(self, at: Pos) -> str:
        """Beyond the edge, all is wall."""
        x, y = at
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if inside else WALL

    def find(self, glyph: str) -> Pos | None:
        return next(
            ((row.index(glyph), y) for y, row in enumerate(self.rows) if glyph in row), None
        )
