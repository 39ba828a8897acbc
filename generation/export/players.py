"""A floor with all that is hidden taken out. A players' map is drawn from this and nothing else."""

from typing import Any

from msgspec.structs import replace

from generation.export.tracing import open_tiles
from generation.model.floor import WALL, Floor
from generation.model.geometry import Pos
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Lever,
    Plate,
    Rest,
    Secret,
    Shrine,
    Thing,
    Trader,
)
from generation.realm.model import Overworld, Tile
from generation.spire.model import Room, SpireFloor


def for_players(floor: Any) -> Any:
    if isinstance(floor, SpireFloor):
        ends = floor.main_path[0], floor.main_path[-1]
        return replace(floor, rooms=tuple(map(_unentered, floor.rooms)), main_path=ends, secrets=())
    if isinstance(floor, Overworld):
        rows = tuple(row.replace(Tile.CAMP, Tile.GRASS) for row in floor.rows)
        return replace(floor, rows=rows, camps=(), things=())
    return _dungeon(floor)


def _unentered(room: Room) -> Room:
    """Only its door's colour shows what a room of the Spire may be."""
    kind = "bare" if room.colour else room.type
    return Room(
        id=room.id,
        type=kind,
        colour=room.colour,
        branch=None,
        at=room.at,
        monsters=(),
        loot=(),
        rank=room.rank,
    )


def known_tiles(floor: Floor) -> set[Pos]:
    """All that can be found from the entry without finding a secret."""
    grid = floor.grid
    secrets = grid.mask(thing.at for thing in floor.things if isinstance(thing, Secret))
    return set(
        grid.tiles(grid.flood(grid.bit(floor.entry), grid.mask(open_tiles(floor)) & ~secrets))
    )


def _dungeon(floor: Floor) -> Floor:
    known = known_tiles(floor)
    rows = tuple(
        "".join(glyph if (x, y) in known else WALL for x, glyph in enumerate(row))
        for y, row in enumerate(floor.rows)
    )
    things = (in_plain_sight(thing) for thing in floor.things if thing.at in known)
    return replace(floor, rows=rows, things=tuple(filter(None, things)))


def in_plain_sight(thing: Thing) -> Thing | None:
    """What a glance shows. A kind that is not named here is left out."""
    match thing:
        case Door(state="locked"):
            return Door(thing.at, "closed")
        case Chest():
            return Chest(thing.at, locked=False, trapped=False, loot_tier=0, items=())
        case Door() | Plate(wire=str()) | Lever() | Fountain() | Shrine() | Rest() | Trader():
            return thing
        case Decor():
            return Decor(thing.at, thing.id)
    return None
