"""What takes too long to work out with each stroke: a map's floor, its rooms and its problems."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from app.ui.documents.document import reworded
from generation.authored.maps.check import check_map
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.room_edits import MapRooms
from generation.authored.model import Vault
from generation.checks.survey import Survey
from generation.describe.floor import describe_floor
from generation.errors import UsageError
from generation.generator import Sources
from generation.model.geometry import Pos
from generation.model.tiles import TileSet

_IN_PAINTERS_WORDS = {
    "draw a >, or write way_down = false": "paint stairs down, or say so in the details",
    r"define it in \[legend\]": "change this tile to say what it is",
}


class MapAnalysis:
    """Of one version of a map. Any thread may make one."""

    def __init__(self, vault: Vault, sources: Sources) -> None:
        self.vault, self.sources = vault, sources
        content = sources.content
        plain = floor_from_map(vault, content)
        self.floor = describe_floor(plain, sources)
        """With the numbers, names and words that a handout would give its rooms."""
        self.rooms = MapRooms(vault, content)
        self.problems = [
            reworded(problem, _IN_PAINTERS_WORDS) for problem in check_map(vault, content, plain)
        ]
        self.kept = self.rooms.kept_tiles()

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.floor)

    @cached_property
    def free_tiles(self) -> TileSet:
        """Ground with nothing on it."""
        return self.survey.ground - self.survey.occupied - self.survey.stairs

    @cached_property
    def named(self) -> Vault:
        """The map with every room's name written in, so that no edit gives it to another room.

        The words to read aloud are not, so that they stay true as things are moved.
        """
        pairs = zip(self.rooms.rooms, self.floor.rooms, strict=True)
        rooms = tuple(replace(found.entry, name=room.name) for found, room in pairs)
        return replace(self.vault, details=replace(self.vault.details, rooms=rooms))

    @property
    def has_way_in(self) -> bool:
        return self.floor.entry in self.survey.stairs

    def room_at(self, at: Pos) -> int | None:
        """The index of a room, in `floor.rooms` and in `rooms.rooms` alike."""
        with suppress(UsageError):
            return self.rooms.index_at(at)
        return None

    def in_key_order(self) -> list[int]:
        rooms = self.floor.rooms
        return sorted(range(len(rooms)), key=lambda index: rooms[index].number or 0)

    def label(self, index: int) -> str:
        room = self.floor.rooms[index]
        return f"{room.number}. {room.name}"

    def middle_of(self, index: int) -> Pos:
        """The tile of a room that is nearest its middle, and bare if any is."""
        tiles = self.rooms.rooms[index].tiles
        return nearest(tiles & self.free_tiles or tiles, self.floor.rooms[index].box.centre)


def nearest(tiles: TileSet, at: Pos) -> Pos:
    """`tiles` must not be empty."""
    waves = tiles.grid.tile(at).waves(tiles.grid.everything)
    return next((tile for wave in waves for tile in wave & tiles), None) or tiles[0]
