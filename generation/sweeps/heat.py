"""Heat maps: how often each tile holds ground, a monster, and so on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from generation.model.floor import Floor
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID

LAYERS = ("ground", "monsters", "treasure", "traps", "stairs")

_LAYER_OF = {
    "monster": 1, "chest": 2, "item": 2, "pit": 3, "trap": 3, "collapsing": 3,
}  # fmt: skip


@dataclass
class HeatMap:
    """For floors of one size, a count for each layer and tile."""

    counts: NDArray[np.int64]
    floors: int = 0

    @classmethod
    def blank(cls, width: int, height: int) -> "HeatMap":
        return cls(np.zeros((len(LAYERS), height, width), np.int64))

    def add(self, floor: Floor) -> None:
        counts, terrain = self.counts, floor.terrain
        glyphs = np.array(terrain.rows).view(np.uint32).reshape(counts.shape[1:])
        for glyph, entry in terrain.legend.items():
            if entry.walkable:
                counts[0] += glyphs == ord(glyph)
            if entry.id in (STAIRS_UP_ID, STAIRS_DOWN_ID):
                counts[-1] += glyphs == ord(glyph)
        for thing in floor.things:
            if layer := _LAYER_OF.get("trap" if getattr(thing, "trap", None) else thing.kind):
                counts[layer, thing.at[1], thing.at[0]] += 1
        self.floors += 1

    def merge(self, other: "HeatMap") -> None:
        self.counts += other.counts
        self.floors += other.floors

    def shares(self, layer: str) -> list[list[float]]:
        """Each tile's count, as a share of the highest."""
        counts = self.counts[LAYERS.index(layer)]
        shares: list[list[float]] = (counts / max(counts.max(), 1)).tolist()
        return shares

    def peak(self, layer: str) -> float:
        """The share of floors that have this layer on its commonest tile."""
        return float(self.counts[LAYERS.index(layer)].max()) / self.floors
