"""Which terrain each tile of a floor is. It encodes to `terrain` in the floor JSON."""

from collections.abc import Mapping, Sequence
from string import ascii_letters, digits

from msgspec import Struct

from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.tiles import Grid, TileSet, grid_of

WALL_ID = "wall"
FLOOR_ID = "floor"
STAIRS_UP_ID = "stairs_up"
STAIRS_DOWN_ID = "stairs_down"
STRUCTURAL_IDS = (WALL_ID, FLOOR_ID, STAIRS_UP_ID, STAIRS_DOWN_ID)
"""The four terrains that every floor is built of."""

TILDE_ID = "lava"
"""What `~` means in a vault's map, and in the rows of a floor that has no `terrain`."""

SPARE_GLYPHS = ascii_letters + digits + "".join(map(chr, range(0x100, 0x250)))


class LegendEntry(Struct, frozen=True):
    id: str
    walkable: bool


_PLAIN_LEGEND = {
    "#": LegendEntry(WALL_ID, False),
    ".": LegendEntry(FLOOR_ID, True),
    "<": LegendEntry(STAIRS_UP_ID, True),
    ">": LegendEntry(STAIRS_DOWN_ID, True),
    "~": LegendEntry(TILDE_ID, False),
}


class TerrainMap(Struct, frozen=True):
    rows: tuple[str, ...]
    legend: dict[str, LegendEntry]

    def __hash__(self) -> int:
        return hash(self.rows)

    @classmethod
    def from_plain_rows(cls, rows: Sequence[str]) -> "TerrainMap":
        """For rows in the five glyphs of a floor's `rows`."""
        present = set("".join(rows))
        return cls(tuple(rows), {g: entry for g, entry in _PLAIN_LEGEND.items() if g in present})

    @classmethod
    def from_layers(cls, grid: Grid, layers: Sequence[tuple[TerrainDef, TileSet]]) -> "TerrainMap":
        """Later layers cover earlier ones, and whatever none covers is wall."""
        legend, glyph_of = {"#": _PLAIN_LEGEND["#"]}, {WALL_ID: "#"}
        for terrain, tiles in layers:
            if tiles and terrain.id not in glyph_of:
                glyph_of[terrain.id] = _free_glyph(terrain, legend)
                legend[glyph_of[terrain.id]] = LegendEntry(terrain.id, terrain.walkable)
        drawn = [(glyph_of[terrain.id], tiles) for terrain, tiles in layers if tiles]
        return cls(grid.draw("#", drawn), legend)

    @property
    def grid(self) -> Grid:
        return grid_of(len(self.rows[0]), len(self.rows))

    def id_at(self, at: Pos) -> str:
        """Beyond the edge, all is wall."""
        x, y = at
        if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]):
            return self.legend[self.rows[y][x]].id
        return WALL_ID

    def layers(self) -> dict[str, TileSet]:
        """The tiles of each terrain, by its id."""
        grid = self.grid
        return {entry.id: grid.matching(self.rows, glyph) for glyph, entry in self.legend.items()}

    def plain_rows(self, definitions: Mapping[str, TerrainDef]) -> tuple[str, ...]:
        """The same map in the five glyphs of a floor's `rows`."""
        table = {ord(g): plain_glyph(definitions[entry.id]) for g, entry in self.legend.items()}
        return tuple("\n".join(self.rows).translate(table).split("\n"))


def plain_glyph(terrain: TerrainDef) -> str:
    """`.` if it can be walked, `~` if it can only be seen over, and `#` otherwise."""
    if terrain.id in (STAIRS_UP_ID, STAIRS_DOWN_ID):
        return "<" if terrain.id == STAIRS_UP_ID else ">"
    if terrain.walkable:
        return "."
    return "#" if terrain.blocks_sight else "~"


def _free_glyph(terrain: TerrainDef, legend: Mapping[str, LegendEntry]) -> str:
    """Its own glyph, unless that is in use or is one of the five that mean another terrain."""
    reserved = terrain.glyph in _PLAIN_LEGEND and _PLAIN_LEGEND[terrain.glyph].id != terrain.id
    wanted = SPARE_GLYPHS if reserved else terrain.glyph + SPARE_GLYPHS
    return next(glyph for glyph in wanted if glyph not in legend)
