"""The overworld and a dungeon. Both are floors, and each encodes to its line of the JSON."""

from enum import StrEnum
from statistics import mode

from msgspec import Struct
from msgspec.structs import force_setattr

from generation.content.realm import RealmTables
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.terrain import LegendEntry, TerrainMap
from generation.model.things import Lever
from generation.pipeline.rng import stable_hash

VERSION = 8
"""Rises whenever a change to the code changes a seed's world or dungeons."""

ENTRANCES_PER_TIER = 2
"""The fewest that a land has."""


class Tile(StrEnum):
    """The overworld's terrain, by its glyph."""

    WATER = "="
    MOUNTAIN = "#"
    SAND = ","
    GRASS = "."
    FOREST = "f"
    MARSH = "%"
    HILLS = "n"
    ROAD = ":"
    BRIDGE = "+"
    TOWN = "T"
    CAMP = "A"
    DUNGEON_ENTRANCE = "O"

    @property
    def walkable(self) -> bool:
        return self not in (Tile.WATER, Tile.MOUNTAIN)


WALKABLE = "".join(tile for tile in Tile if tile.walkable)


class Meaning(Struct, frozen=True):
    name: str
    walkable: bool


LEGEND = {tile.value: Meaning(tile.name, tile.walkable) for tile in Tile}


class Entrance(Struct, frozen=True):
    id: int
    """Counted from 1, nearest first, so it is also its dungeon's depth."""
    at: Pos
    template: str
    distance: int
    """The walk from town."""
    tier: int


class Camp(Struct, frozen=True):
    id: str
    at: Pos
    grade: int


class Overworld(Floor, frozen=True, kw_only=True):
    kind: str = "realm"
    legend: dict[str, Meaning]
    town: Pos
    entrances: tuple[Entrance, ...]
    camps: tuple[Camp, ...]

    def __post_init__(self) -> None:
        """Its terrain ids are those of `[realm.terrain]`."""
        legend = {tile.value: LegendEntry(tile.name.lower(), tile.walkable) for tile in Tile}
        force_setattr(self, "terrain", TerrainMap(self.rows, legend))


class Instance(Floor, frozen=True, kw_only=True):
    """One generation of the dungeon behind an entrance."""

    kind: str = "instance"
    entrance: int
    template: str
    level: int
    generation: int
    difficulty: float

    def lever_order(self) -> list[Pos]:
        """The order in which its puzzle's levers are pulled, if its template asks for one."""
        if not (levers := [thing for thing in self.things if isinstance(thing, Lever)]):
            return []
        wire, key = mode(lever.wire for lever in levers), (self.seed, self.depth, self.generation)
        puzzle = (lever.at for lever in levers if lever.wire == wire)
        return sorted(puzzle, key=lambda at: stable_hash(*key, *at))


def difficulty_of(entrance: Entrance, level: int, generation: int, tables: RealmTables) -> float:
    """It rises with the tier, each step from town, each level of the hero, and each return."""
    extra = tables.rematch * min(generation, tables.rematches) / 100
    extra += tables.ages.last_difficulty * tables.templates[entrance.template].last
    return round(2.5 * (entrance.tier - 1) + entrance.distance / 25 + 0.4 * level + extra, 2)
