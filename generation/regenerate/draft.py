"""A draft that begins with part of an old floor on it, which no stage may change."""

from collections.abc import Iterable

from msgspec.structs import replace

from generation.content.terrain import TerrainDef
from generation.model.floor import Floor, Room
from generation.model.locks import link_name
from generation.model.terrain import STRUCTURAL_IDS
from generation.model.things import Thing
from generation.model.tiles import TileSet
from generation.pipeline.draft import USUAL_ROOMS, DraftRoom, FloorDraft
from generation.pipeline.request import FloorRequest
from generation.regenerate.kept import KeptPart


class PartlyKeptDraft(FloorDraft):
    """Kept rooms are not among its `plain_rooms`, and kept tiles are `taken`."""

    def __init__(self, request: FloorRequest, kept: KeptPart) -> None:
        super().__init__(request)
        self.kept = kept
        self.old_rooms: dict[int, Room] = {}
        """By its index here, each room of the old floor."""

    @property
    def scale(self) -> float:
        """Only the rooms that are made anew count."""
        return len(self.plain_rooms) / USUAL_ROOMS

    def lay_terrain(self, terrain: TerrainDef, tiles: TileSet) -> None:
        super().lay_terrain(terrain, tiles - self.kept.tiles)

    def take_over(
        self, rooms: Iterable[int], ground: TileSet, terrain: TileSet, things: Iterable[Thing]
    ) -> None:
        """Bring over these rooms and things, this ground, and the terrain of these tiles."""
        old, kept = self.kept.survey, self.kept.tiles
        for index in rooms:
            room, tiles = old.floor.rooms[index], old.rooms[index]
            if room.tiles:  # It lists only what could be walked on.
                tiles = tiles.flood((ground - old.ground) & self.grid.box(room.box))
            self._add_old_room(room, tiles & ground)
        self.dig_passage(ground - self.ground)
        for name, tiles in old.floor.terrain.layers().items():
            if name not in STRUCTURAL_IDS and tiles.overlaps(terrain):
                super().lay_terrain(self.content.terrain[name], tiles & terrain)
        for thing in things:
            self.place(thing, "Kept this.")
        self.wire_in(self.kept.wiring)
        self.reserve_names(self)
        self.footprints |= kept
        self.taken |= kept

    def reserve_names(self, draft: FloorDraft) -> None:
        """Keep `draft` from giving a new lock or wire the name of one that is here."""
        names = {*map(link_name, self.things), *(part.wire for part in self.wiring)}
        for name in draft.unused_names(sorted(filter(None, names))):
            draft.unique_name(name)

    def _add_old_room(self, room: Room, ground: TileSet) -> None:
        kept = self.kept.tiles
        is_fixed = room.vault is not None or 2 * len(ground & kept) > len(ground)
        openings = (ground.neighbours() & self.grid.interior) - ground - kept.grown()
        added = DraftRoom(len(self.rooms), room.box, room.box.grown(), ground, openings, room.vault)
        added.dark = room.dark and ground.overlaps(kept)
        self.old_rooms[added.index] = room
        self.add_room(added, self.grid.box(room.box.grown()) if room.vault else ground.grown())
        if is_fixed and room.vault is None:
            self.plain_rooms.remove(added)
            self.plain_ground -= ground

    def room_at(self, tiles: TileSet) -> DraftRoom | None:
        return next((room for room in self.rooms if room.ground.overlaps(tiles)), None)

    def freeze(self) -> Floor:
        """A stage may have restocked a kept chest, so the kept things are put back."""
        floor, kept = super().freeze(), self.kept
        rooms = list(floor.rooms)
        for index, old in self.old_rooms.items():
            new, is_kept = rooms[index], self.rooms[index].ground.overlaps(kept.tiles)
            dark = old.dark if is_kept or old.vault else new.dark
            rooms[index] = replace(old, leaf=new.leaf, tiles=new.tiles, dark=dark)
        added = (thing for thing in floor.things if thing.at not in kept.tiles)
        return replace(floor, rooms=tuple(rooms), things=(*kept.things, *added))
