"""A survey of a Crawl floor, which also knows its tier and finds how its vaults were laid."""

from collections.abc import Callable, Sequence

from generation.authored.library import Library
from generation.authored.model import Vault
from generation.authored.stamp import Stamp, orientations_of, stamp_of
from generation.crawl.tiers import SIZE, tier_at
from generation.grid.bits import Mask
from generation.grid.survey import Survey
from generation.model.floor import Floor
from generation.model.geometry import Box
from generation.model.things import (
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

_THINGS: dict[str, type[Thing]] = {
    "door": Door, "secret": Secret, "pit": Pit, "plate": Plate, "trap": Trap, "lever": Lever,
    "key": Key, "chest": Chest, "fountain": Fountain, "shrine": Shrine, "monster": Monster,
    "item": Loot, "decor": Decor,
}  # fmt: skip


class CrawlSurvey(Survey):
    __slots__ = ("_solid", "content", "library", "tier", "whole")

    def __init__(self, floor: Floor, library: Library, *, later: bool = False) -> None:
        self.library, self.content, self.tier = library, library.content, tier_at(floor.depth)
        super().__init__(floor, (SIZE, SIZE), later=later)

    def parts(self) -> Sequence[Callable[[], None]]:
        return *super().parts(), self._match_vaults

    def _match_vaults(self) -> None:
        self._solid = self.grid.everything ^ (self.ground | self.lava)
        self.whole: set[int] = set()
        """The rooms that hold their vault just as it was drawn, in some orientation."""
        for index, room in enumerate(self.floor.rooms):
            if room.vault and (vault := self.library.vaults.get(room.vault)):
                self._match(index, room.box, vault)

    def _match(self, index: int, box: Box, vault: Vault) -> None:
        x, y, width, height = box
        corner, size = (y - 1) * self.grid.stride + x - 1, (width + 2, height + 2)
        self.entrances[index] = 0
        if corner < 0:
            return
        sizes = [(vault.width, vault.height), (vault.height, vault.width)]
        for orientation in orientations_of(vault):
            if size == sizes[orientation % 2]:
                stamp = stamp_of(vault.rows, orientation, self.grid)
                if self._fits(vault, stamp, corner):
                    self.whole.add(index)
                    self.entrances[index] = stamp.glyphs.get("@", 0) << corner
                    return

    def _fits(self, vault: Vault, stamp: Stamp, corner: int) -> bool:
        solid, floor = stamp.solid << corner, stamp.glyphs.get(".", 0) << corner
        if solid & self._solid != solid or floor & self.ground != floor:
            return False
        for glyph in stamp.marks:
            tiles = stamp.glyphs[glyph] << corner
            for piece in vault.meanings.get(glyph, ()):
                if tiles & self._showing(piece.kind) == tiles:
                    break
            else:
                return False
        return True

    def _showing(self, kind: str) -> Mask:
        if kind in _THINGS:
            return self._tiles.get(_THINGS[kind], 0) & self.ground
        terrain = {"lava": self.lava, "floor": self.ground, "up": self.start}
        return self._solid if kind in ("wall", "rock") else terrain.get(kind, 0)
