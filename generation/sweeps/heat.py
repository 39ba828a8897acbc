"""Where on the grid things tend to be."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from generation.model.floor import STAIRS_DOWN, STAIRS_UP, WALL, Floor

LAYERS = ("ground", "monsters", "treasure", "traps", "stairs")

_LAYER_OF = {
    "monster": 1, "chest": 2, "item": 2, "pit": 3, "trap": 3, "collapsing": 3,
}  # fmt: skip


@dataclass
class Heat:
    """For floors of one size, a count for each layer and tile."""

    counts: NDArray[np.int64]
    floors: int = 0

    @classmethod
    def blank(cls, width: int, height: int) -> "Heat":
        return cls(np.zeros((len(LAYERS), height, width), np.int64))

    def add(self, floor: Floor) -> None:
        counts = self.counts
        glyphs = np.frombuffer("".join(floor.rows).encode(), np.uint8).reshape(counts.shape[1:])
        counts[0] += glyphs != ord(WALL)
        counts[-1] += (glyphs == ord(STAIRS_UP)) | (glyphs == ord(STAIRS_DOWN))
        for thing in floor.things:
            if layer := _LAYER_OF.get("trap" if getattr(thing, "trap", None) else thing.kind):
                counts[layer, thing.at[1], thing.at[0]] += 1
        self.floors += 1

    def merge(self, other: "Heat") -> None:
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
