"""A copy of a floor without what is hidden. A players' map is drawn from this alone."""

from typing import Any

from msgspec.structs import replace

from generation.export.regions import discoverable_tiles
from generation.model.floor import WALL, Floor
from generation.model.terrain import WALL_ID, LegendEntry, TerrainMap
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Gas,
    Lever,
    Plate,
    Prop,
    Rest,
    Shrine,
    Thing,
    Trader,
)
from generation.realm.model import Overworld, Tile
from generation.spire.model import Room, SpireFloor


def for_players(floor: Any) -> Any:
    if isinstance(floor, SpireFloor):
        ends = floor.main_path[0], floor.main_path[-1]
        return replace(
            floor, rooms=tuple(map(_without_contents, floor.rooms)), main_path=ends, secrets=()
        )
    if isinstance(floor, Overworld):
        rows = tuple(row.replace(Tile.CAMP, Tile.GRASS) for row in floor.rows)
        return replace(floor, rows=rows, camps=(), things=())
    return _dungeon(floor)


def _without_contents(room: Room) -> Room:
    """A Spire room as it is known before it is entered: by its door's colour alone."""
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


def _dungeon(floor: Floor) -> Floor:
    known = set(discoverable_tiles(floor))

    def walled_up(rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            "".join(glyph if (x, y) in known else WALL for x, glyph in enumerate(row))
            for y, row in enumerate(rows)
        )

    legend = {**floor.terrain.legend, WALL: LegendEntry(WALL_ID, walkable=False)}
    things = (as_players_see_it(thing) for thing in floor.things if thing.at in known)
    return replace(
        floor,
        rows=walled_up(floor.rows),
        terrain=TerrainMap(walled_up(floor.terrain.rows), legend),
        things=tuple(filter(None, things)),
        wiring=(),
    )


def as_players_see_it(thing: Thing) -> Thing | None:
    """The thing without its hidden details, or None. A kind not listed here stays hidden."""
    match thing:
        case Door(state="locked"):
            return Door(thing.at, "closed")
        case Chest():
            return Chest(thing.at, locked=False, trapped=False, loot_tier=0, items=())
        case Door() | Plate(wire=str()) | Lever() | Fountain() | Shrine() | Rest() | Trader():
            return thing
        case Prop() | Gas():
            return thing
        case Decor():
            return Decor(thing.at, thing.id)
    return None
