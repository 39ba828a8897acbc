"""Names, splits, joins and keeps a map's rooms. A room is meant by any tile inside it."""

from dataclasses import replace
from typing import Any

from generation.authored.maps.areas import area_of, tiles_of
from generation.authored.maps.convert import bare_floor, grid_of_map
from generation.authored.maps.details import MapCorridor, MapRoom
from generation.authored.maps.rooms import FoundRoom, find_rooms, room_over, with_obstacles
from generation.authored.model import Vault
from generation.checks.survey import Survey
from generation.content.model import Content
from generation.errors import UsageError
from generation.model.geometry import Pos
from generation.model.tiles import TileSet


class MapRooms:
    """The rooms of one version of a map. Each edit returns a new map, or raises `UsageError`."""

    def __init__(self, vault: Vault, content: Content) -> None:
        self._vault = vault
        self._bare = Survey(bare_floor(vault, content))
        self.rooms = find_rooms(self._bare, vault.details)
        """In the order of the floor's."""

    def index_at(self, at: Pos) -> int:
        for index, room in enumerate(self.rooms):
            if at in room.tiles:
                return index
        raise UsageError(f"there is no room at {at[0]},{at[1]}; choose a tile inside one")

    def changed(self, at: Pos, **fields: Any) -> Vault:
        """Set any of a `MapRoom`'s `name`, `text`, `role`, `dark` and `keep`."""
        index = self.index_at(at)
        entry, tiles = self.rooms[index]
        return self._with({index: [FoundRoom(replace(entry, **fields), tiles)]})

    def split(self, part: TileSet) -> Vault:
        """The tiles of `part` that are in the room it covers most become a room of their own."""
        cut = [n for n, room in enumerate(self.rooms) if room.tiles & part and room.tiles - part]
        if not cut:
            raise UsageError("select a part of one room to split it off")
        index = max(cut, key=lambda n: len(self.rooms[n].tiles & part))
        (entry, tiles), ground = self.rooms[index], self._bare.ground
        rest = room_over(tiles - part, replace(entry, at=None, vault=None), ground)
        return self._with(
            {index: [rest, room_over(tiles & part, MapRoom(dark=entry.dark), ground)]}
        )

    def joined(self, at: Pos, other: Pos) -> Vault:
        """The room at `at` takes in the other, and keeps its own name."""
        first, second = self.index_at(at), self.index_at(other)
        if first == second:
            raise UsageError("these tiles are in one room already")
        entry, tiles = self.rooms[first]
        both = tiles | self.rooms[second].tiles
        return self._with(
            {first: [room_over(both, replace(entry, vault=None), self._bare.ground)], second: []}
        )

    def kept_tiles(self) -> TileSet:
        """The map's kept areas, and its kept rooms with their doorways."""
        kept = self._bare.grid.union(
            with_obstacles(self._bare, room.tiles) for room in self.rooms if room.entry.keep
        )
        others = self._bare.grid.union(room.tiles for room in self.rooms)
        doorways = (kept.neighbours() & self._bare.ground) - others
        return kept | doorways | tiles_of(kept.grid, self._vault.details.keep)

    def _with(self, changes: dict[int, list[FoundRoom]]) -> Vault:
        rooms = [new for n, room in enumerate(self.rooms) for new in changes.get(n, [room])]
        details = replace(self._vault.details, rooms=tuple(room.entry for room in rooms))
        if len(rooms) != len(self.rooms):
            corridors = tuple(MapCorridor(corridor.path) for corridor in details.corridors)
            details = replace(details, corridors=corridors)
        return replace(self._vault, details=details)


def with_area_kept(vault: Vault, tiles: TileSet, keep: bool = True) -> Vault:
    kept = tiles_of(grid_of_map(vault), vault.details.keep)
    area = area_of(kept | tiles if keep else kept - tiles)
    return replace(vault, details=replace(vault.details, keep=area))
