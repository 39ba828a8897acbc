"""A survey of a Crawl floor, which also knows its tier and finds how its vaults were laid."""

from collections.abc import Iterator

from generation.crawl.tiers import SIZE, tier_at
from generation.floor import Floor, Room
from generation.grid.bits import Mask
from generation.grid.survey import Survey
from generation.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Key,
    Lever,
    Loot,
    Monster,
    Pit,
    Plate,
    Secret,
    Shrine,
    Thing,
    Trap,
)
from generation.vault.library import Library
from generation.vault.model import Vault
from generation.vault.stamp import Stamp, orientations_of, stamp_of

_THINGS: dict[str, type[Thing]] = {
    "door": Door, "secret": Secret, "pit": Pit, "plate": Plate, "trap": Trap, "lever": Lever,
    "key": Key, "chest": Chest, "fountain": Fountain, "shrine": Shrine, "monster": Monster,
    "item": Loot, "decor": Decor,
}  # fmt: skip


class CrawlSurvey(Survey):
    def __init__(self, floor: Floor, library: Library) -> None:
        super().__init__(floor, (SIZE, SIZE))
        self.library, self.content, self.tier = library, library.content, tier_at(floor.depth)
        walls = self.grid.everything & ~self.ground & ~self.lava
        self._shown: dict[str, Mask] = {
            "wall": walls,
            "rock": walls,
            "lava": self.lava,
            "floor": self.ground,
            "up": self.start,
            "entrance": self.grid.everything,
            **{kind: self.tiles_of(thing) & self.ground for kind, thing in _THINGS.items()},
        }
        self.whole: set[int] = set()
        """The rooms that hold their vault just as it was drawn, in some orientation."""
        for index, room in enumerate(floor.rooms):
            if vault := library.vaults.get(room.vault or ""):
                self._match(index, room, vault)

    def _match(self, index: int, room: Room, vault: Vault) -> None:
        offset = (room.box.y - 1) * self.grid.stride + room.box.x - 1
        self.entrances[index] = 0
        for stamp in self._stamps(room, vault) if offset >= 0 else ():
            if self._fits(vault, stamp, offset):
                self.whole.add(index)
                self.entrances[index] = sum(stamp.entrances) << offset
                return

    def _stamps(self, room: Room, vault: Vault) -> Iterator[Stamp]:
        size = room.box.width + 2, room.box.height + 2
        sizes = (vault.width, vault.height), (vault.height, vault.width)
        for orientation in orientations_of(vault):
            if size == sizes[orientation % 2]:
                yield stamp_of(vault.rows, orientation, self.grid)

    def _fits(self, vault: Vault, stamp: Stamp, offset: int) -> bool:
        for glyph, options in vault.meanings.items():
            tiles = stamp.glyphs[glyph] << offset
            for piece in options:
                if tiles & self._shown.get(piece.kind, 0) == tiles:
                    break
            else:
                return False
        return True
